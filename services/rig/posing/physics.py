"""Blends each segment of a pose towards where physics has it, by that segment's weight."""

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.controls import Arm, Controls, Foot
from stickstage.kinematics.solver.scalars import lerp, smoothstep, wrap
from stickstage.kinematics.solver.side_view import (
    FOREARMS,
    HANDS,
    HEAD,
    PELVIS,
    SHINS,
    THIGHS,
    UPPER_ARMS,
    Physics,
    controls_of,
)
from stickstage.kinematics.solver.vectors import mix
from stickstage.services.rig.posing import blending
from stickstage.services.rig.posing.keys import Performer


@compiled
def follow_physics(actor: Performer, physics: Physics, z: float, limp: Controls) -> None:
    """The trunk and the yaw go with the pelvis, and a foot with its thigh and its shin.

    `z` is that of the plane of physics, and `limp` is room for a pose.
    """
    build, controls, weights, heaviest = actor.build, actor.controls, physics.weights, 0.0
    for segment in range(len(weights)):
        heaviest = max(heaviest, weights[segment])
    if heaviest == 0:
        return
    controls_of(build, physics.side_view, z, limp)
    blending.turn_nearest(limp, controls)
    _follow_trunk(controls, limp, weights[PELVIS], weights[HEAD])
    for side in range(2):
        upper, lower, hand = weights[UPPER_ARMS[side]], weights[FOREARMS[side]], weights[HANDS[side]]
        _follow_arm(controls.arms[side], limp.arms[side], upper, lower, hand)
        leg_weight = (weights[THIGHS[side]] + weights[SHINS[side]]) / 2
        _follow_foot(controls.feet[side], limp.feet[side], side, leg_weight, build.leg)


@compiled
def is_left_to_physics(physics: Physics) -> bool:
    """Whether it has the whole body, which it then keeps within its limits and out of the terrain itself."""
    return physics.is_down and physics.weights[PELVIS] == 1


@compiled
def _follow_trunk(controls: Controls, limp: Controls, torso: float, head: float) -> None:
    controls.hip, controls.yaw = mix(controls.hip, limp.hip, torso), lerp(controls.yaw, limp.yaw, torso)
    controls.lean = lerp(controls.lean, limp.lean, torso)
    controls.frontal *= 1 - torso
    controls.tilt *= 1 - torso
    controls.curl = lerp(controls.curl, limp.curl, torso)
    controls.stiffness = lerp(controls.stiffness, limp.stiffness, torso)
    controls.hip_tilt *= 1 - torso
    controls.side_curl *= 1 - torso
    controls.hip_turn *= 1 - torso
    controls.chest_turn *= 1 - torso
    controls.head_lean = lerp(controls.head_lean, limp.head_lean, head)
    controls.head_tilt *= 1 - head
    controls.head_turn *= 1 - head
    controls.face_tip *= 1 - head
    controls.mouth *= 1 - head
    controls.eyes_shut *= 1 - head
    controls.brows *= 1 - head
    controls.smile *= 1 - head


@compiled
def _follow_arm(arm: Arm, limp: Arm, upper: float, lower: float, hand: float) -> None:
    shoulder = lerp(arm.swing - arm.fold / 2, limp.swing - limp.fold / 2, upper)
    arm.fold = lerp(arm.fold, limp.fold, lower)
    arm.swing = wrap(shoulder + arm.fold / 2, 0.0)
    arm.plane *= 1 - upper
    arm.spread *= 1 - upper
    arm.swivel *= 1 - upper
    arm.shrug *= 1 - upper
    arm.hunch *= 1 - upper
    arm.wrist *= 1 - hand
    arm.roll, arm.flop = lerp(arm.roll, limp.roll, hand), lerp(arm.flop, limp.flop, hand)


@compiled
def _follow_foot(foot: Foot, limp: Foot, side: int, weight: float, leg: float) -> None:
    """As physics lets go of one who has got up, its feet step to their places one after the other."""
    stepped = smoothstep(blending.step_share(side, 1 - weight))
    lift = blending.step_lift(foot.ankle - limp.ankle, side, 1 - weight, leg)
    foot.ankle = mix(limp.ankle, foot.ankle, stepped) + lift
    foot.yaw, foot.pitch = lerp(limp.yaw, foot.yaw, stepped), lerp(limp.pitch, foot.pitch, stepped)
    foot.twist *= stepped
    foot.knee *= stepped
