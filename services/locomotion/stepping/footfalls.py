"""Where a stepping foot lands, and how it gets there."""

import math
from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.controls import frontal_at
from stickstage.kinematics.solver.feet import sole_offset
from stickstage.kinematics.solver.footing import Foothold, hip_ceiling, set_foot
from stickstage.kinematics.solver.ground import floor, surface
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.scalars import TINY, clamp, lerp
from stickstage.kinematics.solver.vectors import UP, Vec3, ahead_of, at_height, dot, left_of, length, mix
from stickstage.services.locomotion import footwork, moves, tuning
from stickstage.services.locomotion.state import FootMove, Walker

# The steps that are tried: first as shares of the one that is wanted, and then in legs, for a crack that a slow walk's
# steps would not span.
TRIES = (1.0, 1.08, 1.16, *(0.95 - 0.05 * index for index in range(17)))
STRETCHES = (0.45, 0.6, 0.72, 0.85)
STRIDING_OUT_COST = 0.25
ROUGHNESS_COST = 1.5
HUMP_COST = 4.0
KNOCK_COST = 1.2
CLIMBING_COST = 3.0
CROWDING_COST = 3.0
SWING_ROOM = (-0.24, 0.42)  # in legs, behind a foothold and ahead of it
TALL_RISER = 0.2
HEEL_RISES_IN_A_DROP = 0.15  # in legs, from the foot that stays down to the other
TOLERATED_MISFIT = 0.07  # in legs, between the ground and a foot that has pivoted
PIVOTS_SHORT_BY = (0.0, math.radians(25), math.radians(50), math.radians(75))
HUMP_SAMPLES = 12
SWING_SAMPLES = 21
UNDER_THE_HIP = (0.25, 0.35, 0.45, 0.55, 0.65, 0.72, 0.79, 0.86)  # shares of a swing
LATE_UNDER_THE_HIP = 0.6  # from here on, only in a climb


class Footfall(NamedTuple):
    hold: Foothold
    found: bool
    humped: bool  # something between the two feet stands well above them


@compiled
def choose(walker: Walker, side: int, step: float, furthest: float, is_walked: bool = True) -> Footfall:
    """The even ground nearest to one `step` beyond the standing foot, and no more than `furthest` beyond it."""
    gait, build, leg = walker.gait, walker.build, walker.build.leg
    stance, yaw = gait.feet[1 - side].hold, gait.move.yaw_to
    style = walker.style.stepping.legs[side]
    ahead, sole = moves.course(gait), stance.ankle + sole_offset(build, stance.yaw, stance.pitch, 0.0)
    track = gait.hip + left_of(yaw) * (outward(side) * (tuning.TRACK * build.half_hips + style.track * leg))
    beside = at_height(track + ahead * dot(stance.ankle - gait.hip, ahead), sole.y)
    toes = yaw + outward(side) * (tuning.WALKING_TOE_OUT + style.toe_out)

    shortening = tuning.SLOPE_SHORTENING if is_walked else 0.0
    best, least_cost = Footfall(stance, False, False), math.inf
    for index in range(len(TRIES) + len(STRETCHES)):
        run = min(step * TRIES[index] if index < len(TRIES) else leg * STRETCHES[index - len(TRIES)], furthest)
        spot = beside + ahead * run
        spot = at_height(spot, surface(walker.ground, spot.x, sole.y + leg).y)
        rise = spot.y - sole.y
        if abs(rise) > tuning.HIGHEST_STEP * leg:
            continue
        chord = math.hypot(run, rise)
        on_the_level = chord / (1 - shortening * abs(rise) / chord)
        misfit = abs(on_the_level / step - 1)
        if is_walked and rise < -TALL_RISER * leg:  # short steps would creep on until a foot hung over the edge
            misfit = min(misfit, STRIDING_OUT_COST + max(on_the_level / leg - 1, 0.0))
        cost = misfit if run < furthest else misfit / 2  # a step that reaches the goal is worth stretching for
        cost += CLIMBING_COST * max(rise / leg - tuning.EASY_CLIMB, 0.0) * is_walked
        if cost >= least_cost - TINY:
            continue
        footing, hump = set_foot(walker.ground, build, spot, toes), _hump(walker, beside, spot) / leg
        cost += ROUGHNESS_COST * footing.roughness + HUMP_COST * hump * run / leg
        cost += CROWDING_COST * _crowding(walker, spot, ahead.x)
        if is_walked and not gait.backs and _knee_knocks(walker, stance.ankle, footing.hold.ankle):
            cost += KNOCK_COST
        if cost < least_cost - TINY:
            best, least_cost = Footfall(footing.hold, True, hump > tuning.HUMP), cost
    return best


@compiled
def _hump(walker: Walker, start: Vec3, end: Vec3) -> float:
    """How far the ground between two points stands above both."""
    top, highest = max(start.y, end.y), 0.0
    for index in range(1, HUMP_SAMPLES):
        x = lerp(start.x, end.x, index / HUMP_SAMPLES)
        highest = max(highest, surface(walker.ground, x, start.y + walker.build.leg).y - top)
    return highest


@compiled
def _crowding(walker: Walker, spot: Vec3, way: float) -> float:
    """By how many legs the ground beside a foothold stands too high for a foot to swing over it without a jerk."""
    leg, highest = walker.build.leg, 0.0
    for room in SWING_ROOM:
        beside = surface(walker.ground, spot.x + way * room * leg, spot.y + leg)
        rise = (beside.y - spot.y) / leg - abs(beside.slope * room)
        highest = max(highest, min(rise, tuning.HIGHEST_STEP) - TALL_RISER)
    return highest


@compiled
def _knee_knocks(walker: Walker, stance: Vec3, ankle: Vec3) -> bool:
    """Whether stepping down to `ankle` would bring the rear knee onto the ground that it leaves."""
    leg, ahead = walker.build.leg, ahead_of(walker.gait.move.yaw_to)
    hip = mix(stance, ankle, tuning.HIP_BETWEEN_FEET)
    hip = at_height(hip, hip_ceiling(hip, ankle, leg))
    down = stance - hip
    span = length(down) + TINY
    forward = (ahead * -down.y + UP * dot(down, ahead)) * (1 / span)
    knee = mix(hip, stance, 0.5) + forward * (math.sqrt(max(leg * leg - span * span, 0.0)) / 2)
    return surface(walker.ground, knee.x, hip.y).y > knee.y - tuning.KNEE_CLEARANCE * leg


@compiled
def lift_off(walker: Walker, side: int) -> float:
    """A foot that is down stays there a moment, and in a slow step for longer, since no leg swings in slow motion."""
    gait = walker.gait
    if length(gait.feet[side].velocity) > 0:
        return 0.0
    support = tuning.DOUBLE_SUPPORT if gait.pace > 0 else tuning.FIRST_SUPPORT
    return max(support, 1 - tuning.SLOWEST_SWING_S * walker.tempo / moves.seconds_of(gait.move))


@compiled
def send(walker: Walker, side: int, lift: float) -> None:
    """Has a foot swing to its planned end, lifted by at least `lift` and by more where the ground is in its way."""
    gait, plan, seconds = walker.gait, walker.gait.move.feet[side], moves.seconds_of(walker.gait.move)
    plan.swings, gait.last_stepped = True, side
    plan.tangent, plan.roll_tangent = gait.feet[side].velocity * seconds, gait.feet[side].roll_rate * seconds

    if plan.roll_peak < plan.roll_from:  # a foot that points downhill has less far to roll, or its toes would flick
        plan.roll_peak = min(plan.roll_peak - min(plan.start.pitch, 0.0), plan.roll_from)

    early, late, highest = lift, 0.0, tuning.HIGHEST_LIFT * walker.build.leg
    for index in range(SWING_SAMPLES):
        swung = lerp(0.1, 0.9, index / (SWING_SAMPLES - 1))
        short = _short_of_clearing(walker, plan, swung)
        if swung <= 0.5:
            early = clamp(short / footwork.lift_profile(swung), early, highest)
        else:
            late = max(late, (short - early * footwork.lift_profile(swung)) / footwork.lift_profile(1 - swung))
    plan.early_lift, plan.late_lift = early, clamp(late, tuning.LATE_LIFT * early, highest)
    plan.spare = math.inf
    is_climbing = plan.end.ankle.y - plan.start.ankle.y > TALL_RISER * walker.build.leg
    for swung in UNDER_THE_HIP:
        if is_climbing or swung < LATE_UNDER_THE_HIP:
            spare = footwork.lift_at(plan, swung) - _short_of_clearing(walker, plan, swung)
            plan.spare = clamp(spare, 0.0, plan.spare)


@compiled
def _short_of_clearing(walker: Walker, plan: FootMove, swung: float) -> float:
    """How much higher than its unlifted path a foot must be there, for its whole sole to clear the ground."""
    build = walker.build
    hold = footwork.turned(plan, footwork.swing_path(plan, swung, build.leg), swung)
    margin = tuning.TOE_CLEARANCE * build.leg * 4 * swung * (1 - swung)
    sky, short = max(plan.start.ankle.y, plan.end.ankle.y) + tuning.HIGHEST_STEP * build.leg, -math.inf
    for along in (-build.heel - margin, 0.0, build.ball, build.toe + margin):
        point = hold.ankle + sole_offset(build, hold.yaw, hold.pitch, along)
        ground = floor(walker.ground, point.x, sky)
        # The toes hang in mid-swing, and must still clear the step that it is coming down from.
        hang = clamp(ground + build.ankle_height - plan.end.ankle.y, 0.0, build.toe / 2) * 4 * swung * (1 - swung)
        short = max(short, ground + hang + margin / 4 - point.y)
    return short


@compiled
def pivot(walker: Walker, side: int, yaw: float, heel_rises: bool = False) -> None:
    """Has a foot that stays down turn to `yaw`. On a tread too short for that, it stops some way before."""
    plan = walker.gait.move.feet[side]
    angle = yaw - plan.start.yaw
    if abs(angle) < TINY:
        return
    tolerated = _sole_misfit(walker, plan.start) + TOLERATED_MISFIT * walker.build.leg
    for short in PIVOTS_SHORT_BY:
        if _plan_pivot(walker, side, yaw - clamp(angle, -short, short), heel_rises) <= tolerated:
            return
    _plan_pivot(walker, side, yaw, heel_rises)


@compiled
def _plan_pivot(walker: Walker, side: int, yaw: float, heel_rises: bool) -> float:
    """On the heel, with the toes off the ground. Returns how badly the foot then fits there.

    It turns on its ball instead if its heel is or may be up, or if the ball would end over an edge or in a riser.
    """
    plan, other, build = walker.gait.move.feet[side], walker.gait.move.feet[1 - side], walker.build
    start = plan.start
    if abs(yaw - start.yaw) < TINY:
        plan.end, plan.roll_peak = start, 0.0
        return 0.0
    heel = start.ankle + sole_offset(build, start.yaw, start.pitch, -build.heel)
    spot = heel + ahead_of(yaw) * build.heel
    ground = surface(walker.ground, spot.x, heel.y + build.leg).y
    spot = at_height(spot, ground if abs(ground - heel.y) < build.heel else heel.y)
    plan.end = Foothold(start.ankle, yaw, set_foot(walker.ground, build, spot, yaw).hold.pitch)
    on_heel = footwork.pivoted_on(build, plan, -build.heel, 1.0)
    on_ball = footwork.pivoted_on(build, plan, build.ball, 1.0)
    heel_misfit, ball_misfit = _sole_misfit(walker, on_heel), _sole_misfit(walker, on_ball)
    is_bent = min(other.start.ankle.y, other.end.ankle.y) < start.ankle.y - HEEL_RISES_IN_A_DROP * build.leg
    is_uphill = max(start.pitch, plan.end.pitch) > tuning.FLAT_FOOTED[1]
    if heel_rises or plan.roll_from < 0 or is_uphill or is_bent or heel_misfit > ball_misfit + tuning.GROUNDED_M:
        plan.end, plan.roll_peak = on_ball, 0.0
        return ball_misfit
    plan.end, plan.roll_peak = on_heel, tuning.PIVOT_ROLL * min(abs(yaw - start.yaw), 1.0)
    return heel_misfit


@compiled
def _sole_misfit(walker: Walker, hold: Foothold) -> float:
    """The most by which the ground is above or below the sole of a foot that stands there. Its ends may overhang."""
    build, misfit = walker.build, 0.0
    for ahead in (-build.heel, 0.0, build.ball, build.toe):
        point = hold.ankle + sole_offset(build, hold.yaw, hold.pitch, ahead)
        rise = surface(walker.ground, point.x, hold.ankle.y + build.leg).y - point.y
        misfit = max(misfit, abs(rise) if 0 <= ahead <= build.ball else rise)
    return min(misfit, build.leg)


@compiled
def even_out(step: float, room: float) -> float:
    """The last few steps share what is left, so that a walk does not end on a stub of one."""
    return room / max(math.ceil(room / step - 0.3), 1) if room < 4 * step else step


@compiled
def aim(walker: Walker, hold: Foothold) -> tuple[float, float]:
    """Makes `hold` the end of the next step. Returns how far beyond the standing foot it is, and how far above."""
    gait, move = walker.gait, walker.gait.move
    step, standing = hold.ankle - gait.feet[gait.lead].hold.ankle, move.feet[gait.lead]
    run = dot(step, moves.course(gait))
    move.feet[1 - gait.lead].end, move.frontal_to = hold, frontal_at(move.yaw_to)
    move.slope = math.atan2(step.y, abs(run))
    twist = clamp(standing.start.yaw - move.yaw_to, -tuning.MOST_FOOT_TWIST, tuning.MOST_FOOT_TWIST)
    pivot(walker, gait.lead, move.yaw_to + twist, walker.style.stepping.legs[gait.lead].heel > 0)
    return run, step.y
