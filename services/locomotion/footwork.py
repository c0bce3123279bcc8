"""What one foot does through a move: it stands, pivots or swings, and rolls from heel to toe meanwhile."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.solver.feet import sole_offset
from stickstage.kinematics.solver.footing import Foothold
from stickstage.kinematics.solver.scalars import arch, clamp, hermite, lerp, share_of, smoothstep
from stickstage.kinematics.solver.vectors import UP, ZERO, Vec3, at_height, length, mix
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import tuning
from stickstage.services.locomotion.state import Activity, FootMove, FootState, Move, Walker

LEAST_ALONG_X = 0.05  # a foot that points into the depth at both ends of its turn tells nothing of the slope


@compiled
def put(foot: FootState, hold: Foothold, roll: float) -> None:
    foot.velocity, foot.roll_rate = (hold.ankle - foot.hold.ankle) * float(TICK_RATE), (roll - foot.roll) * TICK_RATE
    foot.hold, foot.roll = hold, roll


@compiled
def hold_at(walker: Walker, side: int, done: float) -> Foothold:
    move, plan = walker.gait.move, walker.gait.move.feet[side]
    if plan.swings:
        swung = share_swung(move, done)
        return turned(plan, swing_path(plan, swung, walker.build.leg) + UP * lift_at(plan, swung), swung)
    return pivoted(walker.build, plan, share_pivoted(move, side, done))


@compiled
def share_swung(move: Move, done: float) -> float:
    """A skipper's foot hurries, so that its knee is up by the top of the hop."""
    swung = share_of(done, move.lift_off, 1.0)
    return swung + tuning.HOP_HURRY * swung * (1 - swung) if move.hop else swung


@compiled
def share_pivoted(move: Move, side: int, done: float) -> float:
    """A foot has finished turning on its heel by the time that the heel rises."""
    return min(done / (tuning.HEEL_RISES_AT if move.feet[side].roll_to else 1.0), 1.0)


@compiled
def turned(plan: FootMove, ankle: Vec3, share: float) -> Foothold:
    """A foot at `ankle`, so far on the way from its first yaw and pitch to its last."""
    eased = smoothstep(share)
    return Foothold(ankle, lerp(plan.start.yaw, plan.end.yaw, eased), lerp(plan.start.pitch, plan.end.pitch, eased))


@compiled
def pivoted(build: Build, plan: FootMove, share: float) -> Foothold:
    """A foot that stays down, so far through its turn. That is on its ball or its heel, whichever ends as it began."""
    if plan.end.yaw == plan.start.yaw:
        return plan.start
    on_ball = _travel(build, plan, build.ball) < _travel(build, plan, -build.heel)
    return pivoted_on(build, plan, build.ball if on_ball else -build.heel, share)


@compiled
def pivoted_on(build: Build, plan: FootMove, pivot: float, share: float) -> Foothold:
    """Likewise, on the point of its sole that is `pivot` ahead of the ankle."""
    start, now = plan.start, turned(plan, ZERO, share)
    now = Foothold(now.ankle, now.yaw, now.pitch + _off_the_slope(plan, now.yaw, smoothstep(share)))
    shift = sole_offset(build, start.yaw, start.pitch, pivot) - sole_offset(build, now.yaw, now.pitch, pivot)
    return Foothold(start.ankle + shift, now.yaw, now.pitch)


@compiled
def _travel(build: Build, plan: FootMove, ahead: float) -> float:
    """How far a point of the sole goes in the move."""
    start = plan.start.ankle + sole_offset(build, plan.start.yaw, plan.start.pitch, ahead)
    return length(plan.end.ankle + sole_offset(build, plan.end.yaw, plan.end.pitch, ahead) - start)


@compiled
def _off_the_slope(plan: FootMove, yaw: float, share: float) -> float:
    """What a turning foot's pitch lacks to lie on a slope, which does not change evenly with the yaw."""
    first, last = math.sin(plan.start.yaw), math.sin(plan.end.yaw)
    along = math.tan(plan.start.pitch) * first + math.tan(plan.end.pitch) * last
    slope = along / max(first * first + last * last, LEAST_ALONG_X)
    return math.atan(slope * math.sin(yaw)) - lerp(math.atan(slope * first), math.atan(slope * last), share)


@compiled
def swing_path(plan: FootMove, swung: float, leg: float) -> Vec3:
    """A foot on its way, before it is lifted. It arrives at rest, so that it lands without a skid."""
    start, end = plan.start.ankle, plan.end.ankle
    delay = clamp(tuning.CLIMB_DELAY * (end.y - start.y) / leg, -0.8, 0.9) * swung * (1 - swung)
    height = lerp(start.y, end.y, smoothstep(swung + delay))
    coasting = plan.tangent * hermite(0.0, 1.0, 0.0, 0.0, swung)  # not delayed, so a foot in the air keeps its speed
    return at_height(mix(start, end, smoothstep(swung - delay)), height) + coasting


@compiled
def lift_at(plan: FootMove, swung: float) -> float:
    return plan.early_lift * lift_profile(swung) + plan.late_lift * lift_profile(1 - swung)


@compiled
def lift_profile(swung: float) -> float:
    """Peaks at 1 a third of the way through: the heel comes up behind, and the foot then reaches forward low."""
    return 13.25 * math.pow(swung, 1.35) * math.pow(1 - swung, 2.7)


@compiled
def roll_at(move: Move, side: int, done: float) -> float:
    """A standing foot comes down flat and then lifts its heel. A stepping one pushes off, and swings its toes up."""
    plan = move.feet[side]
    if plan.swings:
        peak_at = lerp(move.lift_off, 1.0, tuning.ROLL_PEAKS_AT)
        if done < peak_at:
            return hermite(plan.roll_from, plan.roll_tangent * peak_at, plan.roll_peak, 0.0, done / peak_at)
        return lerp(plan.roll_peak, plan.roll_to, smoothstep(share_of(done, peak_at, 1.0)))
    lowers_heel = plan.roll_from < 0 and move.activity == Activity.WALK
    down_at = tuning.HEEL_DOWN_AT if lowers_heel else tuning.SOLE_DOWN_AT
    if plan.roll_from > 0 > plan.roll_rest:  # from a heel's strike up onto tiptoe, which is further
        down_at = lerp(down_at, tuning.HEEL_RISES_AT, plan.roll_rest / (plan.roll_rest - plan.roll_from))
    settling = lerp(plan.roll_from, plan.roll_rest, smoothstep(done / down_at))
    return (
        settling
        + plan.roll_peak * arch(share_pivoted(move, side, done))
        + (plan.roll_to - plan.roll_rest) * share_of(done, tuning.HEEL_RISES_AT, 1.0) ** 2
    )
