"""Gives a creature's limbs mass, so that no joint can jump, whatever the gait, a clip or the terrain asks of it.

Nearly always it changes nothing. A joint that would dart, or double back within a tick, is held back, and catches up.
"""

import math
from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled, kernel
from stickstage.kinematics.compiling.records import Many, Record
from stickstage.kinematics.creature.clearing import aim_bone, keep_out, pull_leg, swing_clear
from stickstage.kinematics.creature.herd import Member
from stickstage.kinematics.creature.physique import Bone, Leg, Part
from stickstage.kinematics.creature.pose import Body, Pose, Poses, pose_at
from stickstage.kinematics.creature.solver import place_joint
from stickstage.kinematics.solver.ground import Ground, at_depth, way_out
from stickstage.kinematics.solver.scalars import TINY, lerp
from stickstage.kinematics.solver.vectors import DOWN, ZERO, Vec3, length, unit
from stickstage.protocol.columns import State
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.services.rig.creatures.bodies import Bodies, body_of

# Changes of a joint's step from one tick to the next, in heights. Small creatures are as quick as a person is tall.
MOST_CHANGE = 0.062
CAREFUL_CHANGE = 0.017  # more than the hip's step, for a leg or a tail on steep ground, which may stop it dead
MOST_REVERSAL = 0.023  # of the last change
CATCHES_UP, HURRIES = 0.011, 0.5  # in each tick, and so much of the hip's step besides
CAUGHT_UP_M = 5e-4
GRAZING_M = 0.006  # how deep in the terrain a joint that is held back may be left
PASSES = 6
SWEEPS = 5  # in each of the next
PINNED_PASSES, FREE_PASSES = 5, 6  # over a leg: with its foot where it should be, and then as near as can be
STRAYING, FOOT_STRAYING = 0.06, 0.3  # the cost of a metre from its solved place, against one beyond its limits

_RAGDOLL = int(State.RAGDOLL)


class Trail(Record):
    """How one joint has been moving, in metres and ticks."""

    ticks: int  # for which that is known, up to 2
    at: Vec3
    step: Vec3
    change: Vec3  # of that step
    solved: Vec3  # where it would have been, if it were not held back


class _Limits(NamedTuple):
    """In metres and ticks."""

    change: float
    careful_change: float
    reversal: float
    catching_up: float


class Trails(NamedTuple):
    """Every joint's by slot, the STATE column, and room for the joints of one creature."""

    joints: Many[Many[Trail]]
    states: Many[float]
    scratch: Many[Vec3]


@kernel
def hold_back_all(members: Many[Member], poses: Poses, bodies: Bodies, trails: Trails, ground: Ground) -> None:
    """Nothing is held back in a ragdoll, nor at an impact or a leap in space."""
    for index in range(len(members)):
        member = members[index]
        body, pose, own = body_of(bodies, member), pose_at(poses, member.row), trails.joints[member.slot]
        scale, hip = max(member.height, DEFAULT_HEIGHT_M), own[0]
        is_steady = length(body.positions[0] - hip.at - hip.step) < MOST_CHANGE * scale
        if hip.ticks == 2 and is_steady and trails.states[member.row] != _RAGDOLL:
            limits = _limits_for(pose, scale, length(hip.step))
            if _set_goals(body, own, limits):
                _hold_back(body, pose, own, limits, at_depth(ground, -pose.trunk.hip.z), trails.scratch)
        else:
            for row in range(body.physique.joint_count):
                own[row].solved = body.positions[row]
        for row in range(body.physique.joint_count):
            _note(own[row], body.positions[row], is_steady)


@compiled
def _limits_for(pose: Pose, scale: float, hips_step: float) -> _Limits:
    most = MOST_CHANGE * scale
    careful = min(CAREFUL_CHANGE * scale + hips_step, most)
    careful = lerp(most, careful, 0.0 if pose.trunk.is_posed else pose.trunk.care)
    return _Limits(most, careful, MOST_REVERSAL * scale, CATCHES_UP * scale + HURRIES * hips_step)


@compiled
def _set_goals(body: Body, trails: Many[Trail], limits: _Limits) -> bool:
    """Moves each joint of a limb to as near to its solved place as it may go, by itself. Says whether any has moved."""
    is_any_held = False
    for row in range(body.physique.joint_count):
        bone, trail, solved = body.physique.bones[row], trails[row], body.positions[row]
        lag, trail.solved = trail.at - trail.solved, solved
        if _is_in_limb(bone):
            kept = max(1 - limits.catching_up / (length(lag) + TINY), 0.0)
            goal = _within_limits(solved + lag * kept, bone, trail, limits)
            if length(goal - solved) > CAUGHT_UP_M:
                body.positions[row], is_any_held = goal, True
    return is_any_held


@compiled
def _is_in_limb(bone: Bone) -> bool:
    return bone.part != Part.NONE and bone.part != Part.SPINE and bone.part != Part.SOLE


@compiled
def _hold_back(body: Body, pose: Pose, trails: Many[Trail], limits: _Limits, ground: Ground, best: Many[Vec3]) -> None:
    """Turns the bones so that the joints come near those goals, within their limits and out of the terrain."""
    physique, deepest = body.physique, 0.0
    for row in range(1, physique.joint_count):
        bone = physique.bones[row]
        if bone.part == Part.LEG and bone.link == 0 and _has_moved(body, trails, bone.parent, row):
            _fit_leg(body, trails, physique.legs[bone.chain], limits, ground, best)
        if not (_is_in_limb(bone) and _has_moved(body, trails, bone.parent, row)):
            place_joint(body, pose, row)
        elif bone.part == Part.LEG:
            aim_bone(body, pose, row, body.positions[row])
        else:
            for _ in range(PASSES):  # the bone's length and the terrain may each take it beyond its limits again
                aim_bone(body, pose, row, _within_limits(body.positions[row], bone, trails[row], limits))
                swing_clear(body, pose, ground, row)
        if _has_moved(body, trails, bone.parent, row):
            deepest = max(deepest, length(way_out(ground, body.positions[row], body.positions[0])))
    if deepest > GRAZING_M:
        keep_out(body, pose, ground)


@compiled
def _has_moved(body: Body, trails: Many[Trail], parent: int, row: int) -> bool:
    """Whether a joint, its parent or any after it in its chain is away from where it was solved to be."""
    has_moved = length(body.positions[parent] - trails[parent].solved) > TINY
    while row:
        has_moved |= length(body.positions[row] - trails[row].solved) > TINY
        row = body.physique.bones[row].next
    return has_moved


@compiled
def _fit_leg(body: Body, trails: Many[Trail], leg: Leg, limits: _Limits, ground: Ground, best: Many[Vec3]) -> None:
    """Moves a leg's joints from their goals to where its bones fit between them.

    It may be that no pose meets every limit, and the passes then wander. So the `best` of them is kept.
    """
    at, foot, least_cost = body.positions, body.positions[leg.tip], math.inf
    for attempt in range(PINNED_PASSES + FREE_PASSES):
        for _ in range(SWEEPS):
            _sweep(body, trails, leg, limits)
            at[leg.tip] = foot if attempt < PINNED_PASSES else at[leg.tip]
        foot = foot if attempt < PINNED_PASSES else at[leg.tip]
        pull_leg(body, ground, leg, foot + way_out(ground, foot, at[0]))
        cost = _cost_of(body, trails, leg, limits)
        if cost < least_cost:
            least_cost = cost
            _copy_leg(body, leg, at, best)
    _copy_leg(body, leg, best, at)


@compiled
def _sweep(body: Body, trails: Many[Trail], leg: Leg, limits: _Limits) -> None:
    """Brings each bone to its length by moving both of its ends, and then each joint within its limits."""
    at, row = body.positions, leg.first
    while row:
        bone = body.physique.bones[row]
        along = at[row] - at[bone.parent]
        excess = along - unit(along, DOWN) * (length(bone.offset) * body.height)
        if row != leg.first:
            excess *= 0.5
            at[bone.parent] = _within_limits(
                at[bone.parent] + excess, body.physique.bones[bone.parent], trails[bone.parent], limits
            )
        at[row], row = _within_limits(at[row] - excess, bone, trails[row], limits), bone.next


@compiled
def _cost_of(body: Body, trails: Many[Trail], leg: Leg, limits: _Limits) -> float:
    """In metres, summed over a leg's joints: how far they are beyond their limits, out of joint, and astray."""
    cost, row = 0.0, leg.first
    while row:
        bone, trail, at = body.physique.bones[row], trails[row], body.positions[row]
        change = at - trail.at - trail.step
        cost += max(length(change) - _most_change(bone, limits), 0.0)
        cost += max(length(_reversal(change, trail.change)) - limits.reversal, 0.0)
        cost += abs(length(at - body.positions[bone.parent]) - length(bone.offset) * body.height)
        cost, row = cost + (STRAYING if bone.next else FOOT_STRAYING) * length(at - trail.solved), bone.next
    return cost


@compiled
def _copy_leg(body: Body, leg: Leg, source: Many[Vec3], target: Many[Vec3]) -> None:
    row = leg.first
    while row:
        target[row], row = source[row], body.physique.bones[row].next


@compiled
def _within_limits(place: Vec3, bone: Bone, trail: Trail, limits: _Limits) -> Vec3:
    """The nearest to that place that a joint can be in this tick."""
    coasting, most_change = trail.at + trail.step, _most_change(bone, limits)
    change = place - coasting
    if length(change) > most_change:
        change *= most_change / length(change)
    undone = _reversal(change, trail.change)
    if length(undone) > limits.reversal:
        most = undone * (limits.reversal / length(undone))
        change = Vec3(
            most.x if undone.x else change.x, most.y if undone.y else change.y, most.z if undone.z else change.z
        )
    return coasting + change


@compiled
def _most_change(bone: Bone, limits: _Limits) -> float:
    return limits.careful_change if bone.part == Part.LEG or bone.part == Part.TAIL else limits.change


@compiled
def _reversal(change: Vec3, last: Vec3) -> Vec3:
    return Vec3(_undone(change.x, last.x), _undone(change.y, last.y), _undone(change.z, last.z))


@compiled
def _undone(change: float, last: float) -> float:
    """As much of a change as takes back the last one."""
    return math.copysign(min(abs(change), abs(last)), change) if change * last < 0 else 0.0


@compiled
def _note(trail: Trail, at: Vec3, is_steady: bool) -> None:
    step = at - trail.at if trail.ticks else ZERO
    trail.change = step - trail.step if trail.ticks == 2 and is_steady else ZERO
    trail.ticks, trail.at, trail.step = min(trail.ticks + 1, 2), at, step
