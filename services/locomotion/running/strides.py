"""Plans the next step of a run."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.footing import hip_ceiling, hip_joint, rolled_ankle
from stickstage.kinematics.solver.scalars import TINY, clamp, share_of
from stickstage.kinematics.solver.vectors import Vec3, ahead_of, at_height, dot, length, level
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import moves, tuning
from stickstage.services.locomotion.planning import footfalls
from stickstage.services.locomotion.running import tuning as run_tuning
from stickstage.services.locomotion.state import Walker


@compiled
def stride(walker: Walker, pace: float, room: float) -> bool:
    """Plans a step that ends at `pace`, within `room` of the standing foot.

    Returns False, with nothing planned, if a foot must stay down: for a hump, or a big step down.
    """
    gait, free = walker.gait, 1 - walker.gait.lead
    step = footfalls.even_out(step_length(walker, (gait.pace + 2 * pace) / 3), room)
    footfall = footfalls.choose(walker, free, step, room)
    if (
        not footfall.found
        or footfall.humped
        or footfall.hold.ankle.y < gait.feet[gait.lead].hold.ankle.y - run_tuning.DEEPEST_RUN_STEP * walker.build.leg
    ):
        return False

    run, rise = footfalls.aim(walker, footfall.hold)
    _roll_feet(walker, run)
    pace = _plan_hip(walker, run, rise, pace)
    gait.move.lift_off = footfalls.lift_off(walker, free)
    footfalls.send(walker, free, _usual_lift(walker))
    gait.pace = pace
    return True


@compiled
def step_length(walker: Walker, pace: float) -> float:
    """In metres, on level ground."""
    pace, tempo, leg = max(pace, 0.01), walker.tempo, walker.build.leg
    seconds = run_tuning.RUN_STEP_S * math.pow(pace / tempo / tuning.NATURAL_RUN_M_S, run_tuning.RUN_STEP_TIME_EXPONENT)
    step = min(pace * seconds * tempo, run_tuning.LONGEST_RUN_STEP * leg)
    # A move lasts whole ticks, and the step is trimmed to match so that the speed stays true.
    return moves.whole_ticks(step / pace) / TICK_RATE * pace


@compiled
def _roll_feet(walker: Walker, run: float) -> None:
    """A long step on the level rolls fully from heel to toe. A short one, or one on stairs, is more flat-footed."""
    gait, move = walker.gait, walker.gait.move
    standing, stepping = move.feet[gait.lead], move.feet[1 - gait.lead]
    stretch = clamp(run / (tuning.STEP * walker.build.leg), 0.0, 1.1)
    steepness = share_of(abs(move.slope), tuning.FLAT_FOOTED[0], tuning.FLAT_FOOTED[1])
    standing.roll_to = run_tuning.RUN_PUSH_OFF
    stepping.roll_to = run_tuning.RUN_HEEL_STRIKE * (1 - steepness)
    push_off = tuning.PUSH_OFF * stretch * (1.0 if gait.pace > 0 else tuning.FIRST_PUSH_OFF) * (1 - steepness / 3)
    stepping.roll_peak = min(push_off, stepping.roll_from)


@compiled
def _plan_hip(walker: Walker, run: float, rise: float, pace: float) -> float:
    """Plans the hip's path and the step's time. Returns the pace that the step allows."""
    gait, move, leg = walker.gait, walker.gait.move, walker.build.leg
    stance, ahead = gait.feet[gait.lead].hold.ankle, ahead_of(move.yaw_to)
    # A short step, or one that has to climb, is no quicker for that: the pace drops instead.
    quickest = (tuning.QUICKEST_STEP_S + tuning.CLIMBING_S * abs(rise) / leg) * walker.tempo
    pace = min(pace, math.hypot(run, rise) / quickest)

    to_stance = dot(stance - gait.hip, ahead)
    beside_stance = gait.hip + ahead * to_stance
    contact = max(run_tuning.RUN_CONTACT * leg * math.cos(move.slope), run_tuning.RUN_CONTACT_SHARE * run)
    contact_ahead = run_tuning.RUN_CONTACT_AHEAD * contact + tuning.HIP_TOWARDS_LOWER_FOOT * math.sin(move.slope) * leg
    move.hip_to = _running_hip(walker, beside_stance + ahead * (run - contact_ahead), contact)
    sink = run_tuning.RUN_SINK_M_S * walker.tempo
    move.velocity_to = at_height(ahead * (pace * math.cos(move.slope)), pace * math.sin(move.slope) - sink)

    travel = max(dot(move.hip_to - gait.hip, ahead), 0.05 * leg)
    mean_speed = abs(dot(gait.velocity + move.velocity_to, ahead)) / 2
    move.ticks = moves.whole_ticks(clamp(travel / (mean_speed + TINY), quickest, tuning.SLOWEST_STEP_S))
    moves.shed_excess_speed(move)
    move.toe_off = clamp((to_stance + contact - contact_ahead) / travel, run_tuning.RUN_CONTACT_SHARE, 0.95)
    return pace


@compiled
def _usual_lift(walker: Walker) -> float:
    move, leg = walker.gait.move, walker.build.leg
    plan = move.feet[1 - walker.gait.lead]
    # A sprinter's foot has no time to go high, and if it did the knee would whip round.
    leisure = min(moves.seconds_of(move) / (run_tuning.RUN_STEP_S * walker.tempo), 1.0)
    usual = run_tuning.RUN_LIFT * leisure**2
    travelled = length(level(plan.end.ankle - plan.start.ankle)) / (2 * tuning.STEP * leg)
    return usual * leg * math.sqrt(min(travelled, 1.0))


@compiled
def _running_hip(walker: Walker, place: Vec3, contact: float) -> Vec3:
    """At a footfall: over `place`, behind the foot, and low enough for that leg until it pushes off."""
    move, build, side = walker.gait.move, walker.build, 1 - walker.gait.lead
    landing = moves.ceiling_at_end(walker, place, side, run_tuning.RUN_CONTACT_REACH)
    joint = hip_joint(build, place + ahead_of(move.yaw_to) * contact, move.yaw_to, side)
    pushing = rolled_ankle(build, move.feet[side].end, run_tuning.RUN_PUSH_OFF)
    leaving = hip_ceiling(joint, pushing, run_tuning.RUN_PUSH_OFF_REACH * build.leg) - math.tan(move.slope) * contact
    return at_height(place, min(landing, leaving - run_tuning.RUN_RISE * build.leg))
