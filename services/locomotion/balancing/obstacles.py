"""Finds what a stagger is heading for: a wall, a bank or an edge."""

import math
from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.ground import surface, wall
from stickstage.kinematics.solver.vectors import ahead_of
from stickstage.services.locomotion import tuning as gait_tuning
from stickstage.services.locomotion.balancing import tuning
from stickstage.services.locomotion.balancing.state import Obstacle
from stickstage.services.locomotion.state import Walker
from stickstage.services.locomotion.stepping import senses


class Sighting(NamedTuple):
    """`distance` is from the hip along x, and is infinite if there is nothing. `bottom` and `top` are a wall's."""

    kind: Obstacle
    distance: float
    bottom: float
    top: float


@compiled
def look(walker: Walker, way: int, sight: float) -> Sighting:
    """The first obstacle within `sight` metres of the hip, going `way` (±1) along x. A crack is stepped over."""
    hip, leg, height = walker.gait.hip, walker.build.leg, walker.build.height
    spacing, highest = tuning.LOOK_SPACING * leg, gait_tuning.HIGHEST_STEP * leg
    y = senses.root_at(walker, hip).y
    for index in range(math.ceil(sight / spacing)):
        x = hip.x + way * spacing * index
        for above in (tuning.WALL_RAYS[0] * height, tuning.WALL_RAYS[1] * height, highest):
            face = wall(walker.ground, x, y + above, way)
            if abs(face.x - x) <= spacing:
                takes_a_hand = face.top > y + leg and face.bottom < y + tuning.WALL_RAYS[0] * height
                kind = Obstacle.WALL if takes_a_hand else Obstacle.BANK
                return Sighting(kind, abs(face.x - hip.x), face.bottom, face.top)
        near = surface(walker.ground, x + way * spacing, y + leg).y - y
        far = surface(walker.ground, x + way * tuning.SHEER_WITHIN * leg, y + leg).y - y
        if near > tuning.SHEER * leg and far > highest and not _is_stair(walker, x, y, way):
            return Sighting(Obstacle.BANK, spacing * index, y, y + far)
        if near < -tuning.SHEER * leg and far < -highest:
            return Sighting(Obstacle.EDGE, abs(_brink(walker, x, x + way * spacing, y) - hip.x), y, y)
        y += near if abs(near) <= highest else 0.0
    return Sighting(Obstacle.NONE, math.inf, y, y)


@compiled
def room_before(walker: Walker, kind: Obstacle, way: int) -> float:
    """How far short of an obstacle the hip is to stop."""
    build, facing = walker.build, way * ahead_of(walker.gait.yaw).x
    aside = math.sqrt(max(1 - facing * facing, 0.0))
    if kind == Obstacle.EDGE:
        foot = (build.ball if facing > 0 else build.heel) * abs(facing) + aside * build.half_hips
        return foot + tuning.EDGE_ROOM * build.leg
    body = max(build.head_radius, build.torso_radius, build.toe * facing) + aside * build.half_shoulders
    arm = tuning.ARM_ROOM * build.arm * (max(facing, 0.0) ** 2 + aside**2) if kind == Obstacle.WALL else 0.0
    return max(body + tuning.BODY_ROOM * build.leg, arm + aside * build.half_shoulders)


@compiled
def _is_stair(walker: Walker, x: float, y: float, way: int) -> bool:
    """Whether the ground that rises just beyond x is a riser with a tread on top of it."""
    spacing, ceiling = way * tuning.LOOK_SPACING * walker.build.leg, y + walker.build.leg
    return surface(walker.ground, x + spacing, ceiling).y == surface(walker.ground, x + 2 * spacing, ceiling).y


@compiled
def _brink(walker: Walker, on: float, off: float, y: float) -> float:
    """The x between those two at which ground of about that height ends."""
    leg = walker.build.leg
    for _ in range(tuning.BISECTIONS):
        middle = (on + off) / 2
        if surface(walker.ground, middle, y + leg).y > y - tuning.SHEER * leg:
            on = middle
        else:
            off = middle
    return on
