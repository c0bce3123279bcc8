"""Lays the keys of a way of getting up on the ground where an actor has fallen, and poses its linkage between them."""

import math
from typing import Annotated, NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many, Pair, Record, numbers_of
from stickstage.kinematics.solver.build import Build, Offset
from stickstage.kinematics.solver.controls import Controls, Foot
from stickstage.kinematics.solver.ground import wall
from stickstage.kinematics.solver.scalars import QUARTER_TURN, clamp, hermite, lerp, ramp, smoothstep, wrap
from stickstage.kinematics.solver.side_view import (
    BELLY,
    CHEST,
    CURL_PER_JOINT,
    FEET,
    FOREARMS,
    HANDS,
    HEAD,
    PELVIS,
    SEGMENTS,
    SHINS,
    THIGHS,
    UPPER_ARMS,
    limb_turns,
)
from stickstage.kinematics.solver.vectors import UP, Vec3, ahead_of, length, mix
from stickstage.services.ragdoll.poses import tuning
from stickstage.services.ragdoll.poses.linkage import Pose, Puppet, take_turns, turned
from stickstage.services.ragdoll.poses.patch import Patch, ground_at, keep_within
from stickstage.services.ragdoll.poses.records import MOST_KEYS, FootKey, HandKey, Hurt, Key, Recovery, Routine

LIMP_WRIST = math.radians(12)
ON_THE_BROW = math.radians(85)  # from the crown, forward: where the wrist is of a hand that holds the head


class ArmGoal(Record):
    wrist: Vec3
    planted: float
    clutches: float
    slope: float  # the angle of the ground under it


class LegGoal(Record):
    ankle: Vec3
    pitch: float


class Goal(Record):
    """A key on the ground, or a moment between two."""

    hip: Vec3
    lean: float
    curl: float
    nod: float
    arms: Pair[ArmGoal]
    legs: Pair[LegGoal]


class Staged(Record):
    """Room to work in."""

    patch: Patch
    keys: Annotated[Many[Goal], MOST_KEYS]
    now: Goal
    turns: Annotated[Many[float], SEGMENTS]


class Staging(NamedTuple):
    """`standing` is the pose on the stage that it is to end in."""

    puppet: Puppet
    routine: Routine
    recovery: Recovery
    standing: Controls
    staged: Staged


@compiled
def stage_keys(staging: Staging) -> None:
    """Once the patch is surveyed. The clip's sides are swapped if that puts the same foot ahead at its end."""
    routine, keys, feet, way = staging.routine, staging.staged.keys, staging.standing.feet, staging.puppet.way
    last = routine.keys[routine.key_count - 1]
    left_leads = way * (feet[0].ankle.x - feet[1].ankle.x) > 0
    swap = int(left_leads != (last.feet[0].place.x > last.feet[1].place.x))
    hip = staging.standing.hip
    to_standing = Vec3(way * hip.x, hip.y, 0.0) - _hip(staging, last)
    for index in range(routine.key_count):
        key, goal = routine.keys[index], keys[index]
        goal.hip = _hip(staging, key) + to_standing * smoothstep(2 * key.hip.y - 1)
        goal.lean, goal.curl, goal.nod = _lean(staging, key, goal.hip.x), key.curl, key.nod
        for side in range(2):
            _stage_hand(staging, key.hands[side ^ swap], goal, goal.arms[side])
            _stage_foot(staging, key.feet[side ^ swap], feet[side], goal.legs[side])


@compiled
def _x(staging: Staging, ahead: float, time: float, margin: float) -> float:
    """The clip moves along as it goes, from where the body lies to where there is room to stand."""
    routine, recovery, leg = staging.routine, staging.recovery, staging.puppet.build.leg
    last_origin = recovery.stands_at.x - routine.keys[routine.key_count - 1].hip.x * leg
    origin = lerp(recovery.origin, last_origin, smoothstep(time / (tuning.SLIDES_UNTIL * routine.duration)))
    return keep_within(staging.staged.patch, origin + ahead * leg, margin * leg)


@compiled
def _height(staging: Staging, x: float) -> float:
    return ground_at(staging.puppet, staging.staged.patch, x).y


@compiled
def _hip(staging: Staging, key: Key) -> Vec3:
    build, routine = staging.puppet.build, staging.routine
    time = routine.loop_start if routine.loop_start <= key.time <= routine.loop_end else key.time
    x = _x(staging, key.hip.x, time, tuning.HIP_MARGIN)
    return Vec3(x, _height(staging, x) + max(key.hip.y * build.leg + build.ankle_height, build.torso_radius), 0.0)


@compiled
def _lean(staging: Staging, key: Key, hip_x: float) -> float:
    """The nearer the trunk is to lying, the more it follows the slope."""
    across = math.copysign(staging.puppet.build.torso, key.lean)
    slope = (_height(staging, hip_x + across) - _height(staging, hip_x)) / across
    return key.lean - math.atan(slope) * math.sin(key.lean) ** 2


@compiled
def _stage_hand(staging: Staging, hand: HandKey, goal: Goal, arm: ArmGoal) -> None:
    build = staging.puppet.build
    arm.planted, arm.clutches, arm.slope = hand.planted, hand.clutches, 0.0
    if hand.planted:
        x = _x(staging, hand.place.x, hand.leaves_at, (build.hand + build.arm_radius) / build.leg)
        ground = ground_at(staging.puppet, staging.staged.patch, x)
        above = build.arm_radius * math.hypot(1.0, ground.slope) + hand.place.y * build.leg
        arm.wrist, arm.slope = Vec3(x, ground.y + above, 0.0), math.atan(ground.slope)
    else:
        arm.wrist = _neck(build, goal) + turned(hand.place.x, hand.place.y, goal.lean) * build.arm


@compiled
def _stage_foot(staging: Staging, foot: FootKey, home: Foot, leg: LegGoal) -> None:
    """It is set down flat, and then pitched over its heel or the tips of its toes."""
    build, way = staging.puppet.build, staging.puppet.way
    x = (
        _side_on(staging.puppet, home)
        if foot.is_home
        else _x(staging, foot.place.x, foot.leaves_at, tuning.FOOT_MARGIN)
    )
    ground = ground_at(staging.puppet, staging.staged.patch, x)
    pitch = math.atan(ground.slope)
    if foot.is_home:
        side_on = way * ahead_of(home.yaw).x
        flat, pitch = Vec3(x, home.ankle.y, 0.0), home.pitch * side_on + pitch * (1 - abs(side_on))
    else:
        behind = _height(staging, x - build.heel) + ground.slope * build.heel
        ahead = _height(staging, x + build.toe) - ground.slope * build.toe
        sole = max(ground.y, behind, ahead) + foot.place.y * build.leg
        flat = Vec3(x, sole, 0.0) + UP * (build.ankle_height / math.cos(pitch))
    pivot, leg.pitch = -build.heel if foot.pitch > 0 else build.toe, pitch + foot.pitch
    leg.ankle = flat + turned(pivot, -build.ankle_height, -pitch) - turned(pivot, -build.ankle_height, -leg.pitch)


@compiled
def _side_on(puppet: Puppet, foot: Foot) -> float:
    """The x of a standing foot's ankle, once it has drawn back from any riser that it would stub when side-on."""
    build, way, ankle = puppet.build, puppet.way, foot.ankle
    margin, y = tuning.CLEAR_OF_RISERS * build.leg, ankle.y - build.ankle_height / 2
    behind = way * wall(puppet.ground, ankle.x, y, -int(way)).x + build.heel + margin
    ahead = way * wall(puppet.ground, ankle.x, y, int(way)).x - build.toe - margin
    return clamp(way * ankle.x, behind, ahead)


@compiled
def pose_at(staging: Staging, time: float, pose: Pose) -> None:
    """Fills in `pose` from the staged keys."""
    puppet, goal, turns = staging.puppet, staging.staged.now, staging.staged.turns
    build = puppet.build
    _interpolate(staging.routine, staging.staged.keys, time, goal)
    bend = CURL_PER_JOINT * goal.curl
    turns[PELVIS], turns[BELLY], turns[CHEST] = goal.lean - bend, goal.lean, goal.lean + bend
    turns[HEAD] = goal.lean + goal.nod
    for side in range(2):
        to_ankle, folds = goal.legs[side].ankle - goal.hip, -build.knee_flags[side]
        span = clamp(length(to_ankle) / build.leg, tuning.LEG_SPANS[0], tuning.LEG_SPANS[1]) * build.leg
        thigh, shin = limb_turns(math.atan2(to_ankle.x, -to_ankle.y), span, build.thigh, build.leg, folds)
        ankle = puppet.linkage.links[FEET[side]]
        turns[THIGHS[side]], turns[SHINS[side]] = thigh, shin
        turns[FEET[side]] = shin + clamp(wrap(-goal.legs[side].pitch - shin, 0.0), ankle.least, ankle.most)
    for side in range(2):
        _pose_arm(staging, side)
    pose.hip = Offset(goal.hip.x, goal.hip.y)
    take_turns(puppet.linkage, turns, pose)


@compiled
def _pose_arm(staging: Staging, side: int) -> None:
    build, goal, turns = staging.puppet.build, staging.staged.now, staging.staged.turns
    arm, wrist = goal.arms[side], goal.arms[side].wrist
    if staging.recovery.hurt != Hurt.NOTHING:
        wrist = mix(wrist, _sore_spot(staging), arm.clutches)
    to_wrist = wrist - _neck(build, goal)
    # An arm that straightened all the way would snap its elbow.
    span = max(length(to_wrist) / build.arm, tuning.ARM_SPANS[0])
    span -= ramp(span - tuning.ARM_SPANS[1], 2 * (1 - tuning.ARM_SPANS[1]))
    swing = math.atan2(to_wrist.x, -to_wrist.y)
    upper, lower = limb_turns(swing, span * build.arm, build.upper_arm, build.arm, build.elbow_flags[side])
    lying = clamp(wrap(-QUARTER_TURN - arm.slope - lower, 0.0), -QUARTER_TURN, QUARTER_TURN)
    turns[UPPER_ARMS[side]], turns[FOREARMS[side]] = upper, lower
    turns[HANDS[side]] = lower + lerp(-LIMP_WRIST, lying, arm.planted)


@compiled
def _sore_spot(staging: Staging) -> Vec3:
    """Where the wrist is of the hand that clutches."""
    build, goal, hurt = staging.puppet.build, staging.staged.now, staging.recovery.hurt
    turns, girth = staging.staged.turns, build.torso_radius + build.arm_radius
    if hurt == Hurt.HEAD:
        middle = _neck(build, goal) + turned(0.0, build.head_centre, turns[HEAD])
        return middle + turned(0.0, build.head_radius + build.arm_radius, turns[HEAD] + ON_THE_BROW)
    if hurt == Hurt.KNEE:
        leading = 0 if turns[THIGHS[0]] < turns[THIGHS[1]] else 1
        return goal.hip + turned(build.knee_radius, build.hand / 2 - build.thigh, turns[THIGHS[leading]])
    return goal.hip + turned(girth if hurt == Hurt.BELLY else -girth, build.torso / 3, turns[PELVIS])


@compiled
def _neck(build: Build, goal: Goal) -> Vec3:
    chord = build.torso * (1 + 2 * math.cos(CURL_PER_JOINT * goal.curl)) / 3
    return goal.hip + turned(0.0, chord, goal.lean)


@compiled
def _interpolate(routine: Routine, keys: Many[Goal], time: float, goal: Goal) -> None:
    """Each number follows a curve that never overshoots a key, so what two keys hold stays exactly still."""
    index = 0
    while index < routine.key_count - 2 and routine.keys[index + 1].time <= time:
        index += 1
    span = routine.keys[index + 1].time - routine.keys[index].time
    share = clamp((time - routine.keys[index].time) / span, 0.0, 1.0)
    numbers, start, end = numbers_of(goal), numbers_of(keys[index]), numbers_of(keys[index + 1])
    for number in range(len(numbers)):
        leaving, arriving = _rate(routine, keys, index, number), _rate(routine, keys, index + 1, number)
        numbers[number] = hermite(start[number], leaving * span, end[number], arriving * span, share)


@compiled
def _rate(routine: Routine, keys: Many[Goal], index: int, number: int) -> float:
    """At which one of a key's numbers passes through it. All halt at the ends of the clip and of its loop."""
    time = routine.keys[index].time
    if index == 0 or index == routine.key_count - 1 or time == routine.loop_start or time == routine.loop_end:
        return 0.0
    value = numbers_of(keys[index])[number]
    before = (value - numbers_of(keys[index - 1])[number]) / (time - routine.keys[index - 1].time)
    after = (numbers_of(keys[index + 1])[number] - value) / (routine.keys[index + 1].time - time)
    return 2 * before * after / (before + after) if before * after > 0 else 0.0
