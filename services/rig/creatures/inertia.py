"""Gives a creature's limbs mass, so that no joint can jump, whatever the gait, a clip or the terrain asks of it.

Nearly always it changes nothing. A joint that would dart, or double back within a tick, is held back, and catches up.
"""

import math

from stickstage.kinematics.compiling.jit import compiled, kernel
from stickstage.kinematics.compiling.records import Many, Record
from stickstage.kinematics.creature.clearing import aim_bone, keep_out, swing_clear
from stickstage.kinematics.creature.herd import Member
from stickstage.kinematics.creature.physique import Part
from stickstage.kinematics.creature.pose import Body, Pose, Poses, pose_at
from stickstage.kinematics.creature.solver import place_joint
from stickstage.kinematics.solver.ground import Ground, at_depth
from stickstage.kinematics.solver.vectors import ZERO, Vec3, length
from stickstage.protocol.columns import State
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.services.rig.creatures.bodies import Bodies, body_of

# Changes of a joint's step from one tick to the next, in heights. Small creatures are as quick as a person is tall.
MOST_CHANGE = 0.056
MOST_REVERSAL = 0.018  # of the last change
PASSES = 6
LAG_KEPT = 0.6  # each tick
CAUGHT_UP_M = 5e-4

_RAGDOLL = int(State.RAGDOLL)


class Trail(Record):
    """How one joint has been moving, in metres and ticks."""

    ticks: int  # for which that is known, up to 2
    at: Vec3
    step: Vec3
    change: Vec3  # of that step
    lag: Vec3  # behind where it was solved to be


@kernel
def hold_back_all(
    members: Many[Member], poses: Poses, bodies: Bodies, trails: Many[Many[Trail]], states: Many[float], ground: Ground
) -> None:
    """`trails` and `states` are by actor. Nothing is held back in a ragdoll, nor at an impact or a leap in space."""
    for index in range(len(members)):
        member = members[index]
        body, pose, own = body_of(bodies, member), pose_at(poses, member.row), trails[member.row]
        scale, hip = max(member.height, DEFAULT_HEIGHT_M), own[0]
        is_steady = length(body.positions[0] - hip.at - hip.step) < MOST_CHANGE * scale
        if hip.ticks == 2 and is_steady and states[member.row] != _RAGDOLL:
            _hold_back(body, pose, own, scale, at_depth(ground, -pose.trunk.hip.z))
        for row in range(body.physique.joint_count):
            _note(own[row], body.positions[row], is_steady)


@compiled
def _hold_back(body: Body, pose: Pose, trails: Many[Trail], scale: float, ground: Ground) -> None:
    is_any_held = False
    for row in range(1, body.physique.joint_count):
        bone, trail, solved = body.physique.bones[row], trails[row], body.positions[row]
        coasting = trail.at + trail.step
        wanted = solved + trail.lag * LAG_KEPT
        allowed = coasting + _within_limits(wanted - coasting, trail.change, scale)
        is_limb = bone.part != Part.NONE and bone.part != Part.SPINE and bone.part != Part.SOLE
        is_foot = bone.part == Part.LEG and not bone.next  # its whole leg gives way to the terrain, at the end
        if is_limb and (length(allowed - solved) > CAUGHT_UP_M or length(trails[bone.parent].lag) > 0):
            is_any_held = True
            for _ in range(PASSES):  # the bone's length and the terrain may each take it beyond its limits again
                aim_bone(body, pose, row, allowed)
                if not is_foot:
                    swing_clear(body, pose, ground, row)
                allowed = coasting + _within_limits(body.positions[row] - coasting, trail.change, scale)
        elif is_any_held:
            place_joint(body, pose, row)
        lag = body.positions[row] - solved
        trail.lag = lag if length(lag) > CAUGHT_UP_M / 2 else ZERO
    if is_any_held:
        keep_out(body, pose, ground)


@compiled
def _within_limits(change: Vec3, last: Vec3, scale: float) -> Vec3:
    if length(change) > MOST_CHANGE * scale:
        change *= MOST_CHANGE * scale / length(change)
    undone = Vec3(_undone(change.x, last.x), _undone(change.y, last.y), _undone(change.z, last.z))
    if length(undone) <= MOST_REVERSAL * scale:
        return change
    most = undone * (MOST_REVERSAL * scale / length(undone))
    return Vec3(most.x if undone.x else change.x, most.y if undone.y else change.y, most.z if undone.z else change.z)


@compiled
def _undone(change: float, last: float) -> float:
    """As much of a change as takes back the last one."""
    return math.copysign(min(abs(change), abs(last)), change) if change * last < 0 else 0.0


@compiled
def _note(trail: Trail, at: Vec3, is_steady: bool) -> None:
    step = at - trail.at if trail.ticks else ZERO
    if trail.ticks < 2 or not is_steady:
        trail.change = trail.lag = ZERO
    else:
        trail.change = step - trail.step
    trail.ticks, trail.at, trail.step = min(trail.ticks + 1, 2), at, step
