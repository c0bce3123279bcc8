"""Reversing at a run. The feet slide to a halt with one leg braced, while the body leans back and pivots over them."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.controls import frontal_at
from stickstage.kinematics.solver.footing import Foothold, hip_joint, set_foot
from stickstage.kinematics.solver.ground import surface
from stickstage.kinematics.solver.rigging import LEFT, RIGHT
from stickstage.kinematics.solver.scalars import lerp, share_of, smoothstep
from stickstage.kinematics.solver.vectors import UP, Vec3, ahead_of, at_height, length, level, mix
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import footwork, moves
from stickstage.services.locomotion.running import swings, tuning
from stickstage.services.locomotion.state import Activity, Walker

GROUND_SAMPLES = 24


@compiled
def skid(walker: Walker, angle: float) -> bool:
    """Plans a skid that turns by `angle`. Returns False, with nothing planned, if it is too slow or has no room."""
    gait, move, leg = walker.gait, walker.gait.move, walker.build.leg
    speed = length(level(gait.velocity))
    ticks = moves.whole_ticks(max(speed / tuning.SKID_M_S2, tuning.SHORTEST_SKID_S * walker.tempo))
    stop = gait.hip + level(gait.velocity) * (ticks / TICK_RATE / 2)
    if speed < tuning.SLOWEST_SKID_M_S * walker.tempo or not _is_even(walker, stop + ahead_of(gait.yaw) * leg):
        return False

    move.ticks, move.yaw_to, move.frontal_to = ticks, gait.yaw + angle, frontal_at(gait.yaw + angle)
    move.hip_to = at_height(stop, _ground_at(walker, stop.x) + walker.build.ankle_height + tuning.SKID_HIP * leg)
    for side in range(2):
        swings.carry_on(walker, side)
    # The leg on the outside of the turn braces, and will take the first step back.
    move.activity, gait.lead, gait.pace = Activity.SKID, LEFT if angle > 0 else RIGHT, 0.0
    return True


@compiled
def follow(walker: Walker) -> None:
    """Puts an actor where its skid has it at the present tick."""
    gait, move, done = walker.gait, walker.gait.move, moves.share_done(walker.gait.move)
    seconds, bracing_s = move.tick / TICK_RATE, tuning.BRACES_IN_S * walker.tempo
    braced, turned = smoothstep(seconds / bracing_s), share_turned(done)
    hip = moves.hip_path(move, done)
    first = move.hip_from.y - _ground_at(walker, move.hip_from.x)
    last = move.hip_to.y - _ground_at(walker, move.hip_to.x)
    height = lerp(first, last, braced) + swings.coast(min(move.velocity_from.y, 0.0), seconds, bracing_s)
    hip = at_height(hip, _ground_at(walker, hip.x) + height)
    gait.yaw, gait.frontal = lerp(move.yaw_from, move.yaw_to, turned), lerp(move.frontal_from, move.frontal_to, turned)
    for side in range(2):
        rolls = tuning.SQUATTING_ROLL if side == gait.lead else tuning.BRACED_ROLL
        roll = lerp(rolls[0], rolls[1], turned)
        footwork.put(
            gait.feet[side], _sliding(walker, side, hip, braced), lerp(move.feet[side].roll_from, roll, braced)
        )
    moves.put_hip(gait, hip)


@compiled
def share_turned(done: float) -> float:
    """Of the pivot, at that share of the skid."""
    return smoothstep(share_of(done, tuning.PIVOTS_FROM, 1.0))


@compiled
def _sliding(walker: Walker, side: int, hip: Vec3, braced: float) -> Foothold:
    """A foot that has gone the share `braced` of the way from its stride to its place on the ground beside the hip."""
    gait, move, build, plan = walker.gait, walker.gait.move, walker.build, walker.gait.move.feet[side]
    seconds, coasting_s = move.tick / TICK_RATE, tuning.BRACES_IN_S * walker.tempo / 2
    beyond = (tuning.SQUATTING_FOOT if side == gait.lead else tuning.BRACED_FOOT) * build.leg
    place = hip_joint(build, hip, gait.yaw, side) + ahead_of(move.yaw_from) * beyond
    lagging = level(plan.tangent * (1 / moves.seconds_of(move)) - move.velocity_from)
    spot = mix(hip + plan.start.ankle - move.hip_from, place, braced) + lagging * swings.coast(1.0, seconds, coasting_s)
    yaw = gait.yaw + (plan.start.yaw - move.yaw_from)
    hold = set_foot(walker.ground, build, at_height(spot, _ground_at(walker, spot.x)), yaw).hold

    first = set_foot(
        walker.ground, build, at_height(plan.start.ankle, _ground_at(walker, plan.start.ankle.x)), yaw
    ).hold
    aloft = max(plan.start.ankle.y - first.ankle.y, 0.0) * (1 - braced)
    return Foothold(hold.ankle + UP * aloft, yaw, lerp(plan.start.pitch, hold.pitch, braced))


@compiled
def _ground_at(walker: Walker, x: float) -> float:
    return surface(walker.ground, x, walker.gait.move.hip_from.y).y


@compiled
def _is_even(walker: Walker, end: Vec3) -> bool:
    """Whether the ground is straight, and not steep, from a leg behind the hip as far as `end`."""
    start = walker.gait.hip - ahead_of(walker.gait.yaw) * walker.build.leg
    first, last = _ground_at(walker, start.x), _ground_at(walker, end.x)
    if not abs(last - first) <= math.tan(tuning.STEEPEST_SKID) * length(level(end - start)):
        return False
    for index in range(1, GROUND_SAMPLES):
        share = index / GROUND_SAMPLES
        bump = _ground_at(walker, lerp(start.x, end.x, share)) - lerp(first, last, share)
        if abs(bump) > tuning.SKID_UNEVENNESS * walker.build.leg:
            return False
    return True
