"""Keeps a solved creature's joints out of the terrain, by turning bones. No bone changes its length."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.creature.physique import Leg
from stickstage.kinematics.creature.pose import Body, Pose
from stickstage.kinematics.creature.solver import place_joint
from stickstage.kinematics.solver.ground import Ground, way_out
from stickstage.kinematics.solver.rotations import arc, inverse, rotate
from stickstage.kinematics.solver.scalars import clamp
from stickstage.kinematics.solver.vectors import DOWN, UP, Vec3, dot, length, unit

TOLERATED_M = 1e-4
LEG_PASSES = 12
BONE_PASSES = 4


@compiled
def keep_clear(body: Body, pose: Pose, ground: Ground) -> None:
    """A leg gives way between its base and its foot. Any other bone swings out, with all that hangs from it."""
    physique, is_any_sunk = body.physique, False
    for row in range(1, physique.joint_count):
        is_any_sunk |= length(_way_out(body, ground, row)) > TOLERATED_M
    if not is_any_sunk:
        return
    for index in range(physique.leg_count):
        _clear_leg(body, pose, ground, physique.legs[index])
    for row in range(1, physique.joint_count):
        place_joint(body, pose, row)
        for _ in range(BONE_PASSES):
            out = _way_out(body, ground, row)
            if length(out) <= TOLERATED_M:
                break
            aim_bone(body, pose, row, _swung_out(body, row, out))


@compiled
def aim_bone(body: Body, pose: Pose, row: int, point: Vec3) -> None:
    """Turns the bone that ends at that row, by as little as has it point there. Its parent must be in place."""
    bone = body.physique.bones[row]
    start, frame = body.positions[bone.parent], body.rotations[bone.parent]
    now = unit(rotate(pose.turns[row], bone.offset), DOWN)
    pose.turns[row] = arc(now, unit(rotate(inverse(frame), point - start), now)) * pose.turns[row]
    place_joint(body, pose, row)


@compiled
def _way_out(body: Body, ground: Ground, row: int) -> Vec3:
    return way_out(ground, body.positions[row], body.positions[0])


@compiled
def _swung_out(body: Body, row: int, out: Vec3) -> Vec3:
    """Where a joint is once its bone has swung so far that it has moved by `out`, and slid along the surface."""
    start, normal = body.positions[body.physique.bones[row].parent], unit(out, UP)
    bone = body.positions[row] - start
    size = length(bone)
    across = clamp(dot(bone + out, normal), -size, size)
    along = unit(bone - normal * dot(bone, normal), Vec3(normal.y, -normal.x, 0.0))
    return start + normal * across + along * math.sqrt(size * size - across * across)


@compiled
def _clear_leg(body: Body, pose: Pose, ground: Ground, leg: Leg) -> None:
    """Pushes its joints out, and pulls them back to their lengths from either end in turn, as FABRIK does."""
    bones, at, sunk, row = body.physique.bones, body.positions, 0.0, leg.first
    while row:
        sunk, row = max(sunk, length(_way_out(body, ground, row))), bones[row].next
    if sunk <= TOLERATED_M:
        return
    foot = at[leg.tip] + _way_out(body, ground, leg.tip)
    for _ in range(LEG_PASSES):
        at[leg.tip], row = foot, leg.tip
        while row != leg.first:
            _tether(body, ground, bones[row].parent, row, length(bones[row].offset))
            row = bones[row].parent
        while row:
            _tether(body, ground, row, bones[row].parent, length(bones[row].offset))
            row = bones[row].next
    at[leg.tip], row = foot, leg.first
    while row:
        aim_bone(body, pose, row, at[row])
        row = bones[row].next


@compiled
def _tether(body: Body, ground: Ground, row: int, anchor: int, heights: float) -> None:
    """Puts a joint so far from another, and then out of the terrain."""
    at = body.positions
    at[row] = at[anchor] + unit(at[row] - at[anchor], DOWN) * (heights * body.height)
    at[row] += _way_out(body, ground, row)
