"""Plans the next step of a walk."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.feet import sole_offset
from stickstage.kinematics.solver.footing import Foothold, hip_ceiling, hip_joint, rolled_ankle
from stickstage.kinematics.solver.ground import surface
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.scalars import TINY, arch, clamp, lerp, share_of
from stickstage.kinematics.solver.vectors import UP, Vec3, at_height, dot, left_of, length, level
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import footwork, moves, tuning
from stickstage.services.locomotion.state import Walker
from stickstage.services.locomotion.stepping import footfalls
from stickstage.services.locomotion.walking import tuning as walk_tuning

SAG_OF_A_CUBIC = 4 / 27  # it dips by this share of what its first speed would take it in its whole time


@compiled
def stride(walker: Walker, pace: float, room: float) -> bool:
    """Plans a step that ends at `pace`, within `room` of the standing foot.

    Returns False, with nothing planned, if there is nowhere to step.
    """
    gait, legs, free = walker.gait, walker.style.stepping.legs, 1 - walker.gait.lead
    step = footfalls.even_out(step_length(walker, (gait.pace + 2 * pace) / 3), room)
    if step < room:  # the last step has to reach the goal, whichever leg takes it
        step *= 2 * legs[free].step / (legs[0].step + legs[1].step)
    footfall = footfalls.choose(walker, free, min(step, room), room)
    if not footfall.found:
        return False

    run, rise = footfalls.aim(walker, footfall.hold)
    roll_feet(walker, run)
    pace = _plan_hip(walker, run, rise, pace)
    swing_foot(walker)
    gait.pace = pace
    return True


@compiled
def step_length(walker: Walker, pace: float) -> float:
    """In metres, on level ground. It is the mean of the two legs', where a style makes them differ."""
    pace, tempo, legs = max(pace, 0.01), walker.tempo, walker.style.stepping.legs
    natural = tuning.STEP * math.pow(pace / tempo / tuning.NATURAL_WALK_M_S, tuning.STEP_SPEED_EXPONENT)
    natural = clamp(natural, tuning.STEP_RANGE[0], tuning.STEP_RANGE[1])
    styled = natural * (legs[0].step + legs[1].step) / 2 * (walk_tuning.BACKWARD_STEP if walker.gait.backs else 1.0)
    brisk = walk_tuning.BRISKEST_STEP_S * pace / tempo / tuning.REFERENCE_LEG_M
    step = clamp(styled, min(brisk, natural), walk_tuning.LONGEST_STEP) * walker.build.leg
    # A move lasts whole ticks, and the step is trimmed to match so that the speed stays true.
    return moves.whole_ticks(step / pace) / TICK_RATE * pace


@compiled
def roll_feet(walker: Walker, run: float) -> None:
    """A long step on the level rolls fully from heel to toe. A short one, or one on stairs, is more flat-footed."""
    gait, move, legs = walker.gait, walker.gait.move, walker.style.stepping.legs
    standing, stepping, style = move.feet[gait.lead], move.feet[1 - gait.lead], legs[1 - gait.lead]
    stretch, steepness = clamp(run / (tuning.STEP * walker.build.leg), 0.0, 1.1), _steepness(walker)
    pushing = style.push_off * stretch * (1.0 if gait.pace > 0 else tuning.FIRST_PUSH_OFF) * (1 - steepness / 3)
    standing.roll_rest = -_heel_height(legs[gait.lead].heel, standing.start.pitch)
    if gait.backs:
        strike, rise = walk_tuning.BACKWARD_STRIKE, walk_tuning.BACKWARD_TOE_RISE * (1 - steepness)
        peak = max(tuning.BACKWARD_PUSH_OFF * pushing * (1 - steepness), stepping.roll_from)
        stepping.roll_peak = peak if stepping.roll_from >= 0 else stepping.roll_from
    else:
        strike, rise = tuning.HEEL_STRIKE, tuning.HEEL_RISE * min(legs[gait.lead].push_off, 1.0)
        rise = rise * _foot_shortness(walker) - walk_tuning.HEEL_RISE_UPHILL * max(standing.start.pitch, 0.0)
        stepping.roll_peak = clamp(tuning.PUSH_OFF * pushing, walk_tuning.STEEPEST_PUSH_OFF, stepping.roll_from)
    standing.roll_to = standing.roll_rest + rise * stretch
    if _overhangs(walker, standing.start):  # there is nothing under its ball to rise on
        standing.roll_rest, standing.roll_to = 0.0, max(standing.roll_to, 0.0)
    strike = clamp(strike * stretch + style.strike, -walk_tuning.STEEPEST_STRIKE, walk_tuning.STEEPEST_STRIKE)
    on_tiptoe = -walk_tuning.TIPTOE_STRIKE * _heel_height(style.heel, stepping.end.pitch)
    if gait.backs:  # it feels for a tread with its toes, and is flat-footed only on a slope
        steepness = share_of(abs(stepping.end.pitch), tuning.FLAT_FOOTED[0], tuning.FLAT_FOOTED[1])
    stepping.roll_to = lerp(strike * (1 - steepness), on_tiptoe, share_of(style.heel, 0.0, walk_tuning.TIPTOE_FROM))
    if _overhangs(walker, stepping.end):
        stepping.roll_to = max(stepping.roll_to, 0.0)


@compiled
def _overhangs(walker: Walker, hold: Foothold) -> bool:
    """Whether the ball of a foot that stands there is beyond an edge."""
    ball = hold.ankle + sole_offset(walker.build, hold.yaw, hold.pitch, walker.build.ball)
    return surface(walker.ground, ball.x, hold.ankle.y + walker.build.leg).y < ball.y - tuning.GROUNDED_M


@compiled
def _heel_height(styled: float, pitch: float) -> float:
    """The angle by which a standing heel stays up, on ground of that pitch, so that the ankle is within its range."""
    return max(styled + walk_tuning.HEEL_SINKS_DOWNHILL * min(pitch, 0.0), pitch - walk_tuning.STEEPEST_FLAT_FOOT, 0.0)


@compiled
def swing_foot(walker: Walker) -> None:
    """Sends the free foot to its planned end, by the way that its style says, so far as the ground leaves room."""
    gait, move, leg, free = walker.gait, walker.gait.move, walker.build.leg, 1 - walker.gait.lead
    plan, style = move.feet[free], walker.style.stepping.legs[free]
    move.lift_off = footfalls.lift_off(walker, free)
    if move.lift_off:
        move.lift_off = max(move.lift_off + min(style.support, walk_tuning.LONGEST_SUPPORT), walk_tuning.LEAST_SUPPORT)
    travelled = math.sqrt(min(length(level(plan.end.ankle - plan.start.ankle)) / (2 * tuning.STEP * leg), 1.0))
    lift = (
        tuning.LIFT
        * math.sqrt(_foot_shortness(walker))
        * style.lift
        * (walk_tuning.BACKWARD_LIFT if gait.backs else 1.0)
    )
    footfalls.send(walker, free, min(lift * math.cos(move.slope) ** 2 * travelled, tuning.HIGHEST_LIFT) * leg)

    level_ground, leisure = 1 - _steepness(walker), moves.seconds_of(move) * (1 - move.lift_off) / walker.tempo
    flourish = min(leisure / walk_tuning.FLOURISH_S, 1.0) ** 2
    knee = max(style.knee * leg - abs(plan.end.ankle.y - plan.start.ankle.y), 0.0)
    ahead = moves.course(gait) * (-1.0 if gait.backs else 1.0) * (style.reach * level_ground)
    aside = left_of(move.yaw_to) * (outward(free) * style.swing_out * level_ground)
    move.detour, move.pointing = (UP * knee + (ahead + aside) * leg) * flourish, style.point * level_ground * flourish


@compiled
def hip_at_footfall(walker: Walker, beside_stance: Vec3, run: float, rise: float) -> Vec3:
    """Between the feet, and low enough for both legs."""
    gait, move, lead = walker.gait, walker.gait.move, walker.gait.lead
    between = 1 - tuning.HIP_BETWEEN_FEET if gait.backs else tuning.HIP_BETWEEN_FEET
    between -= walk_tuning.HOLDING_BACK * _linger(walker, 1 - lead) * (1 - _steepness(walker))
    share = between - tuning.HIP_TOWARDS_LOWER_FOOT * math.sin(move.slope)
    place = beside_stance + moves.course(gait) * (run * share)
    reach = lerp(tuning.CONTACT_REACH[0], tuning.CONTACT_REACH[1], _steepness(walker))
    reach = max(reach, lerp(reach, walk_tuning.TREAD_REACH, _on_treads(walker)))
    front = moves.ceiling_at_end(walker, place, 1 - lead, reach)
    rear = moves.ceiling_at_end(walker, place, lead, tuning.REAR_REACH)
    hip = at_height(place, min(front, rear - max(rise, 0.0) * tuning.DOUBLE_SUPPORT * _climb_kept(walker)))
    level_ground = 1 - _steepness(walker)
    if move.feet[1 - lead].roll_to > 0:
        hip += _fall_to_heel(walker, hip, run) * level_ground
    return hip - UP * (walker.style.stepping.legs[1 - lead].sink * walker.build.leg * level_ground)


@compiled
def _fall_to_heel(walker: Walker, hip: Vec3, run: float) -> Vec3:
    """How far down and back the hip must go, for a walk to have its rise and fall with the front leg still straight.

    It is for long feet, whose roll would otherwise carry the hip along level.
    """
    move, leg = walker.gait.move, walker.build.leg
    over_feet = hip.y - (move.feet[0].end.ankle.y + move.feet[1].end.ankle.y) / 2
    fall = walk_tuning.LEAST_FALL * leg * (run / (tuning.STEP * leg)) ** 2
    down = clamp(over_feet - (leg - fall), 0.0, fall)
    return (UP + moves.course(walker.gait) * walk_tuning.BACK_WITH_FALL) * -down


@compiled
def _foot_shortness(walker: Walker) -> float:
    """1 for a foot of a usual length or less. A longer one lifts its ankle as far with only this share of the roll."""
    return min(walk_tuning.USUAL_FOOT * walker.build.leg / walker.build.ball, 1.0)


@compiled
def _steepness(walker: Walker) -> float:
    """From 0 for a step on the level to 1 for one that is steep enough to be flat-footed."""
    return share_of(abs(walker.gait.move.slope), tuning.FLAT_FOOTED[0], tuning.FLAT_FOOTED[1])


@compiled
def _on_treads(walker: Walker) -> float:
    """From 0 for a step that follows the ground's slope, to 1 for one that goes up or down a riser.

    It is 0 for one who runs, and so flows over the steps on bent knees.
    """
    move = walker.gait.move
    if walker.orders.runs:
        return 0.0
    beyond_the_slope = abs(move.slope) - abs(move.feet[1 - walker.gait.lead].end.pitch)
    return share_of(beyond_the_slope, walk_tuning.RISERS_FROM[0], walk_tuning.RISERS_FROM[1])


@compiled
def _climb_kept(walker: Walker) -> float:
    """The share of the hip's rise or fall that goes on through a footfall. On stairs, it changes level on one leg."""
    return lerp(1.0, walk_tuning.CLIMB_KEPT_ON_TREADS, _on_treads(walker))


@compiled
def _plan_hip(walker: Walker, run: float, rise: float, pace: float) -> float:
    """Plans the hip's path and the step's time. Returns the pace that the step allows."""
    gait, move, leg, legs = walker.gait, walker.gait.move, walker.build.leg, walker.style.stepping.legs
    stance, course = gait.feet[gait.lead].hold.ankle, moves.course(gait)
    quickest = _quickest(walker, rise)  # a short step, or one that has to climb, is no quicker: the pace drops instead
    pace = min(pace, math.hypot(run, rise) / quickest)

    move.hip_to = hip_at_footfall(walker, gait.hip + course * dot(stance - gait.hip, course), run, rise)
    onward = pace * math.cos(move.slope)
    upward = pace * (math.sin(move.slope) - tuning.SINK_AT_CONTACT) * _climb_kept(walker)
    move.velocity_to = at_height(course * onward, upward) * (1 - _linger(walker, 1 - gait.lead))

    # A style that lingers at each footfall makes up for that in mid-step.
    entering = dot(gait.velocity, course)
    entering = max(entering, min(entering / (1 - _linger(walker, gait.lead)), gait.pace))
    travel = max(dot(move.hip_to - gait.hip, course), 0.05 * leg)
    seconds = travel / (abs(entering + onward) / 2 + TINY)
    seconds *= lerp(2 * legs[1 - gait.lead].time / (legs[0].time + legs[1].time), 1.0, _steepness(walker))
    move.ticks = moves.whole_ticks(clamp(seconds, quickest, tuning.SLOWEST_STEP_S))
    moves.shed_excess_speed(move)
    # One who lands from a leap into a step must not sink so low that the other foot cannot pass under the hip.
    fastest_fall = walk_tuning.DEEPEST_GIVE * leg / (SAG_OF_A_CUBIC * moves.seconds_of(move))
    fastest_fall += max(move.hip_from.y - move.hip_to.y, 0.0) / moves.seconds_of(move)
    if gait.leap.clearance > 0:
        move.velocity_from = at_height(move.velocity_from, max(move.velocity_from.y, -fastest_fall))
    _bob(walker)
    move.bob -= legs[gait.lead].dip * leg * (1 - _steepness(walker))
    return pace


@compiled
def _quickest(walker: Walker, rise: float) -> float:
    """The least seconds for a step that ends so far above the standing foot."""
    gait, stepping = walker.gait, walker.gait.move.feet[1 - walker.gait.lead]
    last_rise = gait.feet[gait.lead].hold.ankle.y - stepping.start.ankle.y if gait.pace > 0 else 0.0
    swung_rise = stepping.end.ankle.y - stepping.start.ankle.y
    swung = max(walk_tuning.CLIMB_OF_SWING * swung_rise, -walk_tuning.DROP_OF_SWING * swung_rise)
    climb = max(rise, -rise * walk_tuning.CARE_IN_A_DROP, abs(last_rise), swung)
    straining_s = tuning.HARD_CLIMBING_S * max(rise / walker.build.leg - tuning.EASY_CLIMB, 0.0)
    return (tuning.QUICKEST_STEP_S + tuning.CLIMBING_S * climb / walker.build.leg + straining_s) * walker.tempo


@compiled
def _linger(walker: Walker, side: int) -> float:
    return min(walker.style.stepping.legs[side].linger, walk_tuning.MOST_LINGER)


@compiled
def _bob(walker: Walker) -> None:
    """Raises the hip so that the standing knee, bent by taking the weight, straightens through the rest of the step.

    Down stairs it is the other way round: the knee takes the weight nearly straight, and then lowers it.
    """
    move, late = walker.gait.move, tuning.LATE_STANCE
    move.bob = _headroom(walker, 0.5, tuning.MID_STANCE_REACH)
    skew = (_headroom(walker, late, tuning.LATE_STANCE_REACH) / arch(late) - move.bob) / lerp(-1.0, 1.0, late)
    if move.slope < 0 and _on_treads(walker) > 0:
        early = walk_tuning.EARLY_STANCE
        lowering = (_headroom(walker, early, walk_tuning.EARLY_STANCE_REACH) / arch(early) - move.bob) / (2 * early - 1)
        skew = lerp(skew, lowering, _on_treads(walker))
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
    drop = walk_tuning.PELVIC_DROP * walker.style.bearing.body.hip_drop
    hitched = build.half_hips * drop * math.sin(math.pi * (done + walk_tuning.DROP_LEADS))  # the standing leg's joint
    return clamp(ceiling - hitched - hip.y, 0.0, tuning.HIGHEST_BOB * build.leg)
