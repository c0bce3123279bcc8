"""The patch of ground that a fallen actor has to get up on, and the place on it to stand."""

import math
from typing import Annotated

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many, Record
from stickstage.kinematics.solver.build import Offset
from stickstage.kinematics.solver.ground import Surface, floor, surface
from stickstage.kinematics.solver.scalars import clamp
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.services.ragdoll.poses import tuning
from stickstage.services.ragdoll.poses.clearing import Obstacle, distance_to, is_within
from stickstage.services.ragdoll.poses.linkage import Puppet

MIDDLE = 60
SAMPLES = 2 * MIDDLE + 1
HEIGHTS_TRIED = 6  # from the ankle to the head, for a prop in the way


class Patch(Record):
    """The ground's heights at even spaces, from `first` to `last`, with the one at MIDDLE at `x`."""

    x: float
    spacing: float
    first: int
    last: int
    ends_at_wall: Annotated[Many[bool], 2]  # behind, and ahead
    heights: Annotated[Many[float], SAMPLES]


@compiled
def support_of(puppet: Puppet) -> Offset:
    """The ground under the hip; or, for a body that is draped or wedged, the nearest to it that can be climbed onto."""
    hip, leg = puppet.pose.hip, puppet.build.leg
    below = floor(puppet.ground, puppet.way * hip.x, hip.y)
    if hip.y - below < tuning.LYING_ON * leg:
        return Offset(hip.x, below)
    nearest, least = hip, math.inf
    for sample in range(SAMPLES):
        x = hip.x + (sample - MIDDLE) * tuning.PATCH_REACH * leg / MIDDLE
        y = surface(puppet.ground, puppet.way * x, hip.y + leg / 2).y
        if math.hypot(x - hip.x, y - hip.y) < least:
            nearest, least = Offset(x, y), math.hypot(x - hip.x, y - hip.y)
    return nearest


@compiled
def survey(puppet: Puppet, support: Offset, patch: Patch) -> None:
    """Fills in the patch that reaches from a point of the ground to the first high step on either side."""
    patch.x, patch.spacing = support.x, tuning.PATCH_REACH * puppet.build.leg / MIDDLE
    patch.heights[MIDDLE] = support.y
    patch.first, patch.ends_at_wall[0] = _walk(puppet, patch, -1)
    patch.last, patch.ends_at_wall[1] = _walk(puppet, patch, 1)


@compiled
def _walk(puppet: Puppet, patch: Patch, step: int) -> tuple[int, bool]:
    end, edge = MIDDLE, tuning.EDGE * puppet.build.leg
    while 0 <= end + step < SAMPLES:
        y = surface(puppet.ground, puppet.way * _x_of(patch, end + step), patch.heights[end] + edge).y
        if abs(y - patch.heights[end]) > edge:
            return end, y > patch.heights[end]
        end += step
        patch.heights[end] = y
    return end, False


@compiled
def _x_of(patch: Patch, sample: int) -> float:
    return patch.x + (sample - MIDDLE) * patch.spacing


@compiled
def keep_within(patch: Patch, x: float, margin: float) -> float:
    low, high = _x_of(patch, patch.first), _x_of(patch, patch.last)
    margin = min(margin, (high - low) / 2)
    return clamp(x, low + margin, high - margin)


@compiled
def ground_at(puppet: Puppet, patch: Patch, x: float) -> Surface:
    """The patch's surface at x, or at its nearer end. The slope is uphill ahead."""
    x, edge = keep_within(patch, x, 0.0), tuning.EDGE * puppet.build.leg
    sampled = patch.heights[MIDDLE + math.floor((x - patch.x) / patch.spacing + 0.5)]
    top = surface(puppet.ground, puppet.way * x, sampled + edge)
    if abs(top.y - sampled) > edge:
        return Surface(sampled, 0.0, -math.inf)
    return Surface(top.y, clamp(puppet.way * top.slope, -tuning.STEEPEST_SLOPE, tuning.STEEPEST_SLOPE), top.bottom)


@compiled
def place_to_stand(
    puppet: Puppet, patch: Patch, wanted: float, reaches: tuple[float, float], obstacles: Many[Obstacle]
) -> Offset:
    """The point of the patch nearest to x = `wanted` that has room. `reaches` is the pose's, behind it and ahead."""
    best, least = wanted, _want_of_room(puppet, patch, wanted, reaches, obstacles)
    for sample in range(patch.first, patch.last + 1):
        x = _x_of(patch, sample)
        if abs(x - wanted) < least:
            cost = abs(x - wanted) + _want_of_room(puppet, patch, x, reaches, obstacles)
            if cost < least:
                best, least = x, cost
    best = keep_within(patch, best, 0.0)
    return Offset(best, ground_at(puppet, patch, best).y)


@compiled
def _want_of_room(
    puppet: Puppet, patch: Patch, x: float, reaches: tuple[float, float], obstacles: Many[Obstacle]
) -> float:
    """How far it would be worth going from x, for room beside the patch's ends, overhead, underfoot and among props."""
    leg, y, short = puppet.build.leg, ground_at(puppet, patch, x).y, 0.0
    rooms = (x - _x_of(patch, patch.first), _x_of(patch, patch.last) - x)
    for side in range(2):
        needed = max(tuning.WALL_ROOM * leg, reaches[side]) if patch.ends_at_wall[side] else tuning.LEDGE_ROOM * leg
        short += max(needed - rooms[side], 0.0) + max(tuning.LEDGE_ROOM * leg - rooms[side], 0.0)
    for across in range(-1, 2):
        beside = keep_within(patch, x + across * tuning.WALL_ROOM * leg, 0.0)
        overhead = surface(puppet.ground, puppet.way * beside, y + puppet.build.height).y
        short += leg if overhead > ground_at(puppet, patch, beside).y + tuning.EDGE * leg else 0.0
    behind, ahead = (
        ground_at(puppet, patch, x - tuning.LEVEL_ROOM * leg),
        ground_at(puppet, patch, x + tuning.LEVEL_ROOM * leg),
    )
    short += tuning.UNEVEN * abs(behind.y + ahead.y - 2 * y)
    for index in range(len(obstacles)):
        if is_within(puppet, obstacles[index], tuning.PATCH_REACH * leg + puppet.build.height):
            short += max(tuning.PROP_ROOM * leg - _distance_upright(puppet, obstacles[index], x, y), 0.0)
    return tuning.CRAMPED * short


@compiled
def _distance_upright(puppet: Puppet, obstacle: Obstacle, x: float, y: float) -> float:
    """From an obstacle to one who stands at (x, y)."""
    nearest = math.inf
    for level in range(HEIGHTS_TRIED):
        point = Vec3(x, y + puppet.build.height * level / HEIGHTS_TRIED, 0.0)
        nearest = min(nearest, distance_to(obstacle, puppet.way, point)[0])
    return nearest
