"""A step with a hop in it, as in a skip: the standing foot springs and lands again while the other swings through."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.solver.footing import Foothold, hip_ceiling, hip_joint, rolled_ankle, set_foot
from stickstage.kinematics.solver.ground import surface
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.scalars import arch, hermite, lerp, share_of, smoothstep
from stickstage.kinematics.solver.vectors import UP, Vec3, at_height, dot, mix
from stickstage.services.locomotion import footwork, moves, tuning
from stickstage.services.locomotion.state import FootMove, Move, Walker
from stickstage.services.locomotion.stepping import footfalls
from stickstage.services.locomotion.walking import strides
from stickstage.services.locomotion.walking import tuning as walk_tuning
from stickstage.services.locomotion.walking.tuning import HOP_LANDS_AT, HOP_ROLLS, TAKE_OFF_AT

ALOFT = HOP_LANDS_AT - TAKE_OFF_AT  # the share of the step
GROUND_SAMPLES = 8
EVEN_GROUND = 0.03  # in legs: how far it may be from a straight line


@compiled
def stride(walker: Walker, pace: float, room: float) -> bool:
    """Plans a hop and a step, within `room` of the standing foot.

    Returns False, with nothing planned, if the style has no hop for that foot, or the ground is too steep or broken.
    """
    gait, move, leg, free = walker.gait, walker.gait.move, walker.build.leg, 1 - walker.gait.lead
    hop = walker.style.stepping.legs[gait.lead].hop * leg
    if hop < walk_tuning.LEAST_HOP * leg or gait.pace == 0:
        return False
    seconds = max(2 * math.sqrt(2 * hop / GRAVITY_M_S2) / ALOFT, 2 * tuning.QUICKEST_STEP_S * walker.tempo)
    longest = strides.step_length(walker, pace) / (1 - ALOFT)
    span = footfalls.even_out(min(pace * seconds, longest), room)
    stance, course = gait.feet[gait.lead].hold.ankle, moves.course(gait)
    if not _is_even(walker, stance, stance + course * span):
        return False
    footfall = footfalls.choose(walker, free, span, room)
    if not footfall.found:
        return False

    run, rise = footfalls.aim(walker, footfall.hold)
    hopping, hopped = move.feet[gait.lead], course * (run * ALOFT)
    hopping.end = _foothold(walker, stance + hopped, move.yaw_to + outward(gait.lead) * tuning.WALKING_TOE_OUT)
    strides.roll_feet(walker, run * (1 - ALOFT))
    hopping.roll_to, hopping.roll_peak = HOP_ROLLS[3], 0.0

    beside_landing = gait.hip + course * dot(stance - gait.hip, course) + hopped
    move.hip_to = strides.hip_at_footfall(walker, beside_landing, run * (1 - ALOFT), rise * (1 - ALOFT))
    move.hip_to -= UP * (walk_tuning.HOP_DIP * leg)
    move.hop, move.ticks, gait.pace = hop, moves.whole_ticks(seconds), min(pace, run / seconds)
    move.velocity_to = (course + UP * (rise / run - tuning.SINK_AT_CONTACT)) * gait.pace
    moves.shed_excess_speed(move)
    strides.swing_foot(walker)
    return True


@compiled
def follow(walker: Walker) -> None:
    """Puts an actor where its step has it at the present tick."""
    gait, move, done = walker.gait, walker.gait.move, moves.share_done(walker.gait.move)
    free, hopping = gait.last_stepped, move.feet[1 - gait.last_stepped]
    flown = share_of(done, TAKE_OFF_AT, HOP_LANDS_AT)
    hip = at_height(moves.hip_path(move, done), _hip_height(walker, hopping, done))
    moves.turn_body(gait, done)

    aloft = 4 * move.hop * flown * (1 - flown) + walk_tuning.HOP_TUCK * walker.build.leg * arch(flown)
    ankle = mix(hopping.start.ankle, hopping.end.ankle, smoothstep(flown)) + UP * aloft
    footwork.put(gait.feet[1 - free], footwork.turned(hopping, ankle, flown), _roll(hopping, done))
    swinging, carried = footwork.hold_at(walker, free, done), move.hop * arch(footwork.share_swung(move, done))
    swinging = Foothold(swinging.ankle + UP * carried, swinging.yaw, swinging.pitch)
    footwork.put(gait.feet[free], swinging, footwork.roll_at(move, free, done))
    moves.put_hip(gait, moves.within_reach_of_the_ground(walker, hip))


@compiled
def _hip_height(walker: Walker, hopping: FootMove, done: float) -> float:
    """The hip springs up from the footfall, flies, and sinks again into the next."""
    move, seconds = walker.gait.move, moves.seconds_of(walker.gait.move)
    leaves = _highest_hip(walker, hopping.start, HOP_ROLLS[1], walk_tuning.HOP_REACH[0], TAKE_OFF_AT)
    lands = _highest_hip(walker, hopping.end, HOP_ROLLS[2], walk_tuning.HOP_REACH[1], HOP_LANDS_AT)
    if done < TAKE_OFF_AT:
        entering, rising = move.velocity_from.y * seconds, (lands - leaves + 4 * move.hop) / ALOFT
        return hermite(move.hip_from.y, entering * TAKE_OFF_AT, leaves, rising * TAKE_OFF_AT, done / TAKE_OFF_AT)
    if done < HOP_LANDS_AT:
        flown = (done - TAKE_OFF_AT) / ALOFT
        return lerp(leaves, lands, flown) + 4 * move.hop * flown * (1 - flown)
    rest, falling = 1 - HOP_LANDS_AT, (lands - leaves - 4 * move.hop) / ALOFT
    return hermite(
        lands, falling * rest, move.hip_to.y, move.velocity_to.y * seconds * rest, (done - HOP_LANDS_AT) / rest
    )


@compiled
def _highest_hip(walker: Walker, hold: Foothold, roll: float, reach: float, done: float) -> float:
    """At that share of the step, over the hopping foot."""
    move: Move = walker.gait.move
    side, build = 1 - walker.gait.last_stepped, walker.build
    joint = hip_joint(build, moves.hip_path(move, done), moves.yaw_at(move, done), side)
    return hip_ceiling(joint, rolled_ankle(build, hold, roll), reach * build.leg)


@compiled
def _roll(hopping: FootMove, done: float) -> float:
    """The heel comes down under the weight, rises to spring, and sinks again after the landing."""
    crouch, take_off, landing, after = HOP_ROLLS
    if done < TAKE_OFF_AT / 2:
        return lerp(hopping.roll_from, crouch, smoothstep(2 * done / TAKE_OFF_AT))
    if done < TAKE_OFF_AT:
        return lerp(crouch, take_off, (2 * done / TAKE_OFF_AT - 1) ** 2)
    if done < HOP_LANDS_AT:
        return hermite(take_off, take_off - crouch, landing, 0.0, (done - TAKE_OFF_AT) / ALOFT)
    return lerp(landing, after, smoothstep(share_of(done, HOP_LANDS_AT, 1.0)))


@compiled
def _foothold(walker: Walker, near: Vec3, yaw: float) -> Foothold:
    spot = at_height(near, surface(walker.ground, near.x, near.y + walker.build.leg).y)
    return set_foot(walker.ground, walker.build, spot, yaw).hold


@compiled
def _is_even(walker: Walker, start: Vec3, end: Vec3) -> bool:
    """Whether the ground from the one place to the other is all but straight, and not too steep to hop along."""
    ground, leg, ceiling = walker.ground, walker.build.leg, start.y + walker.build.leg
    first, last = surface(ground, start.x, ceiling).y, surface(ground, end.x, ceiling).y
    if not abs(last - first) <= math.tan(walk_tuning.STEEPEST_HOP) * abs(end.x - start.x):
        return False
    for index in range(1, GROUND_SAMPLES):
        share = index / GROUND_SAMPLES
        height = surface(ground, lerp(start.x, end.x, share), ceiling).y
        if abs(height - lerp(first, last, share)) > EVEN_GROUND * leg:
            return False
    return True
