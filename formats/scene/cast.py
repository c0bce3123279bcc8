"""From the entries of a scene's actors to actors with a place."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from typing import Any, get_args, get_type_hints

import numpy as np

from stickstage.formats.figure.lookup import natural_height
from stickstage.formats.model.kit.storage import race_and_face
from stickstage.kinematics.facing import nearest_facing
from stickstage.protocol.columns import Facing
from stickstage.protocol.errors import ErrorList, InputError
from stickstage.protocol.records.bodies import names_a_mannequin
from stickstage.protocol.scene.actors import IN_PLACE, Actor, ActorEntry, ActorKeys
from stickstage.protocol.scene.terrain import Solid
from stickstage.protocol.scene.values import Point, keys_of

SPACING_M = 1.5
SHOWN_SPANS = 4
WAYS_TO_FACE = ("facing", "yaw")
LYING_DEAD = {"play": "dead"}

_FRESH_START_FIELDS = tuple(
    name for name, kind in get_type_hints(Actor, include_extras=True).items() if IN_PLACE not in get_args(kind)
)


class Footing:
    """The spans of x that have terrain, from left to right: where an actor can stand."""

    def __init__(self, terrain: Iterable[Solid]) -> None:
        self.spans: list[tuple[float, float]] = []
        for left, right in sorted((solid.top[0][0], solid.top[-1][0]) for solid in terrain):
            if self.spans and left <= self.spans[-1][1]:
                left, reached = self.spans.pop()
                right = max(right, reached)
            self.spans.append((left, right))

    def __contains__(self, x: float) -> bool:
        index = bisect_right(self.spans, x, key=lambda span: span[0])
        return index > 0 and x <= self.spans[index - 1][1]

    def describe(self, x: float) -> str:
        """The spans nearest to x, in words."""
        shown = sorted(self._nearest_first(x)[:SHOWN_SPANS])
        return " and ".join(f"from {left:g} to {right:g}" for left, right in shown)

    def spread(self, count: int, taken: Iterable[float]) -> list[float]:
        """`count` evenly spaced places, as near to x = 0 as the terrain allows and clear of those `taken`."""
        if not count:
            return []
        left, right = self._nearest_first(0.0)[0]
        neighbours = {x for x in taken if left <= x <= right}
        # A neighbour rules out one slot. Adding two for each keeps the row centred.
        slots = count + 2 * len(neighbours)
        spacing = min(SPACING_M, (right - left) / slots)
        half_row = slots * spacing / 2
        first = min(max(0.0, left + half_row), right - half_row) - half_row + spacing / 2
        blocked = {round((x - first) / spacing) for x in neighbours} if spacing else set()
        free = [first + slot * spacing for slot in range(slots) if slot not in blocked]
        return sorted(sorted(free, key=abs)[:count])

    def _nearest_first(self, x: float) -> list[tuple[float, float]]:
        return sorted(self.spans, key=lambda span: max(span[0] - x, x - span[1]))


def make_cast(
    entries: Mapping[str, ActorEntry],
    footing: Footing,
    assets: Mapping[str, bytes],
    errors: ErrorList,
    others: Iterable[float] = (),
) -> dict[str, Actor]:
    """The actors by name. Those who are given no place keep clear of the `others`, each an x on the stage."""
    given = [entry.at for entry in entries.values() if entry.at is not None]
    taken = [*others, *(at[0] if isinstance(at, tuple) else at for at in given)]
    spare = iter(footing.spread(len(entries) - len(given), taken))
    actors = {}
    for name, entry in entries.items():
        if isinstance(entry.at, float) and entry.at not in footing:
            cause = f"there is no terrain under x = {entry.at:g}; the ground runs {footing.describe(entry.at)}"
            errors.add(InputError(cause, ("actors", name, "at")))
        actors[name] = _actor(entry, next(spare) if entry.at is None else entry.at, assets)
    return actors


def overridden(keys: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    """An actor's keys with later ones laid over them. `facing` and `yaw` say one thing, so each replaces the other."""
    replaced = WAYS_TO_FACE if any(key in later for key in WAYS_TO_FACE) else ()
    return {key: value for key, value in keys.items() if key in later or key not in replaced} | dict(later)


def facing_at(yaw: float) -> Facing:
    """The nearest to a yaw in degrees."""
    within_half_a_turn = yaw if abs(yaw) <= 180 else yaw - math.copysign(360, yaw)
    return Facing(int(nearest_facing(np.radians(within_half_a_turn))))


def starts_afresh(before: Actor, after: Actor) -> bool:
    """Whether a change to an actor is to any key that is not marked IN_PLACE."""
    return any(getattr(before, name) != getattr(after, name) for name in _FRESH_START_FIELDS)


def markers_for_height(actor: Actor, height: float) -> dict[str, list[float]]:
    """The actor's markers, which are in metres, as they grow with it to another height; or none if it is the same."""
    scale = height / actor.height
    return {} if scale == 1 else {marker: [x * scale, y * scale] for marker, (x, y) in actor.markers.items()}


def names_a_file(figure: str) -> bool:
    """Whether a figure's name is a file's. A built-in's has no extension or folder; a kit's is a race and a face."""
    return any(mark in figure for mark in "./\\") and not (names_a_mannequin(figure) or race_and_face(figure))


def _actor(entry: ActorEntry, at: float | Point, assets: Mapping[str, bytes]) -> Actor:
    keys = keys_of(entry, ActorKeys)
    keys["figure"] = entry.figure if names_a_file(entry.figure) else entry.figure.lower()
    keys["height"] = entry.height or natural_height(keys["figure"], assets)
    keys["items"] = tuple(item.strip() for item in entry.items)
    keys["solid"] = entry.solid and not (entry.scenery or entry.dead)
    if entry.dead:
        keys |= {"facing": entry.facing or Facing.RIGHT, "posture": LYING_DEAD, "scenery": True}
    if entry.yaw is not None:
        keys["facing"] = facing_at(entry.yaw)
    x, y = at if isinstance(at, tuple) else (at, None)
    bend: dict[str, int] = {limb: -1 if way == "flipped" else 1 for limb, way in entry.bend.items() if way}
    return Actor(**keys, x=x, y=y, bend=bend)
