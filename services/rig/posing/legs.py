"""Puts the hip, the feet and the knees where a clip that needs the legs has them."""

import math

from stickstage.kinematics.clips import USUAL_ANKLE, USUAL_BALL, USUAL_HEEL, USUAL_STANCE
from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.feet import roll_shift
from stickstage.kinematics.solver.footing import hip_ceiling, hip_joint
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.rotations import about_y, inverse, rotate
from stickstage.kinematics.solver.scalars import TINY, clamp, lerp, ramp, share_of, smoothstep
from stickstage.kinematics.solver.solve import leg_line, to_left_hip
from stickstage.kinematics.solver.vectors import UP, Vec3, ahead_of, at_height, left_of, length, level, mix, unit
from stickstage.kinematics.stance import STANDING_REACH
from stickstage.services.rig.posing.grounding import STEEPEST, surface_at
from stickstage.services.rig.posing.keys import Frontal, Performance, Performer
from stickstage.services.rig.posing.placing import abreast_of, aim_of, on_ground, on_side

WELL_OFF_THE_GROUND = 0.25  # of a leg
UPRIGHT_HIP = (0.55, 0.8)  # in legs above the feet: from where a body no longer lies, to where it stands
MOST_SINKING = 0.04  # of a leg
SOFT_REACH = (0.97, 0.1)  # in legs: how far a foot goes under a low hip, and from how far short it slows


@compiled
def pose_legs(actor: Performer, performance: Performance) -> None:
    keys, controls, ankle = performance.keys, actor.controls, UP * actor.build.ankle_height
    for side in range(2):
        foot = controls.feet[side]
        if keys.feet[side ^ performance.swap].is_keyed:
            _pose_foot(actor, performance, side)
        elif keys.yaw != 0:
            spin = controls.yaw - performance.heading
            foot.ankle = performance.origin + rotate(about_y(spin), foot.ankle - performance.origin)
            foot.yaw += spin
    if keys.moves_hip:
        controls.hip = on_ground(actor, performance, on_side(keys.hip, performance.swap), can_be_planted=False) + ankle
    if keys.moves_hip and performance.has_seat:
        usual = on_ground(actor, performance, on_side(keys.lowest_hip, performance.swap)) + ankle
        descent = smoothstep((1 - keys.hip.y) / max(1 - keys.lowest_hip.y, TINY))
        controls.hip += (Vec3(performance.seat.x, performance.seat.y, usual.z) - usual) * descent
    if not (performance.has_seat or keys.is_fitted):
        keep_feet_down(actor, 1.0)


@compiled
def _pose_foot(actor: Performer, performance: Performance, side: int) -> None:
    keys, foot, build = performance.keys.feet[side ^ performance.swap], actor.controls.feet[side], actor.build
    if performance.keys.frontal == Frontal.WHOLE_BODY:
        place = _turn_and_place(actor, performance, side)
    else:
        place = abreast_of(actor, performance, keys.place, foot.ankle)
    sole = on_ground(actor, performance, place)
    slope = clamp(surface_at(actor, sole.x).slope * ahead_of(foot.yaw).x, -STEEPEST, STEEPEST)
    slope = 0.0 if performance.keys.is_fitted else slope
    ankle = sole + UP * (build.ankle_height * math.hypot(1.0, slope))
    own_roll, usual_roll = roll_shift(build, foot.yaw, math.atan(slope), keys.pitch), _usual_roll(foot.yaw, keys.pitch)
    ankle += mix(own_roll, usual_roll * build.leg, smoothstep(place.y / WELL_OFF_THE_GROUND)) * keys.rolls
    foot.ankle, foot.pitch = mix(ankle, aim_of(actor, performance), keys.aimed), math.atan(slope) + keys.pitch
    foot.twist, foot.knee = keys.twist, keys.knee


@compiled
def _usual_roll(yaw: float, pitch: float) -> Vec3:
    """`roll_shift` from level for a foot of the usual size, in legs. With it a raised leg is alike on every figure."""
    pivot, sine, rest = -USUAL_HEEL if pitch > 0 else USUAL_BALL, math.sin(pitch), 1 - math.cos(pitch)
    return ahead_of(yaw) * (pivot * rest - USUAL_ANKLE * sine) - UP * (pivot * sine + USUAL_ANKLE * rest)


@compiled
def _turn_and_place(actor: Performer, performance: Performance, side: int) -> Vec3:
    """Turns a foot as a version 2 clip says, and returns its place for `on_ground`. Wider hips stand wider."""
    keys, build, out = performance.keys.feet[side ^ performance.swap], actor.build, outward(side)
    spin, hip = actor.controls.yaw - performance.heading, level(on_side(performance.keys.hip, performance.swap))
    heading = lerp(out * keys.heading, spin + out * keys.turn, keys.carried)
    actor.controls.feet[side].yaw = performance.heading + heading
    carried = hip + rotate(about_y(spin), on_side(keys.carried_place, side))
    wider = left_of(heading) * (out * (build.half_hips / build.leg - USUAL_STANCE))
    place = mix(on_side(keys.place, side), carried, keys.carried) + wider
    return place if performance.keys.is_fitted else at_height(place, max(place.y, -build.ankle_height / build.leg))


@compiled
def aim_knees(actor: Performer, performance: Performance) -> None:
    """Once the trunk is solved, turns each knee that the clip gives a direction."""
    for side in range(2):
        keys, foot = performance.keys.feet[side ^ performance.swap], actor.controls.feet[side]
        if keys.knee_aimed > 0:
            line = leg_line(about_y(foot.yaw), foot.ankle - actor.body.positions[actor.body.rigging.legs[side].hip])
            way = rotate(inverse(line) * about_y(actor.controls.yaw), on_side(keys.knee_way, side))
            foot.knee = lerp(foot.knee, math.atan2(outward(side) * way.x, way.z), keys.knee_aimed)


@compiled
def keep_feet_down(actor: Performer, weight: float) -> None:
    """An upright body sinks until both legs reach their feet. One that lies stretched out only draws them in."""
    controls, build, ceiling = actor.controls, actor.build, math.inf
    pelvis_tilt = controls.hip_tilt - controls.side_curl / 2
    for side in range(2):
        joint = hip_joint(build, controls.hip, controls.yaw + controls.hip_turn, side)
        dropped = outward(side) * build.half_hips * math.sin(pelvis_tilt)
        ceiling = min(ceiling, hip_ceiling(joint, controls.feet[side].ankle, STANDING_REACH * build.leg) + dropped)
    sinking = clamp(controls.hip.y - ceiling, 0.0, build.leg / 4)
    controls.hip -= UP * (sinking * _on_its_feet(actor) * weight)


@compiled
def reach_the_feet(actor: Performer) -> None:
    """Lowers the hip by the little that a gesture's leans and twists have drawn a straight leg off its foot."""
    controls, build, sinking = actor.controls, actor.build, 0.0
    to_left = to_left_hip(build, controls)
    for side in range(2):
        joint = controls.hip + to_left * outward(side)
        sinking = max(sinking, joint.y - hip_ceiling(joint, controls.feet[side].ankle, build.leg))
    controls.hip -= UP * (min(sinking, MOST_SINKING * build.leg) * _on_its_feet(actor))


@compiled
def soften_knees(actor: Performer, weight: float) -> None:
    """Draws in a foot that a blend leaves out of reach, so that its knee does not snap straight."""
    controls, build = actor.controls, actor.build
    standing = _on_its_feet(actor)
    reach, softness = lerp(SOFT_REACH[0], 1.0, standing), lerp(SOFT_REACH[1], TINY, standing)
    for side in range(2):
        foot = controls.feet[side]
        to_hip = hip_joint(build, controls.hip, controls.yaw + controls.hip_turn, side) - foot.ankle
        too_far = ramp(length(to_hip) - reach * build.leg, softness * build.leg)
        foot.ankle += unit(to_hip, UP) * (too_far * weight)


@compiled
def _on_its_feet(actor: Performer) -> float:
    """From 0 for a body that lies or crouches, to 1 for one that stands."""
    hip, feet = actor.controls.hip, actor.controls.feet
    above_feet = (hip.y - min(feet[0].ankle.y, feet[1].ankle.y)) / actor.build.leg
    return smoothstep(share_of(above_feet, UPRIGHT_HIP[0], UPRIGHT_HIP[1]))
