"""What the upper body does in a leap or a fall."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.rigging import LEFT, RIGHT, outward
from stickstage.kinematics.solver.scalars import arch, clamp, lerp, share_of, smoothstep
from stickstage.kinematics.solver.vectors import ahead_of, dot, length
from stickstage.kinematics.stance import STANDING_REACH
from stickstage.services.locomotion import moves
from stickstage.services.locomotion.leaping import flight, tuning
from stickstage.services.locomotion.state import Activity, Posture, Walker
from stickstage.services.locomotion.stepping import senses


@compiled
def follow_legs(walker: Walker, target: Posture) -> None:
    """The body gathers, stretches, tucks and takes the landing. The arms throw and balance, or in a long fall flail."""
    gait, activity = walker.gait, walker.gait.move.activity
    # By a wall the arms stay bent and low.
    take_off = gait.move.hip_to if activity == Activity.CROUCH else gait.move.hip_from
    room = abs(senses.wall_ahead(gait).x - take_off.x) / walker.build.leg
    cramped = 1 - share_of(room, tuning.CRAMPED[0], tuning.CRAMPED[1])
    if gait.pace == 0:
        _bend(walker, target)
        for side in range(2):
            _swing_arm(walker, target, side, cramped)
    if gait.pace > 0:
        _hurdle(walker, target, cramped, 1.0)
    elif activity == Activity.FLY and length(gait.move.feet[gait.lead].tangent) > 0:  # it has sprung from one foot
        _hurdle(walker, target, cramped, 1 - smoothstep(moves.share_done(gait.move)))

    wild = flight.flailing(gait) if activity == Activity.FLY else 0.0
    for side in range(2):
        flailing = tuning.FLAIL_ARM[0] - tuning.FLAIL_ARM[1] * math.sin(flight.flail_phase(walker, side))
        target.upper_arms[side] = lerp(target.upper_arms[side], flailing, wild)
    target.lean = lerp(target.lean, tuning.FLAIL_LEAN, wild)


@compiled
def _hurdle(walker: Walker, target: Posture, cramped: float, weight: float) -> None:
    """In stride, the arms are thrown wide against the legs, and close for the landing. Blends that in by `weight`."""
    gait, move = walker.gait, walker.gait.move
    landing = smoothstep(2 * moves.share_done(move) - 1) if move.activity == Activity.FLY else 0.0
    wide = (1 - landing / 2) * (1 - cramped / 2)
    for side in range(2):
        is_front = side == gait.lead
        arm, elbow = tuning.VAULT_ARMS[0] if is_front else tuning.VAULT_ARMS[1]
        target.upper_arms[side] = lerp(target.upper_arms[side], arm * wide, weight)
        target.elbows[side] = lerp(target.elbows[side], elbow, weight)
    target.hip_turn = -outward(gait.lead) * tuning.VAULT_TURN[0] * wide * weight
    target.chest_turn = outward(gait.lead) * tuning.VAULT_TURN[1] * wide * weight
    target.lean = lerp(target.lean, lerp(tuning.VAULT_LEAN[0], tuning.VAULT_LEAN[1], landing), weight)


@compiled
def _bend(walker: Walker, target: Posture) -> None:
    """The torso bows as the knees bend, arches as it leaves the ground, and closes over the tuck."""
    gait, move, done = walker.gait, walker.gait.move, moves.share_done(walker.gait.move)
    if move.activity == Activity.FLY:
        stretch = (1 - smoothstep(done / tuning.TUCKED_AT)) * _strength(walker, move.velocity_from.y)
        angle = math.atan2(dot(move.velocity_from, ahead_of(gait.yaw)), abs(move.velocity_from.y))
        tuck = arch(share_of(done, 0.2, 1.0)) * flight.tuck_of(walker)
        target.lean = (tuning.STRETCH_ARCH + tuning.STRETCH_LEAN * angle) * stretch + tuning.TUCK_LEAN * tuck
        target.curl = tuning.STRETCH_CURL * stretch + tuning.TUCK_CURL * tuck
        target.chest_turn = -outward(gait.lead) * tuning.TUCK_TURN * tuck * (1 - gait.frontal)
        target.head_lean = tuning.TUCK_NOD * (smoothstep(2 * done - 0.5) * flight.tuck_of(walker) - stretch / 2)
        return
    is_landing = move.activity == Activity.LAND
    climb = min(gait.velocity.y, 0.0) if is_landing else gait.velocity.y
    hip_soon = gait.hip.y + climb * tuning.CROUCH_LEAD_S * walker.tempo
    above_feet = (hip_soon - (gait.feet[LEFT].hold.ankle.y + gait.feet[RIGHT].hold.ankle.y) / 2) / walker.build.leg
    lowered = clamp(STANDING_REACH - above_feet, 0.0, tuning.DEEPEST_CROUCH)
    target.lean = (tuning.LANDING_LEAN_PER_CROUCH if is_landing else tuning.LEAN_PER_CROUCH) * lowered
    if is_landing:
        target.curl = tuning.LANDING_CURL * lowered / tuning.DEEPEST_CROUCH
        target.head_lean = tuning.LANDING_NOD * lowered / tuning.DEEPEST_CROUCH


@compiled
def _swing_arm(walker: Walker, target: Posture, side: int, cramped: float) -> None:
    """The arms wind up and are thrown together. They part for balance on the way down, and drop with the landing."""
    gait, move, done = walker.gait, walker.gait.move, moves.share_done(walker.gait.move)
    which, highest = 0 if side == gait.lead else 1, tuning.LAUNCH_ARM * (1 - 0.8 * cramped)
    thrown, balanced, dropped = 0.0, 0.0, 0.0
    if move.activity == Activity.CROUCH:
        leisure = min(moves.seconds_of(move) / (tuning.CROUCH_S[0] + tuning.CROUCH_S[1]) * 2, 1.0)
        wound = tuning.WIND_UP_ARM * smoothstep(2 * done / tuning.THROWS_ARMS_AT)
        thrown = lerp(wound, 0.8 * highest, smoothstep(share_of(done, tuning.THROWS_ARMS_AT, 1.0)))
        thrown *= _strength(walker, move.velocity_to.y) * leisure
    elif move.activity == Activity.FLY:
        opened = smoothstep(share_of(done, tuning.ARMS_OPEN[0], tuning.ARMS_OPEN[1]))
        thrown = highest * _strength(walker, move.velocity_from.y) * (1 - opened)
        balanced = opened * _strength(walker, max(move.velocity_from.y, -move.velocity_to.y))
    else:
        dropped = _strength(walker, -move.velocity_from.y) * (1 - smoothstep((done - 0.3) / 0.6))

    # Seen from the front, the two arms are alike.
    apart = tuning.ARMS_APART * clamp(abs(thrown) / -tuning.WIND_UP_ARM, 0.0, 1.0) * (1 - 2 * which)
    held = tuning.BALANCE_ARMS[which] * balanced + tuning.LANDING_ARMS[which] * dropped
    target.upper_arms[side] = thrown + (apart + held) * (1 - gait.frontal)
    target.spreads[side] = tuning.BALANCE_SPREAD * balanced + tuning.LANDING_SPREAD * dropped
    elbow = lerp(tuning.ELBOW, tuning.BALANCE_ELBOW, balanced + dropped) + max(thrown, 0.0) / 6
    target.elbows[side] = max(elbow, tuning.ELBOW + tuning.CRAMPED_ELBOW * cramped)


@compiled
def _strength(walker: Walker, climb_m_s: float) -> float:
    """From 0 to 1, by the speed at which it leaves the ground or meets it."""
    return share_of(climb_m_s, 0.0, 0.7 * tuning.STRONG_LAUNCH_M_S * walker.tempo)
