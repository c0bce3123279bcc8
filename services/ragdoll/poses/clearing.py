"""Keeps a linkage out of the terrain, and of loose props."""

import math
from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many
from stickstage.kinematics.solver.ground import surface, way_out
from stickstage.kinematics.solver.vectors import UP, ZERO, Vec3, length, unit
from stickstage.kinematics.terrain import NEAR_IN_DEPTH_M
from stickstage.services.ragdoll.poses import tuning
from stickstage.services.ragdoll.poses.linkage import Puppet, nudge, point_on, turned

_AROUND = ((0.0, -1.0), (1.0, 0.0), (-1.0, 0.0), (0.0, 1.0))


class Obstacle(NamedTuple):
    """A loose prop on the stage, as a box whose corners have the radius `rounding`. `angle` is anticlockwise."""

    x: float
    y: float
    angle: float
    half_width: float
    half_height: float
    rounding: float
    depth: float


@compiled
def clear_terrain(puppet: Puppet, climbs: bool) -> bool:
    """Bends the pose until no probe is in the terrain, and says whether it has managed that.

    One that `climbs` slides up what is low enough to get over.
    """
    for attempt in range(tuning.CLEARING_PASSES):
        is_clear = True
        for index in range(puppet.linkage.probe_count):
            probe = puppet.linkage.probes[index]
            centre = point_on(puppet.frames, probe.segment, probe.at)
            move, wall_top = _out_of_terrain(puppet, centre, probe.radius)
            if length(move) < tuning.CLEAR_ENOUGH_M:
                continue
            is_clear = False
            nudge(puppet, probe.segment, centre, unit(move, UP), length(move))
            if climbs and attempt == 0 and wall_top < tuning.CLIMBABLE * puppet.build.leg:
                climb = min(2 * length(move), tuning.CLIMB_PER_TICK * puppet.build.leg)
                nudge(puppet, probe.segment, point_on(puppet.frames, probe.segment, probe.at), UP, climb)
        if is_clear:
            return True
    return False


@compiled
def _out_of_terrain(puppet: Puppet, centre: Vec3, radius: float) -> tuple[Vec3, float]:
    """The move that frees the deepest side of a ball. If that is off a wall, also how far above it the wall ends."""
    held, longest, wall_top = Vec3(puppet.way * centre.x, centre.y, 0.0), ZERO, math.inf
    for side in range(len(_AROUND) if radius > 0 else 1):
        point = held + Vec3(puppet.way * _AROUND[side][0], _AROUND[side][1], 0.0) * radius
        move = way_out(puppet.ground, point, held)
        if length(move) > length(longest):
            longest = move
            wall_top = surface(puppet.ground, point.x, point.y).y - point.y if move.x != 0 else math.inf
    return Vec3(puppet.way * longest.x, longest.y, 0.0), wall_top


@compiled
def clear_props(puppet: Puppet, obstacles: Many[Obstacle]) -> None:
    """Has each probe give way a little to the loose props that are under it or beside it."""
    for which in range(len(obstacles)):
        obstacle = obstacles[which]
        if not is_within(puppet, obstacle, puppet.build.height):
            continue
        for index in range(puppet.linkage.probe_count):
            probe = puppet.linkage.probes[index]
            centre = point_on(puppet.frames, probe.segment, probe.at)
            distance, outward = distance_to(obstacle, puppet.way, centre)
            if distance < probe.radius and outward.y > tuning.PROP_ON_TOP:
                give = min(probe.radius - distance, tuning.PROP_GIVE_PER_TICK * puppet.build.leg)
                nudge(puppet, probe.segment, centre, outward, give)


@compiled
def is_within(puppet: Puppet, obstacle: Obstacle, reach: float) -> bool:
    """Whether it is at the puppet's depth, and any of it may be so near to its hip."""
    apart = math.hypot(puppet.way * obstacle.x - puppet.pose.hip.x, obstacle.y - puppet.pose.hip.y)
    is_near = apart < reach + obstacle.half_width + obstacle.half_height
    return is_near and abs(obstacle.depth - puppet.ground.depth) < NEAR_IN_DEPTH_M


@compiled
def distance_to(obstacle: Obstacle, way: float, point: Vec3) -> tuple[float, Vec3]:
    """From a point in the frame of one who faces `way`: the distance, negative inside, and the direction away."""
    local = turned(point.x - way * obstacle.x, point.y - obstacle.y, way * obstacle.angle)
    beyond_x = abs(local.x) - obstacle.half_width + obstacle.rounding
    beyond_y = abs(local.y) - obstacle.half_height + obstacle.rounding
    outside = Vec3(max(beyond_x, 0.0), max(beyond_y, 0.0), 0.0)
    away = unit(outside, Vec3(1.0, 0.0, 0.0) if beyond_x > beyond_y else UP)
    distance = length(outside) + min(max(beyond_x, beyond_y), 0.0) - obstacle.rounding
    return distance, turned(math.copysign(away.x, local.x), math.copysign(away.y, local.y), -way * obstacle.angle)
