"""From controls to every bone's rotation and every joint's position."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.solver.controls import Arm, Controls, Foot
from stickstage.kinematics.solver.rigging import LEFT, RIGHT, Body, Part, bone_length, outward, place, place_all
from stickstage.kinematics.solver.rotations import (
    Quat,
    about,
    about_x,
    about_y,
    about_z,
    angle_about_y,
    arc,
    by_cosine,
    inverse,
    rotate,
)
from stickstage.kinematics.solver.scalars import TINY, arccos, arcsin, clamp, lerp, wrap
from stickstage.kinematics.solver.vectors import AHEAD, DOWN, LEFTWARD, Vec3, ahead_of, dot, length, unit

CURL_SHARE = (0.1, 0.55)  # of the hips' flexion that the spine takes, upright and leaning level
CURL_RANGE = (math.radians(-20), math.radians(48))
TIGHTEST_FOLD = math.radians(160)  # of an elbow. Any further, and unequal bones would whip it round the shoulder.
USUAL_FLEXION = math.radians(60)  # a hip's is within half a turn of this


@compiled
def solve(body: Body, build: Build, controls: Controls) -> None:
    solve_trunk(body, build, controls)
    for side in range(2):
        solve_arm(body, controls, side, build.elbow_flags[side])
        solve_leg(body, controls.feet[side], side, build.knee_flags[side])
    place_all(body)


@compiled
def solve_trunk(body: Body, build: Build, controls: Controls) -> None:
    """Poses the pelvis, the spine and the head, which puts the shoulders and the hips in their places."""
    heading, bones = about_y(controls.yaw), body.rigging.bones
    head = upright(heading, controls.head_lean, controls.head_tilt, controls.head_turn)
    curl = spine_curl(build, controls)
    body.positions[0] = controls.hip
    for joint in range(body.rigging.joint_count):
        bone = bones[joint]
        if bone.part == Part.SPINE:
            lean = controls.lean + curl * (bone.share - 0.5)
            along = 1.0 if joint == body.rigging.spine_end else bone.share
            turn = lerp(controls.hip_turn, controls.chest_turn, along)
            tilt = controls.tilt + controls.side_curl * (bone.share - 0.5)
            place(body, joint, upright(heading, lean, tilt + (controls.hip_tilt if joint == 0 else 0.0), turn))
        elif bone.part == Part.COLLARBONE:
            side = LEFT if joint == body.rigging.arms[LEFT].shoulder else RIGHT
            place(body, joint, _collarbone(body.rotations[bone.parent], controls.arms[side], outward(side)))
        elif bone.part == Part.NECK:
            place(body, joint, head)
        elif bone.part == Part.CARRIED and bone.leader < joint:
            place(body, joint, body.rotations[bone.leader])


@compiled
def to_left_hip(build: Build, controls: Controls) -> Vec3:
    """From the hip to the left leg's joint, as the pelvis is tilted and turned. The right one is opposite."""
    lean, tilt = controls.lean - controls.curl / 2, controls.tilt - controls.side_curl / 2 + controls.hip_tilt
    return rotate(upright(about_y(controls.yaw), lean, tilt, controls.hip_turn), Vec3(build.half_hips, 0.0, 0.0))


@compiled
def spine_curl(build: Build, controls: Controls) -> float:
    """How far the spine bends forward from end to end, with its share of any bend at the hips."""
    return controls.curl + _curl_with_hips(build, controls) * (1 - controls.stiffness)


@compiled
def _curl_with_hips(build: Build, controls: Controls) -> float:
    """A back takes part in a bend at the hips: much when the torso leans forward, and little when it sits upright."""
    flexion = 0.0
    for side in range(2):
        leg = controls.feet[side].ankle - controls.hip
        thigh = math.atan2(dot(leg, ahead_of(controls.yaw)), -leg.y) + arccos(length(leg) / build.leg)
        flexion += wrap(controls.lean + thigh, USUAL_FLEXION) / 2
    share = lerp(CURL_SHARE[0], CURL_SHARE[1], max(math.sin(controls.lean), 0.0))
    return clamp(flexion * share, CURL_RANGE[0], CURL_RANGE[1])


@compiled
def _collarbone(chest: Quat, arm: Arm, out: float) -> Quat:
    if arm.shrug == 0 and arm.hunch == 0:
        return chest
    return chest * about_y(-out * arm.hunch) * about_z(out * arm.shrug)


@compiled
def upright(heading: Quat, lean: float, tilt: float, turn: float) -> Quat:
    """The turn is about the bone's own length, so it does not move the bone's end."""
    return heading * about_x(lean) * about_z(-tilt) * about_y(turn)


@compiled
def solve_arm(body: Body, controls: Controls, side: int, flag: float) -> None:
    """Once the trunk is posed. `flag` is -1 for an elbow that bends the other way than a person's."""
    arm, rows, line = controls.arms[side], body.rigging.arms[side], arm_line(controls, side)
    reach = bone_length(body, rows.elbow) + bone_length(body, rows.wrist)
    forwards = flag * math.copysign(1.0, arm.fold)
    span = reach * math.cos(min(abs(arm.fold), TIGHTEST_FOLD) / 2)
    forearm = _fold_limb(body, rows.elbow, rows.wrist, line, span, forwards)
    place(body, rows.hand, hand_rotation(forearm, arm, side) * body.rigging.bones[rows.hand].hanging)


@compiled
def hand_rotation(forearm: Quat, arm: Arm, side: int) -> Quat:
    """Both rotations are from hanging straight down, with the thumb ahead."""
    rolled = forearm * about_y(outward(side) * arm.roll) if arm.roll != 0 else forearm
    return rolled * about_z(outward(side) * arm.flop) * about_x(-arm.wrist)


@compiled
def arm_line(controls: Controls, side: int) -> Quat:
    """Takes straight down to the way from the shoulder to the wrist, and straight back to the elbow's side of that."""
    arm, out = controls.arms[side], outward(side)
    return arm_plane(controls, side) * about_x(-arm.swing) * about_z(out * arm.spread) * about_y(-out * arm.swivel)


@compiled
def set_arm_line(controls: Controls, side: int, line: Quat) -> None:
    """The inverse of `arm_line`. The arm keeps its plane."""
    arm, out, own = controls.arms[side], outward(side), inverse(arm_plane(controls, side)) * line
    direction = rotate(own, DOWN)
    arm.swing, arm.spread = wrap(math.atan2(direction.z, -direction.y), arm.swing), out * arcsin(direction.x)
    arm.swivel = -out * angle_about_y(about_z(-out * arm.spread) * about_x(arm.swing) * own)


@compiled
def arm_plane(controls: Controls, side: int) -> Quat:
    """The axes of the plane that an arm swings in."""
    return about_y(controls.yaw + controls.chest_turn + outward(side) * controls.arms[side].plane)


@compiled
def wrist_offset(controls: Controls, side: int, reach: float) -> Vec3:
    """From the shoulder to the wrist, on the stage."""
    arm = controls.arms[side]
    line = arm_plane(controls, side) * about_x(-arm.swing) * about_z(outward(side) * arm.spread)
    return rotate(line, DOWN) * (reach * math.cos(arm.fold / 2))


@compiled
def aim_arm(controls: Controls, side: int, offset: Vec3, reach: float) -> None:
    """The inverse of `wrist_offset`. The arm keeps its plane and its elbow's side, and is straight if too short."""
    arm: Arm = controls.arms[side]
    direction = unit(rotate(inverse(arm_plane(controls, side)), offset), DOWN)
    arm.swing = wrap(math.atan2(direction.z, -direction.y), arm.swing)
    arm.spread = outward(side) * arcsin(direction.x)
    arm.fold = math.copysign(2 * arccos(length(offset) / reach), arm.fold)


@compiled
def solve_leg(body: Body, foot: Foot, side: int, flag: float) -> None:
    """Once the trunk is posed. `flag` is -1 for a knee that bends the other way than a person's."""
    rows, heading = body.rigging.legs[side], about_y(foot.yaw)
    offset = foot.ankle - body.positions[rows.hip]
    line = leg_line(heading, offset)
    if foot.knee != 0:
        line = line * about_y(outward(side) * foot.knee)
    _fold_limb(body, rows.knee, rows.ankle, line, length(offset), -flag)
    rotation = heading * about_x(-foot.pitch)
    if foot.twist != 0:
        shin = unit(body.positions[rows.knee] - body.positions[rows.ankle], DOWN)
        rotation = about(shin, outward(side) * foot.twist) * rotation
    turn_foot(body, side, rotation)


@compiled
def leg_line(heading: Quat, offset: Vec3) -> Quat:
    """Takes straight down along `offset`, from the hip to the ankle, with the knee towards the `heading`."""
    direction = unit(rotate(inverse(heading), offset), DOWN)
    in_plane = unit(Vec3(0.0, direction.y, direction.z), DOWN)
    swing = by_cosine(LEFTWARD, -in_plane.y, -in_plane.z)
    return heading * swing * by_cosine(AHEAD, dot(in_plane, direction), direction.x)


@compiled
def turn_foot(body: Body, side: int, rotation: Quat) -> None:
    rows = body.rigging.legs[side]
    place(body, rows.heel, rotation)
    place(body, rows.ball, rotation)
    place(body, rows.toe, rotation)


@compiled
def reach_for(body: Body, middle: int, end: int, target: Vec3, forwards: float) -> None:
    """Two-bone IK on a limb that is posed already. Its middle joint keeps pointing as it does.

    `forwards` is 1 for a limb whose lower bone folds forwards, as a forearm does, and -1 for a shin.
    """
    bones = body.rigging.bones
    base = body.positions[bones[middle].parent]
    upper = body.rotations[middle] * inverse(bones[middle].hanging)
    line = arc(rotate(upper, DOWN), unit(target - base, DOWN)) * upper
    _fold_limb(body, middle, end, line, length(target - base), forwards)


@compiled
def _fold_limb(body: Body, middle: int, end: int, line: Quat, span: float, forwards: float) -> Quat:
    """Puts a limb's end `span` along what `line` makes of straight down. Returns that rotation for the lower bone."""
    upper, lower, bones = bone_length(body, middle), bone_length(body, end), body.rigging.bones
    tightest = min(bones[end].most_bend + body.give, math.pi) if bones[end].part == Part.LEG else math.pi
    shortest = math.sqrt(max(upper * upper + lower * lower + 2 * upper * lower * math.cos(tightest), 0.0))
    span = clamp(span, shortest + TINY, upper + lower)
    cosine_at_base = (upper * upper + span * span - lower * lower) / (2 * upper * span)
    cosine_at_end = (lower * lower + span * span - upper * upper) / (2 * lower * span)
    lower_rotation = line * by_cosine(LEFTWARD, cosine_at_end, -forwards)
    place(body, middle, line * by_cosine(LEFTWARD, cosine_at_base, forwards) * bones[middle].hanging)
    place(body, end, lower_rotation * bones[end].hanging)
    return lower_rotation
