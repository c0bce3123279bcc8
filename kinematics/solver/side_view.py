"""A body as the ten bones of `kinematics.skeleton`, in the plane of physics, and the way back to controls."""

import math
from typing import Annotated

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many, Record
from stickstage.kinematics.skeleton import Bone
from stickstage.kinematics.solver.build import Build, Offset
from stickstage.kinematics.solver.controls import Arm, Controls, Foot, side_at
from stickstage.kinematics.solver.footing import hip_joint
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.scalars import QUARTER_TURN, TINY, arccos, clamp, wrap
from stickstage.kinematics.solver.solve import wrist_offset
from stickstage.kinematics.solver.vectors import Vec3, ahead_of, dot, left_of, length

TORSO, HEAD = int(Bone.TORSO), int(Bone.HEAD)
UPPER_ARMS = (int(Bone.LEFT_UPPER_ARM), int(Bone.RIGHT_UPPER_ARM))
THIGHS = (int(Bone.LEFT_UPPER_LEG), int(Bone.RIGHT_UPPER_LEG))  # a limb's lower bone comes next after its upper one


class SideView(Record):
    way: float  # 1 facing the screen's right, and -1 its left
    hip: Offset  # on the stage
    angles: Annotated[Many[float], len(Bone)]  # each bone's direction, anticlockwise from the x axis


class Physics(Record):
    """What the ragdoll hands the rig."""

    side_view: SideView
    weights: Annotated[Many[float], len(Bone)]  # from 0 to 1: how far each bone follows `side_view`
    is_down: bool  # from the hand-off until it stands again
    hand_offs: int  # counts the times that physics has taken over a pose


class Shown(Record):
    """The poses that the rig remembers for a fall."""

    latest: Controls
    footed: Controls  # when it was last upright on the ground, or else at its spawn. It gets up into this.
    is_down: bool  # these two are those of Physics, as last seen
    hand_offs: int


PHYSICS = Physics.column("physics")  # the ragdoll's
SHOWN = Shown.column("shown")  # the rig's


@compiled
def flatten(build: Build, controls: Controls, view: SideView) -> None:
    """Fills in `view` with the pose as if it were turned side-on about its hip, and its limbs swung into the plane."""
    way, ahead = side_at(controls.yaw), ahead_of(controls.yaw)
    view.way, view.hip = way, Offset(controls.hip.x, controls.hip.y)
    view.angles[TORSO] = QUARTER_TURN - way * controls.lean
    view.angles[HEAD] = QUARTER_TURN - way * controls.head_lean
    for side in range(2):
        wrist = wrist_offset(controls, side, build.arm)
        forwards = build.elbow_flags[side] * math.copysign(1.0, controls.arms[side].fold)
        _flatten_limb(view, UPPER_ARMS[side], wrist, ahead, build.upper_arm, build.arm, forwards)
        ankle = controls.feet[side].ankle - hip_joint(build, controls.hip, controls.yaw, side)
        _flatten_limb(view, THIGHS[side], ankle, ahead, build.thigh, build.leg, -build.knee_flags[side])


@compiled
def _flatten_limb(view: SideView, bone: int, end: Vec3, ahead: Vec3, upper: float, reach: float, folds: float) -> None:
    """`end` is from the limb's base. `folds` is 1 if the lower bone folds forwards, and -1 if backwards."""
    lower = reach - upper
    span, swing = clamp(length(end), abs(upper - lower) + TINY, reach), math.atan2(dot(end, ahead), -end.y)
    at_base = arccos((upper * upper + span * span - lower * lower) / (2 * upper * span))
    at_end = arccos((lower * lower + span * span - upper * upper) / (2 * lower * span))
    view.angles[bone] = view.way * (swing - folds * at_base) - QUARTER_TURN
    view.angles[bone + 1] = view.way * (swing + folds * at_end) - QUARTER_TURN


@compiled
def controls_of(build: Build, view: SideView, z: float, controls: Controls) -> None:
    """Fills in `controls` with the side-on pose that has these angles. Its feet are level, for the ankles to relax."""
    controls.hip, controls.yaw, controls.frontal = Vec3(view.hip.x, view.hip.y, z), view.way * QUARTER_TURN, 0.0
    controls.lean = wrap(view.way * (QUARTER_TURN - view.angles[TORSO]), 0.0)
    controls.head_lean = wrap(view.way * (QUARTER_TURN - view.angles[HEAD]), controls.lean)
    controls.tilt = controls.curl = controls.side_curl = controls.hip_turn = controls.chest_turn = 0.0
    controls.stiffness = controls.hip_tilt = controls.eyes_shut = controls.brows = controls.smile = 0.0
    controls.head_tilt = controls.head_turn = controls.face_tip = controls.mouth = 0.0
    for side in range(2):
        _arm_of(build, view, side, controls.arms[side])
        _foot_of(build, view, side, controls.hip, controls.feet[side])


@compiled
def _arm_of(build: Build, view: SideView, side: int, arm: Arm) -> None:
    bone = UPPER_ARMS[side]
    wrist = _limb_end(view, bone, build.upper_arm, build.arm)
    folds = view.way * wrap(view.angles[bone + 1] - view.angles[bone], 0.0) * build.elbow_flags[side]
    arm.swing = math.atan2(view.way * wrist.x, -wrist.y)
    arm.fold = math.copysign(2 * arccos(length(wrist) / build.arm), folds)
    arm.plane = arm.spread = arm.swivel = arm.wrist = arm.flop = arm.roll = arm.shrug = arm.hunch = 0.0


@compiled
def _foot_of(build: Build, view: SideView, side: int, hip: Vec3, foot: Foot) -> None:
    foot.yaw, foot.pitch, foot.twist, foot.knee = view.way * QUARTER_TURN, 0.0, 0.0, 0.0
    base = hip + left_of(foot.yaw) * (outward(side) * build.half_hips)
    foot.ankle = base + _limb_end(view, THIGHS[side], build.thigh, build.leg)


@compiled
def _limb_end(view: SideView, bone: int, upper: float, reach: float) -> Vec3:
    first, second, lower = view.angles[bone], view.angles[bone + 1], reach - upper
    return Vec3(
        upper * math.cos(first) + lower * math.cos(second), upper * math.sin(first) + lower * math.sin(second), 0.0
    )
