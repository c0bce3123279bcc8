"""Lays a clip over all of a pose but its arms. Leans, and tilts of the head, add to those of other clips."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.build import Offset
from stickstage.kinematics.solver.controls import side_at, sideways_yaw
from stickstage.kinematics.solver.footing import hip_ceiling, hip_joint
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.scalars import TINY, clamp, lerp, sign, smoothstep
from stickstage.kinematics.solver.vectors import (
    UP,
    Vec3,
    ahead_of,
    at_height,
    dot,
    left_of,
    length,
    level,
    mix,
    unit,
)
from stickstage.kinematics.stance import STANDING_REACH
from stickstage.services.rig.posing.grounding import STEEPEST, ground_at, surface_at
from stickstage.services.rig.posing.keys import Frontal, Performance, Performer

FRONT_NOD = 0.35  # from the front, a head that nods also tilts by this share, or little would be seen of it
FACE_TURN = math.radians(80)

# Reaching for what is too low or too far: how far the hip goes back and down, in legs, and the lean, in stages.
STOOPS = ((0.0, 0.0, 0.0), (0.05, 0.02, 22.0), (0.16, 0.2, 45.0), (0.24, 0.45, 62.0), (0.26, 0.62, 80.0))
STOOP_SAMPLES = 24
HEAD_WITH_STOOP = 0.7
EASY_REACH = 0.96  # of an arm


@compiled
def pose_trunk(actor: Performer, performance: Performance, is_footloose: bool) -> None:
    """One who is not `footloose`, being seated or in the air, keeps its hip where it is for a clip without feet."""
    keys, controls = performance.keys, actor.controls
    controls.hip_turn += keys.hip_turn * outward(performance.swap)
    controls.chest_turn += keys.chest_turn * outward(performance.swap)
    controls.head_turn += keys.head_turn * outward(performance.swap)
    if keys.needs_legs:
        _pose_legs(actor, performance)
        # What breath and mood do to one who is upright would drive a lying head into the ground.
        upright = math.cos(keys.lean) ** 2
        controls.lean *= upright
        controls.curl *= upright
        controls.side_curl *= upright
        controls.head_lean *= upright
    elif keys.moves_hip and is_footloose:
        forward = ahead_of(forward_yaw(actor, performance))
        controls.hip += (forward * keys.hip.x + UP * (keys.hip.y - 1)) * actor.build.leg
        keep_feet_down(actor, 1.0)
    _lean(actor, performance)
    if not (keys.points or keys.needs_legs) and max(keys.arms[0].aimed, keys.arms[1].aimed) > 0:
        _stoop(actor, performance, is_footloose)
    controls.head_turn += FACE_TURN * keys.face_turn * side_at(controls.yaw)
    controls.face_tip += keys.face_tip
    controls.mouth += keys.mouth


@compiled
def forward_yaw(actor: Performer, performance: Performance) -> float:
    """The way that the clip's x points on the stage."""
    return sideways_yaw(actor.controls.yaw, _sidelong(actor, performance))


@compiled
def on_ground(actor: Performer, performance: Performance, place: Offset, beside: Vec3) -> Vec3:
    """From legs along and above the ground, to the stage. It is as far from the clip's line as `beside` is."""
    origin, yaw = Vec3(performance.origin.x, 0.0, actor.root.z), forward_yaw(actor, performance)
    point = origin + ahead_of(yaw) * (place.x * actor.build.leg) + left_of(yaw) * dot(beside - origin, left_of(yaw))
    return at_height(point, ground_at(actor, point.x) + place.y * actor.build.leg)


@compiled
def aim_of(actor: Performer, performance: Performance) -> Vec3:
    return Vec3(performance.aim.x, performance.aim.y, actor.root.z - performance.aim_depth)


@compiled
def _sidelong(actor: Performer, performance: Performance) -> float:
    """From 0 to 1: how far the clip plays to the body's left, and not ahead."""
    return actor.controls.frontal if performance.keys.frontal == Frontal.SAME else 0.0


@compiled
def _pose_legs(actor: Performer, performance: Performance) -> None:
    keys, controls, build = performance.keys, actor.controls, actor.build
    origin, ankle = Vec3(performance.origin.x, 0.0, actor.root.z), UP * build.ankle_height
    for side in range(2):
        if keys.feet[side ^ performance.swap].is_keyed:
            _pose_foot(actor, performance, side, origin)
    if keys.moves_hip:
        beside = origin + left_of(controls.yaw) * (keys.hip_aside * build.leg * outward(performance.swap))
        controls.hip = on_ground(actor, performance, keys.hip, beside) + ankle
    if keys.moves_hip and performance.has_seat:
        usual = on_ground(actor, performance, keys.lowest_hip, origin) + ankle
        descent = smoothstep((1 - keys.hip.y) / max(1 - keys.lowest_hip.y, TINY))
        controls.hip += (Vec3(performance.seat.x, performance.seat.y, usual.z) - usual) * descent
    if not performance.has_seat:
        keep_feet_down(actor, 1.0)


@compiled
def _pose_foot(actor: Performer, performance: Performance, side: int, origin: Vec3) -> None:
    keys, foot, build = performance.keys.feet[side ^ performance.swap], actor.controls.feet[side], actor.build
    beside = foot.ankle
    if performance.keys.frontal == Frontal.SOLID:
        beside = origin + left_of(actor.controls.yaw) * (outward(side) * (build.half_hips + keys.aside * build.leg))
        foot.yaw = actor.controls.yaw + outward(side) * keys.turn
    sole = on_ground(actor, performance, keys.place, beside)
    slope = clamp(surface_at(actor, sole.x).slope * ahead_of(foot.yaw).x, -STEEPEST, STEEPEST)
    foot.pitch = math.atan(slope) + keys.pitch
    foot.ankle = mix(sole + UP * (build.ankle_height * math.hypot(1.0, slope)), aim_of(actor, performance), keys.aimed)


@compiled
def keep_feet_down(actor: Performer, weight: float) -> None:
    """An upright body sinks until both legs reach their feet. One that lies stretched out only draws them in."""
    controls, build, ceiling = actor.controls, actor.build, math.inf
    for side in range(2):
        joint = hip_joint(build, controls.hip, controls.yaw + controls.hip_turn, side)
        ceiling = min(ceiling, hip_ceiling(joint, controls.feet[side].ankle, STANDING_REACH * build.leg))
    above_feet = (controls.hip.y - min(controls.feet[0].ankle.y, controls.feet[1].ankle.y)) / build.leg
    controls.hip -= UP * (
        clamp(controls.hip.y - ceiling, 0.0, build.leg / 4) * smoothstep(4 * above_feet - 2.2) * weight
    )


@compiled
def _lean(actor: Performer, performance: Performance) -> None:
    keys, controls, sidelong = performance.keys, actor.controls, _sidelong(actor, performance)
    slope = 0.0
    if keys.needs_legs:  # the nearer the torso is to lying, the more it follows the ground
        across = ahead_of(forward_yaw(actor, performance)).x * math.copysign(actor.build.torso, math.sin(keys.lean))
        rise = ground_at(actor, controls.hip.x + across) - ground_at(actor, controls.hip.x)
        slope = -sign(math.sin(keys.lean)) * math.atan(rise / actor.build.torso) * math.sin(keys.lean) ** 2
    controls.lean += (keys.lean + slope) * (1 - sidelong)
    controls.tilt += (keys.lean + slope) * sidelong + keys.tilt * outward(performance.swap)
    controls.head_lean += (keys.head_lean + slope) * (1 - sidelong)
    controls.head_tilt += (keys.head_lean + slope) * sidelong + keys.head_tilt * outward(performance.swap)
    if keys.frontal < Frontal.SAME:
        controls.head_tilt += FRONT_NOD * controls.frontal * (keys.head_lean - keys.lean)


@compiled
def _stoop(actor: Performer, performance: Performance, is_footloose: bool) -> None:
    """Bends towards the aim, only as far as brings it within reach."""
    controls, build, arms = actor.controls, actor.build, performance.keys.arms
    side = (0 if arms[0].aimed > arms[1].aimed else 1) ^ performance.swap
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
            stage += step * min(short / (short - shorter), 1.0)
        short = shorter
        if short <= 0:
            break

    shift, lean = _stooped(stage * max(arms[0].aimed, arms[1].aimed), towards)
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
