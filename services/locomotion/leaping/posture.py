"""What the upper body does in a leap or a fall."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.rigging import LEFT, RIGHT
from stickstage.kinematics.solver.scalars import clamp, lerp, share_of, smoothstep
from stickstage.kinematics.stance import STANDING_REACH
from stickstage.services.locomotion import moves
from stickstage.services.locomotion.leaping import flight
from stickstage.services.locomotion.leaping import tuning as leap_tuning
from stickstage.services.locomotion.planning import senses
from stickstage.services.locomotion.state import Activity, Posture, Walker


@compiled
def follow_legs(walker: Walker, target: Posture) -> None:
    """The torso bows as the knees bend, the arms throw and balance, and in a long fall they flail."""
    gait, leg, is_flying = walker.gait, walker.build.leg, walker.gait.move.activity == Activity.FLY
    share = leap_tuning.VAULT_ARMS if gait.pace > 0 else 1.0
    hip_soon = gait.hip.y + (0.0 if is_flying else gait.velocity.y * leap_tuning.CROUCH_LEAD_S * walker.tempo)
    above_feet = (hip_soon - (gait.feet[LEFT].hold.ankle.y + gait.feet[RIGHT].hold.ankle.y) / 2) / leg
    lowered = clamp(STANDING_REACH - above_feet, 0.0, leap_tuning.DEEPEST_CROUCH)
    target.lean += leap_tuning.LEAN_PER_CROUCH * lowered * share * (0.4 if is_flying else 1.0)

    # By a wall the arms stay bent and low.
    room = abs(senses.wall_ahead(gait).x - gait.move.hip_from.x) / leg
    cramped = 1 - share_of(room, leap_tuning.CRAMPED[0], leap_tuning.CRAMPED[1])
    arm = _leaping_arm(walker, cramped)
    wild = flight.flailing(gait) if is_flying else 0.0
    for side in range(2):
        flailing = leap_tuning.FLAIL_ARM[0] - leap_tuning.FLAIL_ARM[1] * math.sin(flight.flail_phase(walker, side))
        target.upper_arms[side] = lerp(target.upper_arms[side] + arm * share, flailing, wild)
        target.elbows[side] += max(arm / 3, leap_tuning.CRAMPED_ELBOW * cramped) * share
    target.lean = lerp(target.lean, leap_tuning.FLAIL_LEAN, wild)


@compiled
def _leaping_arm(walker: Walker, cramped: float) -> float:
    """The arms wind up behind, throw forward at the launch, and reach out for balance until the landing is over."""
    move, done, strong = (
        walker.gait.move,
        moves.share_done(walker.gait.move),
        leap_tuning.STRONG_LAUNCH_M_S * walker.tempo,
    )
    highest = leap_tuning.LAUNCH_ARM * (1 - 0.8 * cramped)
    if move.activity == Activity.CROUCH:
        leisure = min(moves.seconds_of(move) / (leap_tuning.CROUCH_S[1] * walker.tempo), 1.0)
        effort = share_of(move.velocity_to.y, 0.0, 0.8 * strong) * leisure
        return effort * lerp(leap_tuning.WIND_UP_ARM, 0.8 * highest, smoothstep((done - 0.4) / 0.6))
    if move.activity == Activity.FLY:
        thrown = highest * share_of(move.velocity_from.y, 0.0, 0.8 * strong)
        return lerp(thrown, leap_tuning.BALANCE_ARM, smoothstep(done / 0.7))
    return leap_tuning.BALANCE_ARM * share_of(-move.velocity_from.y, 0.0, strong) * (1 - smoothstep((done - 0.2) / 0.6))
