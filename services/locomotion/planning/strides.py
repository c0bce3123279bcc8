"""Plans the next step of a walk."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.footing import hip_ceiling, hip_joint, rolled_ankle
from stickstage.kinematics.solver.scalars import TINY, arch, clamp, lerp, share_of
from stickstage.kinematics.solver.vectors import Vec3, ahead_of, at_height, dot, length, level
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import footwork, moves, tuning
from stickstage.services.locomotion.planning import footfalls
from stickstage.services.locomotion.state import Walker


@compiled
def stride(walker: Walker, pace: float, room: float) -> bool:
    """Plans a step that ends at `pace`, within `room` of the standing foot.

    Returns False, with nothing planned, if there is nowhere to step.
    """
    gait, free = walker.gait, 1 - walker.gait.lead
    step = footfalls.even_out(step_length(walker, (gait.pace + 2 * pace) / 3), room)
    footfall = footfalls.choose(walker, free, step, room)
    if not footfall.found:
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
    natural = tuning.STEP * math.pow(pace / tempo / tuning.NATURAL_WALK_M_S, tuning.STEP_SPEED_EXPONENT)
    step = clamp(natural, tuning.STEP_RANGE[0], tuning.STEP_RANGE[1]) * leg
    # A move lasts whole ticks, and the step is trimmed to match so that the speed stays true.
    return moves.whole_ticks(step / pace) / TICK_RATE * pace


@compiled
def _roll_feet(walker: Walker, run: float) -> None:
    """A long step on the level rolls fully from heel to toe. A short one, or one on stairs, is more flat-footed."""
    gait, move = walker.gait, walker.gait.move
    standing, stepping = move.feet[gait.lead], move.feet[1 - gait.lead]
    stretch = clamp(run / (tuning.STEP * walker.build.leg), 0.0, 1.1)
    steepness = share_of(abs(move.slope), tuning.FLAT_FOOTED[0], tuning.FLAT_FOOTED[1])
    standing.roll_to = tuning.HEEL_RISE * stretch
    stepping.roll_to = tuning.HEEL_STRIKE * stretch * (1 - steepness)
    push_off = tuning.PUSH_OFF * stretch * (1.0 if gait.pace > 0 else tuning.FIRST_PUSH_OFF) * (1 - steepness / 3)
    stepping.roll_peak = min(push_off, stepping.roll_from)


@compiled
def _plan_hip(walker: Walker, run: float, rise: float, pace: float) -> float:
    """Plans the hip's path and the step's time. Returns the pace that the step allows."""
    gait, move, leg = walker.gait, walker.gait.move, walker.build.leg
    stance, ahead = gait.feet[gait.lead].hold.ankle, ahead_of(move.yaw_to)
    # A short step, or one that has to climb, is no quicker for that: the pace drops instead.
    last_rise = abs(stance.y - gait.feet[1 - gait.lead].hold.ankle.y) if gait.pace > 0 else 0.0
    quickest = (tuning.QUICKEST_STEP_S + tuning.CLIMBING_S * max(abs(rise), last_rise) / leg) * walker.tempo
    pace = min(pace, math.hypot(run, rise) / quickest)

    to_stance = dot(stance - gait.hip, ahead)
    beside_stance = gait.hip + ahead * to_stance
    move.hip_to = _walking_hip(walker, beside_stance, run, rise)
    sink = tuning.SINK_AT_CONTACT * pace
    move.velocity_to = at_height(ahead * (pace * math.cos(move.slope)), pace * math.sin(move.slope) - sink)

    travel = max(dot(move.hip_to - gait.hip, ahead), 0.05 * leg)
    mean_speed = abs(dot(gait.velocity + move.velocity_to, ahead)) / 2
    move.ticks = moves.whole_ticks(clamp(travel / (mean_speed + TINY), quickest, tuning.SLOWEST_STEP_S))
    moves.shed_excess_speed(move)
    _bob(walker)
    return pace


@compiled
def _usual_lift(walker: Walker) -> float:
    move, leg = walker.gait.move, walker.build.leg
    plan = move.feet[1 - walker.gait.lead]
    usual = tuning.LIFT * math.cos(move.slope) ** 2
    travelled = length(level(plan.end.ankle - plan.start.ankle)) / (2 * tuning.STEP * leg)
    return usual * leg * math.sqrt(min(travelled, 1.0))


@compiled
def _walking_hip(walker: Walker, beside_stance: Vec3, run: float, rise: float) -> Vec3:
    """At a footfall: between the feet, and low enough for both legs."""
    move, lead = walker.gait.move, walker.gait.lead
    share = tuning.HIP_BETWEEN_FEET - tuning.HIP_TOWARDS_LOWER_FOOT * math.sin(move.slope)
    place = beside_stance + ahead_of(move.yaw_to) * (run * share)
    front = moves.ceiling_at_end(walker, place, 1 - lead, tuning.CONTACT_REACH)
    rear = moves.ceiling_at_end(walker, place, lead, tuning.REAR_REACH)
    return at_height(place, min(front, rear - max(rise, 0.0) * tuning.DOUBLE_SUPPORT))


@compiled
def _bob(walker: Walker) -> None:
    """Raises the hip so that the standing knee, bent by taking the weight, straightens through the rest of the step."""
    move, late = walker.gait.move, tuning.LATE_STANCE
    move.bob = _headroom(walker, 0.5, tuning.MID_STANCE_REACH)
    skew = (_headroom(walker, late, tuning.LATE_STANCE_REACH) / arch(late) - move.bob) / lerp(-1.0, 1.0, late)
    move.bob_skew = clamp(skew, -move.bob, tuning.MOST_BOB_SKEW * move.bob)


@compiled
def _headroom(walker: Walker, done: float, reach: float) -> float:
    """How far above its path the hip could be at that share of the step, with the standing leg at `reach`."""
    move, build, side = walker.gait.move, walker.build, walker.gait.lead
    hip, hold = (
        moves.hip_path(move, done),
        footwork.pivoted(build, move.feet[side], footwork.share_pivoted(move, side, done)),
    )
    ankle = rolled_ankle(build, hold, footwork.roll_at(move, side, done))
    ceiling = hip_ceiling(hip_joint(build, hip, moves.yaw_at(move, done), side), ankle, reach * build.leg)
    return clamp(ceiling - hip.y, 0.0, tuning.HIGHEST_BOB * build.leg)
