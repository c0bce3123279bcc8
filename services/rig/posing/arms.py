"""Lays a version 2 clip over one arm, once the trunk is solved.

The arm swings with the torso as its keys say. It is then turned to be seen, drawn to whatever its hand is measured
from, and kept out of the head and the trunk.
"""

import math
from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.solver.controls import Arm, Controls
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.rotations import (
    Quat,
    about_x,
    about_y,
    arc,
    inverse,
    normalised,
    rotate,
    turn_by,
    turn_of,
)
from stickstage.kinematics.solver.scalars import TINY, arccos, clamp, lerp, ramp
from stickstage.kinematics.solver.solve import TIGHTEST_FOLD, arm_line, hand_rotation, set_arm_line, upright
from stickstage.kinematics.solver.vectors import DOWN, UP, ZERO, Vec3, dot, length, mix, unit
from stickstage.services.rig.posing.keys import (
    ANCHORS,
    BY_GROUND,
    BY_HEAD,
    BY_HIP,
    BY_NECK,
    BY_OTHER_HAND,
    BY_TARGET,
    ArmKeys,
    HandKeys,
    Performance,
    Performer,
)
from stickstage.services.rig.posing.placing import aim_of, on_ground, on_side

MOST_EXAGGERATION = math.radians(25)  # by which each 1 of strength beyond the first swings an arm further
USUAL_SWING = math.radians(65)  # an arm's is stated within half a turn of this
THREE_QUARTER_CHEAT = math.radians(35)  # at a yaw of 45°
FULLY_CHEATED = math.radians(20)  # an arm that opens and closes by so much has all of that
MOST_DRAG = math.radians(50)  # of a hand that trails behind its arm
DRAG_PER_ARM = 4.0  # radians for each arm's length that the wrist has moved during the hand's lag
CUSHION = 0.04  # of an arm: the distance over which the head or the trunk begins to push a hand away
PASSES = 3


class Reach(NamedTuple):
    """An arm on the stage: its `arm_line`, and how far its elbow is folded."""

    line: Quat
    fold: float


@compiled
def pose_arm(actor: Performer, performance: Performance, side: int) -> None:
    controls, arm, own = actor.controls, actor.controls.arms[side], side ^ performance.swap
    keys, hand = performance.keys.arms[own], performance.keys.hands[own]
    torso = upright(about_y(controls.yaw), controls.lean, controls.tilt, controls.chest_turn)
    anchored = 0.0
    for origin in range(ANCHORS):
        anchored += keys.anchors[origin].weight
    _bend_wrist(arm, keys, hand)

    cheat = _cheat(controls, keys, side) * (1 - anchored)
    line = normalised(keys.line) * about_y(-keys.swivel)
    strength = arm_strength(performance.keys.strength, length(turn_of(line)), anchored)
    if strength != 1:
        line = turn_by(turn_of(line) * strength)
    reach = Reach(
        torso * _on_side(about_y(cheat) * line, side), clamp(keys.fold, 0.0, TIGHTEST_FOLD) * min(strength, 1)
    )
    if anchored > 0:
        reach = _anchor(actor, performance, side, torso, reach)
    freedom = 1 - keys.anchors[BY_GROUND].weight - keys.anchors[BY_TARGET].weight
    for _ in range(PASSES):
        push = _way_clear(actor, side, reach) * freedom
        if length(push) > 0:
            reach = _reaching(actor.build, reach, _wrist(actor.build, reach) + push)
    arm.plane, arm.swing, arm.fold = 0.0, USUAL_SWING, reach.fold
    set_arm_line(controls, side, reach.line)


@compiled
def _cheat(controls: Controls, keys: ArmKeys, side: int) -> float:
    """How far to turn an arm outward, for the viewer to see it. Between the front and the side, it looks as in one."""
    to_nearer_view = THREE_QUARTER_CHEAT * math.sin(2 * controls.yaw) * (1 - 2 * controls.frontal) * outward(side)
    is_cheated = min((abs(keys.opens) + abs(keys.closes)) / FULLY_CHEATED, 1.0)
    return lerp(-keys.closes, keys.opens, controls.frontal) + to_nearer_view * is_cheated


@compiled
def arm_strength(strength: float, swing: float, anchored: float) -> float:
    """By how much to multiply an arm's `swing` from hanging. A hand that is `anchored` still gets to its place."""
    if strength > 1:
        strength = 1 + (strength - 1) * MOST_EXAGGERATION / (swing + MOST_EXAGGERATION)
    return lerp(strength, 1.0, anchored)


@compiled
def _on_side(line: Quat, side: int) -> Quat:
    """A left arm's rotation, as the arm on that side makes it."""
    return Quat(line.x, line.y * outward(side), line.z * outward(side), line.w)


@compiled
def _bend_wrist(arm: Arm, keys: ArmKeys, hand: HandKeys) -> None:
    """As keyed, and trailing towards where the wrist has just been."""
    line = normalised(keys.line)
    moved = rotate(line, DOWN) * math.cos(keys.fold / 2) - rotate(normalised(hand.line), DOWN) * math.cos(hand.fold / 2)
    forearm = line * about_y(-keys.swivel) * about_x(-keys.fold / 2) * about_y(hand.roll)
    drag = rotate(inverse(forearm), moved) * -DRAG_PER_ARM
    drag *= MOST_DRAG / math.hypot(length(drag), MOST_DRAG) * (1 - keys.anchors[BY_GROUND].weight)
    arm.roll, arm.wrist, arm.flop = hand.roll, hand.wag + drag.z, drag.x - hand.flex


@compiled
def _wrist(build: Build, reach: Reach) -> Vec3:
    """From the shoulder."""
    return rotate(reach.line, DOWN) * (build.arm * math.cos(reach.fold / 2))


@compiled
def _hand(build: Build, arm: Arm, side: int, reach: Reach) -> Vec3:
    """From the wrist to the hand's tip."""
    forearm = reach.line * about_x(-reach.fold / 2 * build.elbow_flags[side])
    return rotate(hand_rotation(forearm, arm, side), DOWN) * build.hand


@compiled
def _reaching(build: Build, reach: Reach, wrist: Vec3) -> Reach:
    """The arm after the least turn that takes its wrist there from the shoulder, or as near as it gets."""
    turn = arc(rotate(reach.line, DOWN), unit(wrist, DOWN))
    return Reach(turn * reach.line, min(2 * arccos(length(wrist) / build.arm), TIGHTEST_FOLD))


@compiled
def _anchor(actor: Performer, performance: Performance, side: int, torso: Quat, swung: Reach) -> Reach:
    """Draws the wrist to its anchors. At the head and the other hand it is the palm that goes there."""
    build, anchors = actor.build, performance.keys.arms[side ^ performance.swap].anchors
    shoulder, free = actor.body.positions[actor.body.rigging.arms[side].shoulder], _wrist(build, swung)
    wrist = free
    for origin in range(ANCHORS):
        if anchors[origin].weight > 0:
            offset = _anchor_point(actor, performance, side, torso, origin) - shoulder
            if origin == BY_TARGET and performance.keys.points:
                offset = unit(offset, DOWN) * length(free)
            wrist += (offset - free) * anchors[origin].weight
    reach, by_palm = _reaching(build, swung, wrist), anchors[BY_HEAD].weight + anchors[BY_OTHER_HAND].weight
    for _ in range(PASSES if by_palm > 0 else 0):
        reach = _reaching(build, swung, wrist - _hand(build, actor.controls.arms[side], side, reach) * (by_palm / 2))
    return reach


@compiled
def _anchor_point(actor: Performer, performance: Performance, side: int, torso: Quat, origin: int) -> Vec3:
    body, build = actor.body, actor.build
    place = on_side(performance.keys.arms[side ^ performance.swap].anchors[origin].place, side)
    if origin == BY_HEAD:
        return _head_centre(actor) + rotate(body.rotations[body.rigging.head], place) * build.head_radius
    if origin == BY_GROUND:
        return on_ground(actor, performance, place) + UP * build.arm_radius
    if origin == BY_TARGET:
        return aim_of(actor, performance)
    start = body.positions[0 if origin == BY_HIP else body.rigging.spine_end]
    if origin not in (BY_NECK, BY_HIP):
        arm, other = actor.controls.arms[1 - side], 1 - side
        reach = Reach(arm_line(actor.controls, other), arm.fold)
        wrist = body.positions[body.rigging.arms[other].shoulder] + _wrist(build, reach)
        start = wrist + _hand(build, arm, other, reach) * 0.5
    return start + rotate(torso, place) * build.arm


@compiled
def _head_centre(actor: Performer) -> Vec3:
    neck, head = actor.body.positions[actor.body.rigging.spine_end], actor.body.positions[actor.body.rigging.head]
    return neck + unit(head - neck, UP) * actor.build.head_centre


@compiled
def _way_clear(actor: Performer, side: int, reach: Reach) -> Vec3:
    """How far to move the wrist, for the arm to be nearer to clearing the head, and the hand the trunk."""
    body, build = actor.body, actor.build
    shoulder, head = body.positions[body.rigging.arms[side].shoulder], _head_centre(actor)
    elbow = shoulder + rotate(reach.line * about_x(reach.fold / 2 * build.elbow_flags[side]), DOWN) * build.upper_arm
    wrist = shoulder + _wrist(build, reach)
    tip = wrist + _hand(build, actor.controls.arms[side], side, reach)
    cushion, room = CUSHION * build.arm, build.head_radius + build.arm_radius
    pushes = (
        _push(_nearest(wrist, tip, head) - head, room, cushion),
        _push(_nearest(elbow, wrist, head) - head, room, cushion),
        _push(_nearest(mix(shoulder, elbow, 0.7), elbow, head) - head, room, cushion),
        _push(_from_spine(actor, wrist), build.torso_radius + build.arm_radius, cushion),
        _push(_from_spine(actor, tip), build.torso_radius + build.arm_radius, cushion),
    )
    # Each counts by its own size, so that several which agree do not add up.
    total, sizes = ZERO, TINY
    for push in pushes:
        total, sizes = total + push * length(push), sizes + length(push)
    return total * (1 / sizes)


@compiled
def _from_spine(actor: Performer, point: Vec3) -> Vec3:
    hip, neck = actor.body.positions[0], actor.body.positions[actor.body.rigging.spine_end]
    return point - _nearest(hip, neck - unit(neck - hip, UP) * actor.build.torso_radius, point)


@compiled
def _nearest(start: Vec3, end: Vec3, point: Vec3) -> Vec3:
    """The point of a bone that is nearest to another."""
    bone = end - start
    return start + bone * clamp(dot(point - start, bone) / (dot(bone, bone) + TINY), 0.0, 1.0)


@compiled
def _push(offset: Vec3, radius: float, cushion: float) -> Vec3:
    """The way out of a ball, from so far off its middle. It fades near the middle, where that way changes at once."""
    distance = length(offset)
    return offset * (ramp(radius - cushion - distance, cushion) / max(distance, radius / 2))
