"""A body as rigid segments in the plane of physics, and the way from controls to those and back."""

import math
from enum import IntEnum
from typing import Annotated

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many, Pair, Record
from stickstage.kinematics.solver.build import Build, Offset
from stickstage.kinematics.solver.controls import Arm, Controls, Foot, side_at
from stickstage.kinematics.solver.footing import hip_joint
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.scalars import QUARTER_TURN, TINY, arccos, clamp, wrap
from stickstage.kinematics.solver.solve import spine_curl, wrist_offset
from stickstage.kinematics.solver.vectors import Vec3, ahead_of, dot, left_of, length


class Segment(IntEnum):
    """The spine is cut in thirds, however many bones it has. Toes go with their foot, and a neck with its head."""

    PELVIS = 0
    BELLY = 1
    CHEST = 2
    HEAD = 3
    LEFT_UPPER_ARM = 4
    LEFT_FOREARM = 5
    LEFT_HAND = 6
    RIGHT_UPPER_ARM = 7
    RIGHT_FOREARM = 8
    RIGHT_HAND = 9
    LEFT_THIGH = 10
    LEFT_SHIN = 11
    LEFT_FOOT = 12
    RIGHT_THIGH = 13
    RIGHT_SHIN = 14
    RIGHT_FOOT = 15


SEGMENTS = len(Segment)
PELVIS, BELLY, CHEST, HEAD = int(Segment.PELVIS), int(Segment.BELLY), int(Segment.CHEST), int(Segment.HEAD)
UPPER_ARMS = (int(Segment.LEFT_UPPER_ARM), int(Segment.RIGHT_UPPER_ARM))
FOREARMS = (int(Segment.LEFT_FOREARM), int(Segment.RIGHT_FOREARM))
HANDS = (int(Segment.LEFT_HAND), int(Segment.RIGHT_HAND))
THIGHS = (int(Segment.LEFT_THIGH), int(Segment.RIGHT_THIGH))
SHINS = (int(Segment.LEFT_SHIN), int(Segment.RIGHT_SHIN))
FEET = (int(Segment.LEFT_FOOT), int(Segment.RIGHT_FOOT))

CURL_PER_JOINT = 1 / 3  # the share of `Controls.curl` that is between one third of the spine and the next
PALM_BACK = -QUARTER_TURN  # the forearm's roll at which a wrist hinges in the plane, and a palm meets the ground


class SideView(Record):
    """A turn is from standing at rest. A positive one leans an upright segment forward and swings a hanging one back,
    as a skeleton's `bend` does.
    """

    way: float  # 1 facing the screen's right, and -1 its left
    hip: Offset  # on the stage
    turns: Annotated[Many[float], SEGMENTS]


class Physics(Record):
    """What the ragdoll hands the rig."""

    side_view: SideView
    entry: SideView  # the pose that physics last took over
    weights: Annotated[Many[float], SEGMENTS]  # from 0 to 1: how far each segment follows `side_view`
    is_down: bool  # from the hand-off until it stands again
    holds_on: bool  # its hands are on a ledge, or going for one
    hand_offs: int  # counts the times that physics has taken over a pose


class Shown(Record):
    """What the rig remembers for a fall."""

    latest: Controls
    snags: Pair[float]  # how far along x the terrain is holding each foot from where that has it
    has_footed: bool  # its row of FOOTED holds. Otherwise that pose is the latest.
    fell_at_z: float  # the plane in which it is down
    is_down: bool  # these two are those of Physics, as last seen
    hand_offs: int


PHYSICS = Physics.column("physics")  # the ragdoll's
SHOWN = Shown.column("shown")  # the rig's

FOOTED = Controls.column("footed")
"""The rig's: the pose of when an actor was last upright on the ground, or else at its spawn.

It gets up into this, so while it is down the hip, the yaw and the feet are those that locomotion has stood up for it.
"""


@compiled
def flatten(build: Build, controls: Controls, view: SideView) -> None:
    """Fills in `view` with the pose as if it were turned side-on about its hip, and its limbs swung into the plane."""
    ahead, turns, bend = ahead_of(controls.yaw), view.turns, CURL_PER_JOINT * spine_curl(build, controls)
    view.way, view.hip = side_at(controls.yaw), Offset(controls.hip.x, controls.hip.y)
    turns[PELVIS], turns[BELLY], turns[CHEST] = controls.lean - bend, controls.lean, controls.lean + bend
    turns[HEAD] = controls.head_lean
    for side in range(2):
        arm, wrist = controls.arms[side], wrist_offset(controls, side, build.arm)
        swing, forwards = math.atan2(dot(wrist, ahead), -wrist.y), build.elbow_flags[side] * math.copysign(1, arm.fold)
        upper_arm, forearm = limb_turns(swing, length(wrist), build.upper_arm, build.arm, forwards)
        turns[UPPER_ARMS[side]], turns[FOREARMS[side]] = upper_arm, forearm
        turns[HANDS[side]] = forearm - arm.wrist * math.cos(arm.roll) + arm.flop * math.sin(arm.roll)

        ankle = controls.feet[side].ankle - hip_joint(build, controls.hip, controls.yaw, side)
        swing = math.atan2(dot(ankle, ahead), -ankle.y)
        thigh, shin = limb_turns(swing, length(ankle), build.thigh, build.leg, -build.knee_flags[side])
        turns[THIGHS[side]], turns[SHINS[side]], turns[FEET[side]] = thigh, shin, -controls.feet[side].pitch


@compiled
def limb_turns(swing: float, span: float, upper: float, reach: float, folds: float) -> tuple[float, float]:
    """The turns of a limb's two bones, when its end is `span` from its base and `swing` forward of hanging.

    `folds` is 1 if the lower bone folds forwards, and -1 if backwards.
    """
    lower = reach - upper
    span = clamp(span, abs(upper - lower) + TINY, reach)
    at_base = arccos((upper * upper + span * span - lower * lower) / (2 * upper * span))
    at_end = arccos((lower * lower + span * span - upper * upper) / (2 * lower * span))
    return folds * at_base - swing, -folds * at_end - swing


@compiled
def controls_of(build: Build, view: SideView, z: float, controls: Controls) -> None:
    """Fills in `controls` with the side-on pose that has these turns."""
    turns = view.turns
    controls.hip, controls.yaw, controls.frontal = Vec3(view.hip.x, view.hip.y, z), view.way * QUARTER_TURN, 0.0
    controls.lean = wrap((turns[PELVIS] + turns[BELLY] + turns[CHEST]) / 3, 0.0)
    controls.curl, controls.stiffness = (turns[CHEST] - turns[PELVIS]) / (2 * CURL_PER_JOINT), 1.0
    controls.head_lean = wrap(turns[HEAD], controls.lean)
    controls.tilt = controls.side_curl = controls.hip_tilt = controls.hip_turn = controls.chest_turn = 0.0
    controls.head_tilt = controls.head_turn = controls.face_tip = controls.mouth = 0.0
    controls.eyes_shut = controls.brows = controls.smile = 0.0
    for side in range(2):
        _arm_of(build, view, side, controls.arms[side])
        _foot_of(build, view, side, controls.hip, controls.feet[side])


@compiled
def _arm_of(build: Build, view: SideView, side: int, arm: Arm) -> None:
    upper, lower = view.turns[UPPER_ARMS[side]], view.turns[FOREARMS[side]]
    wrist = _limb_end(upper, lower, build.upper_arm, build.arm)
    arm.swing = math.atan2(wrist.x, -wrist.y)
    arm.fold = math.copysign(2 * arccos(length(wrist) / build.arm), wrap(upper - lower, 0.0) * build.elbow_flags[side])
    arm.roll, arm.flop = PALM_BACK, wrap(lower - view.turns[HANDS[side]], 0.0)
    arm.plane = arm.spread = arm.swivel = arm.wrist = arm.shrug = arm.hunch = 0.0


@compiled
def _foot_of(build: Build, view: SideView, side: int, hip: Vec3, foot: Foot) -> None:
    foot.yaw, foot.pitch, foot.twist, foot.knee = view.way * QUARTER_TURN, wrap(-view.turns[FEET[side]], 0.0), 0.0, 0.0
    base = hip + left_of(foot.yaw) * (outward(side) * build.half_hips)
    ankle = _limb_end(view.turns[THIGHS[side]], view.turns[SHINS[side]], build.thigh, build.leg)
    foot.ankle = base + Vec3(view.way * ankle.x, ankle.y, 0.0)


@compiled
def _limb_end(first: float, second: float, upper: float, reach: float) -> Vec3:
    """From its base, with x ahead, for a limb whose bones have those turns."""
    lower = reach - upper
    ahead = -upper * math.sin(first) - lower * math.sin(second)
    return Vec3(ahead, -upper * math.cos(first) - lower * math.cos(second), 0.0)
