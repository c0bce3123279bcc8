"""Which actors are creatures, and the measures of each that actions go by. All follow from its skeleton and height."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from stickstage.kinematics.body.bites import mouth_of
from stickstage.kinematics.body.flesh import weight_of
from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.creature import sizes
from stickstage.protocol import columns as c
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.mounts import ASTRIDE, seat_on
from stickstage.protocol.records.skeletons import ACTORS_SKELETONS, SKELETONS, Skeleton
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.world import World
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.routes.sizes import Size

PERSONS_LEG_M = 0.95  # of one of the default height
SCURRY_FROUDE = 1.8
LEAPS_WITH_SIZE = 0.25  # the power of the leg's length that leaps grow by: muscle lifts any body about as far
RIDER_ABOVE_SEAT = 0.62  # of a rider's height, from the spine that it sits over to the top of its head
CREATURES_KEPT = 256


@dataclass(frozen=True, eq=False)
class Creature:
    """An actor that is not built as a person is, as it stands at rest. Lengths are in metres."""

    layout: Layout
    height: float

    @property
    def skeleton(self) -> Skeleton:
        return self.layout.skeleton

    @cached_property
    def rest(self) -> Floats:
        """Each joint as (left, up, ahead) from its root."""
        rest: Floats = self.layout.rest * self.height
        return rest - (rest[0, 0], 0.0, rest[0, 2])

    @cached_property
    def hip(self) -> float:
        """Its height."""
        return float(self.rest[0, 1]) or self.height

    @cached_property
    def measures(self) -> sizes.Size:
        """Those that its gait goes by."""
        return sizes.size_of(self.layout, self.height)

    @property
    def nose(self) -> float:
        """How far ahead of the root its foremost point is."""
        return self.measures.ahead

    @property
    def rump(self) -> float:
        """And how far behind it the hindmost is, but for a tail."""
        return self.measures.behind

    @cached_property
    def seat(self) -> Floats:
        """The point of its spine over which a rider sits."""
        return seat_on(self.rest[self.layout.spine])

    @cached_property
    def shoulders(self) -> Floats:
        """Where the neck starts."""
        return np.array(self.rest[self.layout.spine[-1]])

    @cached_property
    def mouth(self) -> Floats:
        mouth: Floats = (mouth_of(self.layout) - self.layout.rest[0]) * self.height + self.rest[0]
        return mouth

    @cached_property
    def neck_reach(self) -> float:
        """From the shoulders to the mouth, with the neck stretched out."""
        return _length(np.vstack([self.rest[self.layout.neck], self.mouth]))

    @cached_property
    def kilograms(self) -> float:
        return weight_of(self.layout, self.height)

    @cached_property
    def size(self) -> Size:
        return Size(
            height=self.height,
            headroom=1.0,
            step=self.measures.highest_step,
            strength=DEFAULT_HEIGHT_M * (self.measures.leg / PERSONS_LEG_M) ** LEAPS_WITH_SIZE,
            fore=max(self.measures.fore_feet, 0.0),
            hind=max(-self.measures.hind_feet, 0.0),
            nose=self.nose,
            rump=self.rump,
        )

    def pace(self, *, runs: bool) -> float:
        """Its usual speed, against that of a person of the default height. Only four legs gallop."""
        if not runs:
            return self.measures.speed_at(sizes.WALK_FROUDE) / tuning.WALK_M_S
        return (
            self.measures.speed_at(sizes.RUN_FROUDE if len(self.layout.soles) == 4 else SCURRY_FROUDE) / tuning.RUN_M_S
        )


def creature_of(world: World, name: str) -> Creature | None:
    """None for a person, and for a name that is no actor's."""
    layout = creatures_layouts(world).get(name)
    return None if layout is None else _measured(layout, float(world[c.HEIGHT][world.rows[name]]))


def skeleton_of(world: World, name: str) -> Skeleton | None:
    """None for a name that is no actor's."""
    return world.records(SKELETONS).get(world.records(ACTORS_SKELETONS).get(name, ""))


def size_of(world: World, row: int) -> Size:
    """With any rider."""
    if not (creature := creature_of(world, world.names[row])):
        return Size.of_person(float(world[c.HEIGHT][row]))
    for rider, mount in world.records(ASTRIDE).items():
        if mount == world.names[row] and rider in world.rows:
            top = creature.seat[1] + RIDER_ABOVE_SEAT * world[c.HEIGHT][world.rows[rider]]
            return creature.size._replace(headroom=max(float(top) / creature.height, 1.0))
    return creature.size


def pace_of(world: World, name: str, *, runs: bool) -> float:
    """An actor's usual speed, against that of a person of the default height."""
    creature = creature_of(world, name)
    return creature.pace(runs=runs) if creature else float(world[c.HEIGHT][world.rows[name]]) / DEFAULT_HEIGHT_M


def creatures_layouts(world: World) -> Mapping[str, Layout]:
    """By actor. It is empty on a stage of people."""
    return world.derived(_creatures_layouts, SKELETONS, ACTORS_SKELETONS)


def _creatures_layouts(world: World) -> dict[str, Layout]:
    layouts = {name: Layout(own) for name, own in world.records(SKELETONS).items() if not own.is_humanoid}
    return {actor: layouts[name] for actor, name in world.records(ACTORS_SKELETONS).items() if name in layouts}


@lru_cache(maxsize=CREATURES_KEPT)
def _measured(layout: Layout, height: float) -> Creature:
    return Creature(layout, height)


def _length(points: Floats) -> float:
    """Of the line through them."""
    return float(np.linalg.norm(np.diff(points, axis=0), axis=1).sum())
