"""Which ragdolls, props and proxies are touching, and which pairs of them pass through each other for now."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations_with_replacement
from typing import NamedTuple

import pymunk

from stickstage.kinematics.terrain import NEAR_IN_DEPTH_M
from stickstage.services.ragdoll import tuning


class Kind(IntEnum):
    RAGDOLL = 1
    PROP = 2
    PROXY = 3


SOLID_PROP = len(Kind) + 1  # the collision type of the pieces of terrain that have a depth


class Depths(NamedTuple):
    """By row. Physics is flat, so all that a depth does is to keep two things from colliding."""

    actors: Sequence[float] = ()
    props: Sequence[float] = ()

    def of(self, owner: "Owner") -> float:
        depths = self.props if owner.kind is Kind.PROP else self.actors
        return depths[owner.row] if depths else 0.0


class Owner(NamedTuple):
    """`row` is an actor's row, or a prop's place among the props."""

    kind: Kind
    row: int


@dataclass
class _Spell:
    """Two owners' contact, from the first touch until they have been apart for a while."""

    ignored: bool
    apart_in_depth: bool = False
    touches: int = 0
    ticks_apart: int = 0


class Contacts:
    """`on_hit` is told a proxy's row and what has met it, and says whether the two are to collide."""

    def __init__(self, engine: pymunk.Space) -> None:
        self.on_hit: Callable[[int, Owner], bool] = lambda *_: True
        self.depths = Depths()
        self.solid_props: dict[pymunk.Shape, float] = {}  # with their depths
        self._engine, self._watches_props = engine, False
        self._owners: dict[pymunk.Shape, Owner] = {}
        self._bodies: dict[Owner, list[pymunk.Body]] = {}
        self._new: set[Owner] = set()
        self._found: set[Owner] = set()
        self._spells: dict[tuple[Owner, Owner], _Spell] = {}
        for a, b in combinations_with_replacement(Kind, 2):
            if not a == b != Kind.RAGDOLL:  # props among themselves need no watching
                engine.on_collision(a, b, begin=self._begin, separate=self._separate)
        for kind in (Kind.RAGDOLL, Kind.PROP):
            engine.on_collision(kind, SOLID_PROP, begin=self._pass_if_apart)

    def set_depths(self, depths: Depths) -> None:
        self.depths = depths
        if not self._watches_props and len(set(depths.props)) > 1:
            self._watches_props = True
            self._engine.on_collision(Kind.PROP, Kind.PROP, begin=self._pass_if_apart)

    def introduce(
        self, owner: Owner, bodies: list[pymunk.Body], shapes: list[pymunk.Shape], may_be_leant_on: bool
    ) -> None:
        """Whatever it overlaps as it is made, it ignores until the two part, unless that may be resting on it."""
        self._owners |= dict.fromkeys(shapes, owner)
        self._bodies[owner] = bodies
        (self._found if may_be_leant_on else self._new).add(owner)

    def forget(self, owner: Owner, shapes: list[pymunk.Shape]) -> None:
        del self._bodies[owner]
        for shape in shapes:
            del self._owners[shape]

    def take_as_found(self) -> None:
        """All so far were there before the space was rebuilt. Those that only rest on each other go on doing so."""
        self._found, self._new = self._new, set()

    def end_introductions(self) -> None:
        self._new.clear()
        self._found.clear()

    def end_tick(self) -> None:
        for pair, spell in list(self._spells.items()):
            spell.ticks_apart = 0 if spell.touches else spell.ticks_apart + 1
            if spell.ticks_apart > tuning.PARTED_TICKS:
                del self._spells[pair]
            elif spell.touches and spell.apart_in_depth and self._are_near(pair):
                spell.apart_in_depth = False
                self._strike_from_the_front(pair)
            elif spell.touches and not spell.ignored and pair[1].kind is Kind.PROXY:
                self._release_if_crushed(pair, spell)

    def _strike_from_the_front(self, pair: tuple[Owner, Owner]) -> None:
        """A prop that is thrown in depth may reach an actor when the two already overlap in the plane."""
        if pair[1].kind is Kind.PROXY and self.on_hit(pair[1].row, pair[0]):
            for body in self._bodies[pair[0]]:
                body.velocity = (-tuning.REBOUND_IN_DEPTH * body.velocity.x, body.velocity.y)

    def _release_if_crushed(self, pair: tuple[Owner, Owner], spell: _Spell) -> None:
        """Nothing can stop a proxy, so a thing trapped between one and the terrain is let through it."""

        def measure(arbiter: pymunk.Arbiter) -> None:
            spell.ignored |= any(point.distance < -tuning.CRUSHED_M for point in arbiter.contact_point_set.points)

        def release(arbiter: pymunk.Arbiter) -> None:
            if spell.ignored and self._pair(arbiter) == pair:
                arbiter.process_collision = False

        for visit in (measure, release):
            for body in self._bodies[pair[0]]:
                body.each_arbiter(visit)

    def _begin(self, arbiter: pymunk.Arbiter, *_: object) -> None:
        pair = self._pair(arbiter)
        assert pair is not None
        born_overlapping = not self._new.isdisjoint(pair) or (
            not self._found.isdisjoint(pair)
            and any(point.distance < -tuning.RESTING_OVERLAP_M for point in arbiter.contact_point_set.points)
        )
        if (spell := self._spells.get(pair)) is None:
            apart = not self._are_near(pair)
            passes = apart or born_overlapping or (pair[1].kind is Kind.PROXY and not self.on_hit(pair[1].row, pair[0]))
            spell = self._spells[pair] = _Spell(ignored=passes, apart_in_depth=apart)
        spell.ignored |= born_overlapping
        spell.touches += 1
        if spell.ignored:
            arbiter.process_collision = False

    def _pass_if_apart(self, arbiter: pymunk.Arbiter, *_: object) -> None:
        one, other = (
            self.solid_props[shape] if shape in self.solid_props else self.depths.of(self._owners[shape])
            for shape in arbiter.shapes
        )
        if abs(one - other) >= NEAR_IN_DEPTH_M:
            arbiter.process_collision = False

    def _are_near(self, pair: tuple[Owner, Owner]) -> bool:
        return abs(self.depths.of(pair[0]) - self.depths.of(pair[1])) < NEAR_IN_DEPTH_M

    def _separate(self, arbiter: pymunk.Arbiter, *_: object) -> None:
        if (pair := self._pair(arbiter)) in self._spells:
            self._spells[pair].touches -= 1

    def _pair(self, arbiter: pymunk.Arbiter) -> tuple[Owner, Owner] | None:
        a, b = (self._owners.get(shape) for shape in arbiter.shapes)
        return None if a is None or b is None else (min(a, b), max(a, b))
