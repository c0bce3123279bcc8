"""Plays a running step: the hip sinks over the standing foot, is thrown off it, and flies until the other lands."""

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.solver.footing import hip_ceiling, hip_joint, rolled_ankle
from stickstage.kinematics.solver.scalars import arch, hermite, lerp, share_of, smoothstep
from stickstage.kinematics.solver.vectors import at_height
from stickstage.services.locomotion import footwork, moves
from stickstage.services.locomotion.running import swings, tuning
from stickstage.services.locomotion.running.form import Form, form_of, geared
from stickstage.services.locomotion.running.swings import Hold, Key, Leg, Pelvis, Swing
from stickstage.services.locomotion.state import Move, Walker


@compiled
def follow(walker: Walker) -> None:
    """Puts a runner where its step has it at the present tick."""
    gait, move, done = walker.gait, walker.gait.move, moves.share_done(walker.gait.move)
    stepping, standing = gait.lead, 1 - gait.lead
    pelvis, form = pelvis_at(walker, standing, done), form_of(walker)
    if done <= move.lift_off:
        footwork.put(gait.feet[stepping], move.feet[stepping].start, roll_at(move, stepping, done))
    else:
        swung = footwork.share_swung(move, done)
        swings.put(walker, stepping, pelvis, swings.pose_at(_forward_swing(walker, stepping, form), swung), swung)
    if done <= move.toe_off:
        footwork.put(gait.feet[standing], move.feet[standing].start, roll_at(move, standing, done))
    else:
        leg, share = _trailing(walker, _leaving_key(walker, standing, standing), form, done)
        swings.put(walker, standing, pelvis, leg, share)
    moves.turn_body(gait, done)
    moves.put_hip(gait, pelvis.hip)


@compiled
def lift_feet(walker: Walker, stepping: int) -> float:
    """Lifts both feet over the terrain in the planned step. Returns the metres by which one is still inside it."""
    move, standing, form = walker.gait.move, 1 - stepping, form_of(walker)
    swing, leaving, inside = _forward_swing(walker, stepping, form), _leaving_key(walker, standing, standing), 0.0
    for tick in range(1, move.ticks + 1):
        done = tick / move.ticks
        pelvis = pelvis_at(walker, standing, done)
        if move.lift_off < done < 1:
            swung = footwork.share_swung(move, done)
            inside = max(inside, swings.lift_clear(walker, stepping, pelvis, swings.pose_at(swing, swung), swung))
        if done > move.toe_off:
            leg, share = _trailing(walker, leaving, form, done)
            inside = max(inside, swings.lift_clear(walker, standing, pelvis, leg, share))
    return inside


@compiled
def pelvis_at(walker: Walker, standing: int, done: float) -> Pelvis:
    """At that share of the step. Its flight is a free fall that ends at the move's `hip_to` and `velocity_to`."""
    move, build, seconds = walker.gait.move, walker.build, moves.seconds_of(walker.gait.move)
    hip, yaw, to_go = moves.hip_path(move, done), moves.yaw_at(move, done), (1 - max(done, move.toe_off)) * seconds
    climb = move.velocity_to.y + GRAVITY_M_S2 * to_go
    height = move.hip_to.y - (climb + move.velocity_to.y) / 2 * to_go
    if done < move.toe_off:
        stood, contact_s = done / move.toe_off, move.toe_off * seconds
        height = hermite(move.hip_from.y, move.velocity_from.y * contact_s, height, climb * contact_s, stood)
        ankle = rolled_ankle(build, move.feet[standing].start, roll_at(move, standing, done))
        height = min(
            height + move.bob * arch(stood), hip_ceiling(hip_joint(build, hip, yaw, standing), ankle, build.leg)
        )
    return Pelvis(at_height(hip, height), yaw)


@compiled
def roll_at(move: Move, side: int, done: float) -> float:
    """Of a foot that has yet to leave the ground. The standing one takes the weight, and then rolls onto its ball."""
    plan = move.feet[side]
    if plan.swings:
        return lerp(plan.roll_from, plan.roll_peak, share_of(done, 0.0, move.lift_off) ** 2)
    stood = done / move.toe_off
    settled = lerp(plan.roll_from, plan.roll_peak, smoothstep(stood / tuning.SOLE_DOWN_AT))
    return lerp(settled, plan.roll_to, share_of(stood, tuning.HEEL_RISES_AT, 1.0) ** 2)


@compiled
def trailing_key(form: Form, slope: float) -> Key:
    """The rear leg as the other lands: the heel is on its way up, and the thigh has begun to come forward."""
    thigh, knee = geared(tuning.TRAILING_THIGH, form.gear), geared(tuning.TRAILING_KNEE, form.gear)
    drawn_up = tuning.TRAILING_PER_SLOPE * abs(slope)
    thigh, knee, step_s = thigh + drawn_up / 2, knee + drawn_up, geared(tuning.STEP_S, form.gear)
    driving = (geared(tuning.DRIVEN_THIGH, form.gear) - thigh) / (tuning.THIGH_DRIVES_AT[0] * step_s)
    folding = (geared(tuning.FOLDED_KNEE, form.gear) - knee) / (tuning.KNEE_FOLDS_AT * step_s)
    return Key(Leg(thigh, knee, tuning.POINTED_TOES, 0.0), Leg(driving * 0.7, folding, 0.0, 0.0))


@compiled
def _trailing(walker: Walker, leaving: Key, form: Form, done: float) -> tuple[Leg, float]:
    """The leg that has pushed off, and the share of its way that it has gone. A short flight has time for part."""
    toe_off, step_s = walker.gait.move.toe_off, moves.seconds_of(walker.gait.move)
    seconds = max((1 - toe_off) * step_s, tuning.TRAILING_S * walker.tempo)
    share = (done - toe_off) * step_s / seconds
    return swings.between(leaving, trailing_key(form, walker.gait.move.slope), seconds, share), share


@compiled
def _leaving_key(walker: Walker, standing: int, side: int) -> Key:
    """A leg as its foot leaves the ground."""
    move, hold = walker.gait.move, walker.gait.move.feet[side].start
    done = move.toe_off if side == standing else move.lift_off
    last = done - 1 / move.ticks
    before = swings.leg_on(walker, side, pelvis_at(walker, standing, last), hold, roll_at(move, side, last))
    pose = swings.leg_on(walker, side, pelvis_at(walker, standing, done), hold, roll_at(move, side, done))
    # The foot stops rolling for a moment, or its toes would flick.
    rolled = roll_at(move, side, done) - roll_at(move, side, last)
    return swings.key_after(Leg(before.thigh, before.knee, before.toes - rolled, before.aside), pose)


@compiled
def _forward_swing(walker: Walker, side: int, form: Form) -> Swing:
    """The heel folds up under the hip, the knee drives through, and the foot reaches out and is drawn back to land."""
    move = walker.gait.move
    start = _leaving_key(walker, 1 - side, side) if move.lift_off else swings.first_key(walker, side)
    end, gear = swings.landing_key(walker, side, tuning.PAWING), max(form.gear, form.driving)
    size = move.vigour * lerp(1.0, tuning.BRAKING_SWING, form.braking)
    thigh = geared(tuning.DRIVEN_THIGH, gear) * size + tuning.THIGH_PER_SLOPE * move.slope
    knee = geared(tuning.FOLDED_KNEE, gear) * size * lerp(1.0, tuning.DRIVING_FOLD, form.driving)
    middle = Leg(
        max(thigh, end.pose.thigh + tuning.THIGH_ABOVE_LANDING),
        max(knee, end.pose.knee + tuning.THIGH_ABOVE_LANDING),
        tuning.COCKED_TOES,
        end.pose.aside,
    )
    # A knee that has further to fold takes longer over it.
    knee_at = tuning.KNEE_FOLDS_AT * lerp(1.6, 1.0, share_of(start.pose.knee / middle.knee, 0.2, 0.6))
    seconds = (1 - move.lift_off) * moves.seconds_of(move)
    leisure = share_of(seconds, tuning.HOLDS_SPLIT_S[0], tuning.HOLDS_SPLIT_S[1]) * (
        1 - max(form.driving, form.braking)
    )
    thigh_at = lerp(tuning.THIGH_DRIVES_AT[0], tuning.THIGH_DRIVES_AT[1], leisure)
    return Swing(
        start, middle, end, Hold(thigh_at, thigh_at + tuning.SPLIT_HELD * leisure), Hold(knee_at, knee_at), seconds
    )
