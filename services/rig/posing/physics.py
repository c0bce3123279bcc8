"""Blends each bone of a pose towards where physics has it, by that bone's weight."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.controls import Arm, Controls, Foot
from stickstage.kinematics.solver.feet import UPSIDE_DOWN
from stickstage.kinematics.solver.ground import distance_to_walls, floor
from stickstage.kinematics.solver.scalars import QUARTER_TURN, lerp, share_of, smoothstep, wrap
from stickstage.kinematics.solver.side_view import HEAD, THIGHS, TORSO, UPPER_ARMS, Physics, SideView, controls_of
from stickstage.kinematics.solver.solve import wrist_offset
from stickstage.kinematics.solver.vectors import Vec3, mix
from stickstage.services.rig.posing import blending
from stickstage.services.rig.posing.keys import Performer

LIMP_TWIST = math.radians(15)
ON_ITS_SIDE = math.radians(80)
CLEAR_OF_WALLS = 0.3  # of a leg, beyond its own length
OFF_THE_GROUND = (1.5, 4.0)  # in lengths of a foot: from where it follows the slope, to where it is level
TOES_DOWN = (0.55, 0.95)  # the sine of the shin's slant: from where a foot begins to fall over, to where it has


@compiled
def follow_physics(actor: Performer, physics: Physics, limp: Controls) -> None:
    """`limp` is room for a pose. The hip and the yaw go with the torso, and a foot with the mean of its leg's bones."""
    build, controls, weights, heaviest = actor.build, actor.controls, physics.weights, 0.0
    for bone in range(len(weights)):
        heaviest = max(heaviest, weights[bone])
    if heaviest == 0:
        return
    controls_of(build, physics.side_view, controls.hip.z, limp)
    lay_ends(actor, physics.side_view, limp)
    blending.turn_nearest(limp, controls)
    _follow_trunk(controls, limp, weights[TORSO], weights[HEAD])
    for side in range(2):
        _follow_arm(controls.arms[side], limp.arms[side], weights[UPPER_ARMS[side]], weights[UPPER_ARMS[side] + 1])
        leg_weight = (weights[THIGHS[side]] + weights[THIGHS[side] + 1]) / 2
        _follow_foot(controls.feet[side], limp.feet[side], side, leg_weight, build.leg)


@compiled
def lay_ends(actor: Performer, view: SideView, limp: Controls) -> None:
    """Physics has no hands or feet, so each is laid where it will not be in the terrain.

    One that has no room falls on its side. It then points into the picture, where nothing is in its way.
    """
    for side in range(2):
        _lay_foot(actor, limp.feet[side], view.way, view.way * (view.angles[THIGHS[side] + 1] + QUARTER_TURN))
        spine = Vec3(math.cos(view.angles[TORSO]), math.sin(view.angles[TORSO]), 0.0) * actor.build.torso
        wrist = limp.hip + spine + wrist_offset(limp, side, actor.build.arm)
        limp.arms[side].flop = ON_ITS_SIDE * (1 - _in_the_open(actor, wrist, actor.build.hand))


@compiled
def _lay_foot(actor: Performer, foot: Foot, way: float, shin: float) -> None:
    """`shin` is its angle forward from hanging. Under one who kneels or lies face down, a foot has no room either."""
    toe, x, y = actor.build.toe, foot.ankle.x, foot.ankle.y
    behind, ahead = floor(actor.ground, x - way * toe, y + 2 * toe), floor(actor.ground, x + way * toe, y + 2 * toe)
    nearness = 1 - smoothstep(share_of((y - min(behind, ahead)) / toe, OFF_THE_GROUND[0], OFF_THE_GROUND[1]))
    room = _in_the_open(actor, foot.ankle, toe)
    if nearness > 0:
        foot.pitch = math.atan2(ahead - behind, 2 * toe) * nearness * room
    toes_down = -math.sin(shin - foot.pitch)
    room *= 1 - nearness * smoothstep(share_of(toes_down, TOES_DOWN[0], TOES_DOWN[1]))
    foot.twist = lerp(ON_ITS_SIDE, LIMP_TWIST, room)
    # On its side it is square to the shin, or it would reach past the ankle. Upside down, it is square anyway.
    off_square = wrap(shin - foot.pitch, 0.0)
    foot.pitch += off_square * (1 - room) * (1 - smoothstep(share_of(abs(off_square), UPSIDE_DOWN, math.pi)))


@compiled
def _in_the_open(actor: Performer, joint: Vec3, reach: float) -> float:
    """From 0 to 1: how far what reaches so far beyond a joint is from any step or wall."""
    clear = distance_to_walls(actor.ground, joint.x, joint.y) - reach
    return smoothstep(clear / (CLEAR_OF_WALLS * actor.build.leg))


@compiled
def _follow_trunk(controls: Controls, limp: Controls, torso: float, head: float) -> None:
    controls.hip, controls.yaw = mix(controls.hip, limp.hip, torso), lerp(controls.yaw, limp.yaw, torso)
    controls.lean = lerp(controls.lean, limp.lean, torso)
    controls.frontal *= 1 - torso
    controls.tilt *= 1 - torso
    controls.curl *= 1 - torso
    controls.stiffness *= 1 - torso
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
def _follow_arm(arm: Arm, limp: Arm, upper: float, lower: float) -> None:
    shoulder = lerp(arm.swing - arm.fold / 2, limp.swing - limp.fold / 2, upper)
    arm.fold = lerp(arm.fold, limp.fold, lower)
    arm.swing = wrap(shoulder + arm.fold / 2, 0.0)
    arm.plane *= 1 - upper
    arm.spread *= 1 - upper
    arm.swivel *= 1 - upper
    arm.shrug *= 1 - upper
    arm.hunch *= 1 - upper
    arm.roll *= 1 - lower
    arm.wrist, arm.flop = arm.wrist * (1 - lower), limp.flop * lower


@compiled
def _follow_foot(foot: Foot, limp: Foot, side: int, weight: float, leg: float) -> None:
    """As physics lets go of one who has got up, its feet step to their places one after the other."""
    stepped = smoothstep(blending.step_share(side, 1 - weight))
    lift = blending.step_lift(foot.ankle - limp.ankle, side, 1 - weight, leg)
    foot.ankle = mix(limp.ankle, foot.ankle, stepped) + lift
    foot.yaw, foot.pitch = lerp(limp.yaw, foot.yaw, stepped), lerp(limp.pitch, foot.pitch, stepped)
    foot.twist = limp.twist * (1 - stepped**4) + foot.twist * stepped
    foot.knee *= stepped
