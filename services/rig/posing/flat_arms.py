"""Lays a version 1 clip over one arm. It swings in an upright plane, or goes to the head, the ground or an aim."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.controls import Arm
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.rotations import about_y, rotate
from stickstage.kinematics.solver.scalars import QUARTER_TURN, lerp, share_of, wrap
from stickstage.kinematics.solver.solve import aim_arm, arm_plane, wrist_offset
from stickstage.kinematics.solver.vectors import AHEAD, LEFTWARD, UP, Vec3, left_of, mix
from stickstage.services.rig.posing.arms import arm_strength
from stickstage.services.rig.posing.keys import BY_GROUND, BY_HEAD, BY_TARGET, ArmKeys, Frontal, Performance, Performer
from stickstage.services.rig.posing.placing import abreast_of, aim_of, on_ground

RAISED_BY_WAY_OF = math.radians(65)  # a swing is within half a turn of this, so it is raised the way its elbow opens
BEFORE_THE_BODY = math.radians(10)  # an arm that opens to the side stays this far ahead of the shoulders
ELBOW_OUT = math.radians(8)
INWARD_ELBOW_OUT = (math.radians(22), math.radians(60))  # seen from the side, and from the front
HANDS_MEET = 0.8  # of the way from the shoulder to the midline
HANDS_MEET_BY = 0.35  # of an arm, ahead
BESIDE_HEAD = 0.55  # of its radius, out of the clip's plane
WRIST_WITH_ELBOW = 0.08


@compiled
def pose_flat_arm(actor: Performer, performance: Performance, side: int, recline: float) -> None:
    """`recline` is the lean by which the axes of the clip's keys are turned."""
    keys, arm, build = performance.keys.arms[side ^ performance.swap], actor.controls.arms[side], actor.build
    by_head, by_ground, by_target = keys.anchors[BY_HEAD], keys.anchors[BY_GROUND], keys.anchors[BY_TARGET]
    strength = arm_strength(performance.keys.strength, abs(keys.swing), max(by_head.weight, by_ground.weight))
    arm.swing, arm.fold = keys.swing * strength - recline * (1 - by_head.weight), keys.fold * min(strength, 1.0)
    arm.wrist = WRIST_WITH_ELBOW * arm.fold
    _choose_plane(actor, performance.keys.frontal, keys, side, performance.swap)
    if performance.keys.frontal == Frontal.INWARD:
        _draw_in(actor, side, arm)

    shoulder = actor.body.positions[actor.body.rigging.arms[side].shoulder]
    if by_head.weight > 0:
        beside = _beside_head(actor, performance.keys.frontal, by_head.place, side)
        _reach(actor, side, beside - shoulder, by_head.weight, True, arm.swing)
    if by_ground.weight > 0:
        spot = on_ground(actor, performance, abreast_of(actor, performance, by_ground.place, shoulder))
        _reach(actor, side, spot - shoulder, by_ground.weight, True, RAISED_BY_WAY_OF)
    if by_target.weight > 0:
        aim = aim_of(actor, performance) + rotate(arm_plane(actor.controls, side), by_target.place) * build.arm
        _reach(actor, side, aim - shoulder, by_target.weight, not performance.keys.points, RAISED_BY_WAY_OF)


@compiled
def _choose_plane(actor: Performer, kind: Frontal, keys: ArmKeys, side: int, swap: int) -> None:
    """From the front, an arm that swung ahead would be seen end on, so a flat clip turns its plane to the side."""
    arm, frontal = actor.controls.arms[side], actor.controls.frontal
    if kind == Frontal.SAME:
        opens = outward(side ^ swap)
    elif kind == Frontal.OUTWARD:
        opens = -1.0 if keys.trails else 1.0  # or it would swing across the body
    else:
        opens = keys.anchors[BY_TARGET].weight
    arm.plane = frontal * opens * QUARTER_TURN
    arm.spread = lerp(actor.build.arm_spread / 2, -opens * BEFORE_THE_BODY, frontal)
    inward_swivel = lerp(INWARD_ELBOW_OUT[0], INWARD_ELBOW_OUT[1], frontal)
    arm.swivel = inward_swivel if kind == Frontal.INWARD else ELBOW_OUT * (1 - frontal)


@compiled
def _draw_in(actor: Performer, side: int, arm: Arm) -> None:
    """A hand that is ahead of the body comes towards its midline."""
    controls, build = actor.controls, actor.build
    ahead = math.sin(arm.swing) * math.cos(arm.fold / 2)
    inward = -outward(side) * build.half_shoulders * HANDS_MEET * share_of(ahead, 0.0, HANDS_MEET_BY)
    wrist = wrist_offset(controls, side, build.arm) + left_of(controls.yaw + controls.chest_turn) * inward
    aim_arm(controls, side, wrist, build.arm)


@compiled
def _beside_head(actor: Performer, kind: Frontal, keyed: Vec3, side: int) -> Vec3:
    """Where the wrist goes, for the hand to be at its place by the head. It follows the head's lean, not its turn."""
    body, build, controls = actor.body, actor.build, actor.controls
    head = body.rotations[body.rigging.head] * about_y(-controls.head_turn)
    forward = rotate(about_y(outward(side) * controls.arms[side].plane), AHEAD)
    out_of_plane = mix(LEFTWARD * outward(side), AHEAD, 0.0 if kind == Frontal.INWARD else controls.frontal)
    place = forward * keyed.z + UP * keyed.y + out_of_plane * BESIDE_HEAD
    offset = UP * (build.head_centre - build.hand / 2) + place * build.head_radius
    return body.positions[body.rigging.spine_end] + rotate(head, offset)


@compiled
def _reach(actor: Performer, side: int, offset: Vec3, weight: float, extends: bool, by_way_of: float) -> None:
    """Takes the wrist so far towards a place from its shoulder. An arm that does not extend only points there.

    The swing stays within half a turn of `by_way_of`.
    """
    arm = actor.controls.arms[side]
    swing, spread, fold = arm.swing, arm.spread, arm.fold
    aim_arm(actor.controls, side, offset, actor.build.arm)
    arm.swing = lerp(wrap(swing, by_way_of), wrap(arm.swing, by_way_of), weight)
    arm.spread, arm.fold = lerp(spread, arm.spread, weight), lerp(fold, arm.fold, weight if extends else 0.0)
