"""Keeps a solved creature's joints out of the terrain, by turning bones. No bone changes its length."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.creature.physique import Leg
from stickstage.kinematics.creature.pose import Body, Pose
from stickstage.kinematics.creature.solver import place_joint
from stickstage.kinematics.solver.ground import Ground, way_out
from stickstage.kinematics.solver.rotations import about, arc, inverse, rotate
from stickstage.kinematics.solver.scalars import QUARTER_TURN, clamp, smoothstep
from stickstage.kinematics.solver.vectors import DOWN, UP, ZERO, Vec3, cross, dot, length, unit

TOLERATED_M, GRAZING_M = 1e-4, 4e-3
SPLAYS_WITHIN = 0.09  # of a leg's reach
LEG_PASSES = 12
SHORT_PASSES, RISING_PASSES = 4, 12


@compiled
def keep_clear(body: Body, pose: Pose, ground: Ground) -> None:
    """As `keep_out`. The legs that the gait has are first splayed, where they come near a step."""
    for index in range(0 if pose.trunk.is_posed else body.physique.leg_count):
        _splay(body, pose, ground, body.physique.legs[index], pose.paws[index].weight)
    keep_out(body, pose, ground)


@compiled
def keep_out(body: Body, pose: Pose, ground: Ground) -> None:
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
        swing_clear(body, pose, ground, row)


@compiled
def swing_clear(body: Body, pose: Pose, ground: Ground, row: int) -> None:
    """Turns one bone until its joint is out: by the shortest way, or if that leads only into more ground, upwards."""
    for attempt in range(SHORT_PASSES + RISING_PASSES):
        out = _way_out(body, ground, row)
        if length(out) <= (TOLERATED_M if attempt < SHORT_PASSES else GRAZING_M):
            return
        aim_bone(body, pose, row, _swung_out(body, row, out if attempt < SHORT_PASSES else UP * length(out)))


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
def _splay(body: Body, pose: Pose, ground: Ground, leg: Leg, weight: float) -> None:
    """Turns a leg's joints out to the side, about the line from its base to its foot, as they come near a step."""
    bones, base, margin = body.physique.bones, body.positions[leg.base], SPLAYS_WITHIN * leg.reach * body.height
    axis, angle, row = unit(body.positions[leg.tip] - base, DOWN), 0.0, leg.first
    while row != leg.tip:
        joint = body.positions[row]
        bulge = joint - base - axis * dot(joint - base, axis)
        sunk = length(way_out(ground, joint + unit(bulge, ZERO) * min(margin, length(bulge)), base))
        angle = max(angle, QUARTER_TURN * smoothstep(sunk / (length(bulge) + margin)))
        row = bones[row].next
    if angle == 0:
        return
    frame, knee = body.rotations[leg.base], body.positions[leg.first] - base
    outward = dot(cross(axis, knee), rotate(frame, leg.hinge)) * (leg.side or 1.0)
    pose.turns[leg.first] = (
        about(rotate(inverse(frame), axis), math.copysign(angle * weight, outward)) * pose.turns[leg.first]
    )
    for row in range(leg.first, body.physique.joint_count):
        place_joint(body, pose, row)


@compiled
def _clear_leg(body: Body, pose: Pose, ground: Ground, leg: Leg) -> None:
    """Pushes its joints out, and pulls them back to their lengths."""
    bones, at, sunk, row = body.physique.bones, body.positions, 0.0, leg.first
    while row:
        sunk, row = max(sunk, length(_way_out(body, ground, row))), bones[row].next
    if sunk <= TOLERATED_M:
        return
    foot = at[leg.tip] + _way_out(body, ground, leg.tip)
    for _ in range(LEG_PASSES):
        pull_leg(body, ground, leg, foot)
    at[leg.tip], row = foot, leg.first
    while row:
        aim_bone(body, pose, row, at[row])
        row = bones[row].next


@compiled
def pull_leg(body: Body, ground: Ground, leg: Leg, foot: Vec3) -> None:
    """One pass of FABRIK: draws a leg's joints after that place for its foot, and then back after its base."""
    bones, row = body.physique.bones, leg.tip
    body.positions[row] = foot
    while row != leg.first:
        _tether(body, ground, bones[row].parent, row, length(bones[row].offset))
        row = bones[row].parent
    while row:
        _tether(body, ground, row, bones[row].parent, length(bones[row].offset))
        row = bones[row].next


@compiled
def _tether(body: Body, ground: Ground, row: int, anchor: int, heights: float) -> None:
    """Puts a joint so far from another, and then out of the terrain."""
    at = body.positions
    at[row] = at[anchor] + unit(at[row] - at[anchor], DOWN) * (heights * body.height)
    at[row] += _way_out(body, ground, row)
