"""Lays a clip over all of a pose but its arms. Its angles add to those of the gait and of other clips."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.controls import Controls, side_at, sideways_yaw
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.rotations import about_x, about_y, about_z, angle_about_y, rotate
from stickstage.kinematics.solver.scalars import clamp, lerp, sign, wrap
from stickstage.kinematics.solver.solve import upright
from stickstage.kinematics.solver.vectors import UP, Vec3, ahead_of, cross, dot, left_of, length, level, unit
from stickstage.services.rig.posing.grounding import ramped_ground_at
from stickstage.services.rig.posing.keys import BY_GROUND, BY_TARGET, Frontal, HeadKeys, Keys, Performance, Performer
from stickstage.services.rig.posing.legs import keep_feet_down, pose_legs
from stickstage.services.rig.posing.placing import aim_of, forward_yaw, on_ground, on_side, sidelong

FRONT_NOD = 0.35  # from the front, a head that nods also tilts by this share, or little would be seen of it
FACE_TURN = math.radians(80)

# Reaching for what is too low or too far: how far the hip goes back and down, in legs, and the lean, in stages.
STOOPS = ((0.0, 0.0, 0.0), (0.05, 0.02, 22.0), (0.16, 0.2, 45.0), (0.24, 0.45, 62.0), (0.26, 0.62, 80.0))
STOOP_SAMPLES = 24
HEAD_WITH_STOOP = 0.7
EASY_REACH = 0.96  # of an arm
WORTH_STOOPING = 0.006  # of an arm: a sample that brings the hand less near than this counts only in part

# Leaning onto a hand that is on the ground.
STRAIGHT_ARM = 0.99  # of its length
MOST_EXTRA_LEAN = math.radians(35)
LEANING_PASSES = 3
LEANING_DAMPING = 0.1


@compiled
def pose_trunk(actor: Performer, performance: Performance, is_footloose: bool) -> None:
    """One who is not `footloose`, being seated or in the air, keeps its hip where it is for a clip without feet."""
    keys, controls, left = performance.keys, actor.controls, outward(performance.swap)
    if not performance.has_left:
        performance.origin, performance.heading = Vec3(performance.origin.x, 0.0, actor.root.z), controls.yaw
    controls.yaw = performance.heading + keys.yaw * left
    if keys.is_fitted:  # or a mood, a look or the last of a run would draw its hands off their holds
        controls.lean = controls.tilt = controls.curl = controls.side_curl = 0.0
        controls.hip_tilt = controls.hip_turn = controls.chest_turn = 0.0
    elif keys.needs_legs:
        # What breath and mood do to one who is upright would drive a lying head into the ground.
        erect = (math.cos(keys.lean) * math.cos(keys.tilt)) ** 2
        controls.lean *= erect
        controls.curl *= erect
        controls.side_curl *= erect
        controls.head_lean *= erect
    _bend_spine(controls, performance)
    if keys.needs_legs:
        pose_legs(actor, performance)
    elif keys.moves_hip and is_footloose:
        shift = Vec3(keys.hip.x * left, keys.hip.y - 1, keys.hip.z)
        controls.hip += rotate(about_y(forward_yaw(actor, performance)), shift) * actor.build.leg
        keep_feet_down(actor, 1.0)
    _lean(actor, performance)
    if keys.frontal == Frontal.WHOLE_BODY and not keys.is_fitted:
        for side in range(2):
            _lean_onto_hand(actor, performance, side)
    if not (keys.points or keys.needs_legs) and max(_aimed(keys, 0), _aimed(keys, 1)) > 0:
        _stoop(actor, performance, is_footloose)
    controls.head_turn += FACE_TURN * keys.face_turn * side_at(controls.yaw)
    controls.face_tip += keys.face_tip
    controls.mouth += keys.mouth
    controls.eyes_shut += keys.eyes_shut
    controls.brows += keys.brows
    controls.smile += keys.smile


@compiled
def _aimed(keys: Keys, side: int) -> float:
    return keys.arms[side].anchors[BY_TARGET].weight


@compiled
def _bend_spine(controls: Controls, performance: Performance) -> None:
    keys, left = performance.keys, outward(performance.swap)
    controls.curl += keys.curl
    controls.stiffness = max(controls.stiffness, keys.stiffness)
    controls.side_curl += keys.bend * left
    controls.hip_tilt += keys.hip_tilt * left
    controls.hip_turn += keys.hip_turn * left
    controls.chest_turn += keys.chest_turn * left
    for side in range(2):
        controls.arms[side].shrug += keys.shrugs[side ^ performance.swap]
        controls.arms[side].hunch += keys.hunches[side ^ performance.swap]


@compiled
def _lean(actor: Performer, performance: Performance) -> None:
    keys, controls, left = performance.keys, actor.controls, outward(performance.swap)
    aside, slope = sidelong(actor, performance), 0.0
    if keys.needs_legs and not keys.is_fitted:  # the nearer the torso is to lying, the more it follows the ground
        way = ahead_of(sideways_yaw(controls.yaw, aside))
        across = way.x * math.copysign(actor.build.torso, math.sin(keys.lean))
        rise = ramped_ground_at(actor, controls.hip.x + across) - ramped_ground_at(actor, controls.hip.x)
        slope = -sign(math.sin(keys.lean)) * math.atan(rise / actor.build.torso) * math.sin(keys.lean) ** 2
    head_lean, head_tilt, head_turn = _head_angles(keys.head)
    controls.lean += (keys.lean + slope) * (1 - abs(aside))
    controls.tilt += (keys.lean + slope) * aside + keys.tilt * left
    controls.head_lean += (head_lean + slope) * (1 - abs(aside))
    controls.head_tilt += (head_lean + slope) * aside + head_tilt * left
    controls.head_turn += head_turn * left
    if keys.frontal < Frontal.SAME:
        controls.head_tilt += FRONT_NOD * controls.frontal * (head_lean - keys.lean) * left


@compiled
def _head_angles(head: HeadKeys) -> tuple[float, float, float]:
    """The lean, tilt and turn from upright that Controls take, as near as can be to those that carry the head."""
    if head.nod == 0 and head.cock == 0:
        return head.lean, head.tilt, head.turn + head.look
    # Without the lean, which turns about the same axis as the one that is sought, and so only adds to it.
    rotation = about_z(-head.tilt) * about_y(head.turn + head.look) * about_x(head.nod) * about_z(-head.cock)
    crown, way_up = rotate(rotation, UP), math.copysign(1.0, math.cos(head.tilt))
    lean = math.atan2(crown.z * way_up, crown.y * way_up)
    tilt = wrap(math.atan2(crown.x, way_up * math.hypot(crown.y, crown.z)), head.tilt)
    turn = wrap(angle_about_y(about_z(tilt) * about_x(-lean) * rotation), head.turn + head.look)
    return head.lean + lean, tilt, turn


@compiled
def _lean_onto_hand(actor: Performer, performance: Performance, side: int) -> None:
    """Leans until a hand can reach its place on the ground, as one with shorter arms than the clip's author must."""
    controls, build = actor.controls, actor.build
    anchor = performance.keys.arms[side ^ performance.swap].anchors[BY_GROUND]
    if anchor.weight <= 0:
        return
    spot, more = on_ground(actor, performance, on_side(anchor.place, side)) + UP * build.arm_radius, 0.0
    for _ in range(LEANING_PASSES):
        torso = upright(about_y(controls.yaw), controls.lean + more, controls.tilt, controls.chest_turn)
        shoulder = rotate(torso, Vec3(outward(side) * build.half_shoulders, build.torso, 0.0))
        to_spot = spot - controls.hip - shoulder
        # How much nearer each radian of lean brings it, in torsos. The step is damped where that is little.
        nearing = dot(unit(to_spot, UP), cross(left_of(controls.yaw), shoulder)) / build.torso
        short = max(length(to_spot) - STRAIGHT_ARM * build.arm, 0.0) / build.torso
        more += short * nearing / (nearing * nearing + LEANING_DAMPING)
    more = clamp(more, -MOST_EXTRA_LEAN, MOST_EXTRA_LEAN) * anchor.weight
    controls.lean += more
    controls.head_lean += HEAD_WITH_STOOP * more


@compiled
def _stoop(actor: Performer, performance: Performance, is_footloose: bool) -> None:
    """Bends towards the aim, only as far as brings it within reach."""
    controls, build, keys = actor.controls, actor.build, performance.keys
    side = (0 if _aimed(keys, 0) > _aimed(keys, 1) else 1) ^ performance.swap
    aim = aim_of(actor, performance)
    towards = unit(level(aim - controls.hip), ahead_of(controls.yaw))
    aim -= left_of(controls.yaw) * (outward(side) * build.half_shoulders)
    leg, leaning = build.leg if is_footloose else 0.0, controls.lean * dot(towards, ahead_of(controls.yaw))

    # Each step counts for as long as the hand is still short, and is still coming nearer.
    stage, short, step = 0.0, 0.0, (len(STOOPS) - 1) / STOOP_SAMPLES
    for sample in range(STOOP_SAMPLES + 1):
        shift, lean = _stooped(sample * step, towards)
        spine = UP * math.cos(leaning + lean) + towards * math.sin(leaning + lean)
        shorter = length(aim - controls.hip - shift * leg - spine * build.torso) - EASY_REACH * build.arm
        if sample and shorter < short:
            gain = short - shorter
            stage += step * min(short / gain, gain / (WORTH_STOOPING * build.arm), 1.0)
        short = shorter
        if short <= 0:
            break

    shift, lean = _stooped(stage * max(_aimed(keys, 0), _aimed(keys, 1)), towards)
    forward, leftward = lean * dot(towards, ahead_of(controls.yaw)), lean * dot(towards, left_of(controls.yaw))
    controls.hip += shift * leg
    controls.lean += forward
    controls.tilt += leftward
    controls.head_lean += HEAD_WITH_STOOP * forward
    controls.head_tilt += HEAD_WITH_STOOP * leftward


@compiled
def _stooped(stage: float, towards: Vec3) -> tuple[Vec3, float]:
    """The hip's shift in legs, and the lean, at a place among the STOOPS."""
    index = min(int(stage), len(STOOPS) - 2)
    before, after, share = STOOPS[index], STOOPS[index + 1], stage - index
    shift = towards * -lerp(before[0], after[0], share) - UP * lerp(before[1], after[1], share)
    return shift, math.radians(lerp(before[2], after[2], share))
