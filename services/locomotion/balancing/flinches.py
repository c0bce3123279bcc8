"""Bends the body where a push lands. The posture's springs are driven for a few ticks, and then bring it back."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.scalars import smoothstep
from stickstage.kinematics.solver.vectors import Vec3, ahead_of, dot, left_of, length
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import tuning as gait_tuning
from stickstage.services.locomotion.balancing import tuning
from stickstage.services.locomotion.balancing.state import Balance, Stage
from stickstage.services.locomotion.state import Springs, Walker


@compiled
def drive(walker: Walker, balance: Balance, springs: Springs) -> None:
    """Gives the springs this tick's share of each blow."""
    easing_ticks = tuning.FLINCH_EASES_S * walker.tempo * TICK_RATE
    share = smoothstep((balance.flinch_ticks + 1) / easing_ticks) - smoothstep(balance.flinch_ticks / easing_ticks)
    balance.flinch_ticks += 1
    sinking = 1.0 if balance.stage == Stage.STEADY else tuning.DROP_IN_A_STAGGER
    for part in range(len(balance.blows)):
        blow = Vec3(balance.blows[part].x, balance.blows[part].y, 0.0)
        if share > 0 and length(blow) > 0:
            force = min(math.sqrt(length(blow) / tuning.FLINCH_M_S), tuning.HARDEST_FLINCH) * share
            _kick(walker, springs, tuning.FLINCHES[part], blow * (force / length(blow)))
            springs.rate.drop += tuning.FLINCHES[part].drop * force * sinking


@compiled
def is_flinching(walker: Walker, balance: Balance) -> bool:
    return balance.flinch_ticks < tuning.FLINCH_LASTS_S * walker.tempo * TICK_RATE


@compiled
def _kick(walker: Walker, springs: Springs, flinch: tuning.Flinch, blow: Vec3) -> None:
    """`blow` is as long as the share of the flinch that is to be given."""
    rate, force = springs.rate, length(blow)
    forward, leftward = dot(blow, ahead_of(walker.gait.yaw)), dot(blow, left_of(walker.gait.yaw))
    rate.lean += _spared(flinch.lean * forward)
    rate.curl += _spared(flinch.curl * forward) + flinch.hunch * force
    rate.head_lean += flinch.head * (forward - blow.y / 2)
    rate.sway += flinch.sway * forward
    rate.tilt += flinch.lean * leftward * tuning.ARCHES
    rate.side_curl += flinch.curl * leftward * tuning.ARCHES
    rate.head_tilt += flinch.head * leftward
    rate.side_sway += flinch.sway * leftward
    for side in range(2):
        hanging = force * max(1 - springs.posture.elbows[side] / gait_tuning.RUN_ELBOW, 0.0)
        thrown = flinch.arms * (hanging / 2 - forward) * (1.0 if side == walker.gait.lead else 0.6)
        rate.upper_arms[side] += thrown * (1 - walker.gait.frontal)
        rate.spreads[side] += flinch.arms * hanging * walker.gait.frontal / 2
        rate.elbows[side] += flinch.elbows * hanging


@compiled
def _spared(forward: float) -> float:
    return forward if forward > 0 else forward * tuning.ARCHES
