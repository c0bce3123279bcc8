"""Plans the next step of a run."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.solver.controls import frontal_at
from stickstage.kinematics.solver.footing import Foothold, hip_ceiling, hip_joint, rolled_ankle
from stickstage.kinematics.solver.scalars import TINY, clamp, lerp, share_of
from stickstage.kinematics.solver.vectors import Vec3, ahead_of, at_height, dot, length
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import moves
from stickstage.services.locomotion import tuning as gait_tuning
from stickstage.services.locomotion.running import bounds, swings, tuning
from stickstage.services.locomotion.running.form import Form, form_for, geared
from stickstage.services.locomotion.state import Activity, Walker
from stickstage.services.locomotion.stepping import footfalls

STEPS_TRIED = (1.0, 1.2, 0.8, 0.6)  # shares of the step that is wanted, tried until the feet clear the terrain
EVENED_STEPS = 6
LAST_STRETCH = 1.6  # in steps, for one who brakes, whose steps get shorter anyway


@compiled
def stride(walker: Walker, pace: float, room: float) -> bool:
    """Plans a step with flight that ends at `pace`, within `room` of the standing foot.

    Returns False, with nothing planned, if a foot must stay down: for a hump, a big step down or an edge in its way.
    """
    gait, free, last_pace = walker.gait, 1 - walker.gait.lead, walker.gait.pace
    form = form_for(walker, pace, (pace - last_pace) / (tuning.STRAINING_STEP_S * walker.tempo))
    step = tuning.FIRST_STEP * walker.build.leg
    if last_pace > 0:
        step = step_length(walker, (last_pace + pace) / 2, max(form.driving, form.braking))
    if room < (LAST_STRETCH if form.braking > 0.5 else EVENED_STEPS) * step:  # the last few share what is left
        step = room / max(math.ceil(room / step - 0.35), 1)
    for share in STEPS_TRIED:
        footfall = footfalls.choose(walker, free, step * share, room, False)
        drop = gait.feet[gait.lead].hold.ankle.y - footfall.hold.ankle.y
        if not footfall.found or footfall.humped or drop > tuning.DEEPEST_STEP * walker.build.leg:
            continue
        _plan(walker, footfall.hold, pace, form)
        is_brisk = gait.pace >= min(pace, tuning.SLOWEST_BOUND_M_S * walker.tempo)
        if is_brisk and bounds.lift_feet(walker, free) <= tuning.SCRAPE * walker.build.leg:
            gait.move.activity, gait.last_stepped = Activity.BOUND, free
            return True
        gait.pace = last_pace
        moves.clear(gait)
    return False


@compiled
def step_length(walker: Walker, pace: float, straining: float) -> float:
    """In metres, on level ground. `straining` is from 0 to 1: how hard it drives or brakes."""
    pace, usual_s = max(pace, 0.01), geared(tuning.STEP_S, form_for(walker, pace, 0.0).gear)
    seconds = max(lerp(usual_s, tuning.STRAINING_STEP_S, straining) * walker.tempo, tuning.QUICKEST_STEP_S * 1.1)
    step = min(pace * seconds, tuning.LONGEST_STEP * walker.build.leg)
    # A move lasts whole ticks, and the step is trimmed to match so that the speed stays true.
    return moves.whole_ticks(step / pace) / TICK_RATE * pace


@compiled
def braking_pace(walker: Walker, room: float, last: float) -> float:
    """The fastest at which to end the next step, so as to slow evenly to `last` at a footfall that is `room` ahead."""
    pace, step_s = max(walker.gait.pace, last), tuning.STRAINING_STEP_S * walker.tempo
    steps = max(round(2 * room / (step_s * (pace + last))), 1)
    loss = (pace - last) / steps
    if steps == 1 or loss >= tuning.LEAST_LOSS_PER_STEP_M_S * walker.tempo:
        return pace - loss
    return math.sqrt(last * last + 2 * tuning.BRAKING_M_S2 * max(room - pace * step_s, 0.0))


@compiled
def _plan(walker: Walker, hold: Foothold, pace: float, form: Form) -> None:
    gait, move, leg, free = walker.gait, walker.gait.move, walker.build.leg, 1 - walker.gait.lead
    ahead, step = ahead_of(move.yaw_to), hold.ankle - gait.feet[gait.lead].hold.ankle
    run = dot(step, ahead)
    move.feet[free].end, move.frontal_to, move.slope = hold, frontal_at(move.yaw_to), math.atan2(step.y, abs(run))
    _roll_feet(walker, form)

    # A short step, or one that has to climb, is no quicker for that: the pace drops instead.
    quickest = tuning.QUICKEST_STEP_S + tuning.CLIMBING_S * abs(step.y) / leg * walker.tempo
    is_first = gait.pace == 0
    gait.pace = pace if is_first else min(pace, math.hypot(run, step.y) / quickest)
    quickest /= 1 - tuning.FIRST_LIFT_OFF * is_first
    lands_ahead, leaves_behind = _contact(walker, form, run)
    place = gait.hip + ahead * (dot(hold.ankle - gait.hip, ahead) - lands_ahead)
    move.hip_to = _landing_hip(walker, place, lands_ahead + leaves_behind, form)
    move.velocity_to = ahead * (gait.pace * math.cos(move.slope))
    travel = max(dot(move.hip_to - gait.hip, ahead), 0.05 * leg)
    mean_speed = abs(dot(gait.velocity + move.velocity_to, ahead)) / 2
    move.ticks = moves.whole_ticks(clamp(travel / (mean_speed + TINY), quickest, tuning.SLOWEST_STEP_S * walker.tempo))
    moves.shed_excess_speed(move)

    swings.carry_on(walker, free)
    if is_first:
        move.lift_off = round(tuning.FIRST_LIFT_OFF * move.ticks) / move.ticks
    move.vigour = lerp(tuning.LEAST_VIGOUR, 1.0, share_of(length(step) / leg, 0.0, tuning.FULL_STEP))
    move.bob = -geared(tuning.GIVE, form.gear) * leg
    _push_off(walker, leaves_behind, tuning.RISE * leg * (1 - form.braking))


@compiled
def _roll_feet(walker: Walker, form: Form) -> None:
    """A jogger lands on the heel, and a sprinter on the ball. So does one who is gathering speed, or on a hill."""
    gait, move = walker.gait, walker.gait.move
    standing, stepping = move.feet[gait.lead], move.feet[1 - gait.lead]
    gear = lerp(form.gear, 2.0, form.driving)
    standing.roll_peak = max(geared(tuning.MID_STANCE_ROLL, gear), min(standing.roll_from, 0.0))
    standing.roll_to, standing.ends_aloft = geared(tuning.PUSH_OFF, form.gear), True
    strike = lerp(geared(tuning.STRIKE, gear), tuning.BRAKING_STRIKE, form.braking)
    steepness = share_of(abs(move.slope), gait_tuning.FLAT_FOOTED[0], gait_tuning.FLAT_FOOTED[1])
    stepping.roll_to = lerp(strike, tuning.HILL_STRIKE, steepness)
    stepping.roll_peak = min(tuning.FIRST_PUSH_OFF, stepping.roll_from)


@compiled
def _contact(walker: Walker, form: Form, run: float) -> tuple[float, float]:
    """How far a foot's place is ahead of the hip as it lands, and how far behind it as it leaves, in metres."""
    leg, slope = walker.build.leg, walker.gait.move.slope
    lands = lerp(geared(tuning.LANDS_AHEAD, form.gear), tuning.DRIVING_LANDS_AHEAD, form.driving)
    lands = lerp(lands, tuning.BRAKING_LANDS_AHEAD, form.braking) * leg
    leaves = geared(tuning.LEAVES_BEHIND, lerp(form.gear, 2.0, form.driving) * (1 - form.braking)) * leg
    leaves += walker.build.ball
    longest = tuning.CONTACT_SHARE[1] * run * (1 + form.driving)
    scale = min(math.cos(slope), longest / (lands + leaves))
    return lands * scale + gait_tuning.HIP_TOWARDS_LOWER_FOOT * math.sin(slope) * leg / 2, leaves * scale


@compiled
def _landing_hip(walker: Walker, place: Vec3, contact: float, form: Form) -> Vec3:
    """At the footfall: over `place`, and low enough for that leg until it pushes off, `contact` metres further on."""
    move, build, side = walker.gait.move, walker.build, 1 - walker.gait.lead
    reach = lerp(geared(tuning.CONTACT_REACH, form.gear), tuning.BRAKING_REACH, form.braking)
    landing = moves.ceiling_at_end(walker, place, side, reach)
    joint = hip_joint(build, place + ahead_of(move.yaw_to) * contact, move.yaw_to, side)
    pushing = rolled_ankle(build, move.feet[side].end, geared(tuning.PUSH_OFF, form.gear))
    leaving = hip_ceiling(joint, pushing, tuning.PUSH_OFF_REACH * build.leg) - math.tan(move.slope) * contact
    return at_height(place, min(landing, leaving))


@compiled
def _push_off(walker: Walker, leaves_behind: float, rise: float) -> None:
    """Sets the tick at which the standing foot leaves the ground, and the speed at which the hip then comes down."""
    gait, move, build = walker.gait, walker.gait.move, walker.build
    plan, tick = move.feet[gait.lead], _contact_ticks(walker, leaves_behind)
    move.toe_off, flight_s = tick / move.ticks, (move.ticks - tick) / TICK_RATE

    joint = hip_joint(build, moves.hip_path(move, move.toe_off), moves.yaw_at(move, move.toe_off), gait.lead)
    highest = hip_ceiling(joint, rolled_ankle(build, plan.start, plan.roll_to), tuning.PUSH_OFF_REACH * build.leg)
    on_its_line = move.hip_to.y - gait.pace * math.sin(move.slope) * flight_s
    height = min(highest, on_its_line + rise * min(flight_s / tuning.TRAILING_S, 1.0))
    move.velocity_to = at_height(move.velocity_to, (move.hip_to.y - height) / flight_s - GRAVITY_M_S2 / 2 * flight_s)


@compiled
def _contact_ticks(walker: Walker, leaves_behind: float) -> int:
    """For how many ticks of the planned step the standing foot is down."""
    move = walker.gait.move
    ankle, ahead = move.feet[walker.gait.lead].start.ankle, ahead_of(move.yaw_to)
    tick = math.ceil(tuning.HURRIED_CONTACT_SHARE * move.ticks)
    while tick < move.ticks - tuning.SHORTEST_FLIGHT_TICKS:
        is_brief = tick < tuning.CONTACT_SHARE[0] * move.ticks
        behind = dot(moves.hip_path(move, (tick + 0.6) / move.ticks) - ankle, ahead)
        if behind >= leaves_behind * (tuning.OVERSTRETCH if is_brief else 1.0):
            break
        tick += 1
    return tick
