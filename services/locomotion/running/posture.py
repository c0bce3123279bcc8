"""What the upper body does in a run."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.rigging import LEFT, RIGHT, outward
from stickstage.kinematics.solver.scalars import clamp, share_of
from stickstage.kinematics.solver.vectors import ahead_of, dot, length, level
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.locomotion import moves, tuning
from stickstage.services.locomotion.running import tuning as run_tuning
from stickstage.services.locomotion.state import Posture, Walker


@compiled
def follow_legs(walker: Walker, target: Posture) -> None:
    """Sets the targets of the arms, the twist and the lean."""
    gait, move, leg, ahead = walker.gait, walker.gait.move, walker.build.leg, ahead_of(walker.gait.yaw)
    apart = dot(gait.feet[LEFT].hold.ankle - gait.feet[RIGHT].hold.ankle, ahead) / leg
    parting = dot(gait.feet[LEFT].velocity - gait.feet[RIGHT].velocity, ahead) / leg * walker.tempo * 0.4
    easing = 1 / math.hypot(1.0, apart / run_tuning.WIDEST_ARMS)  # a sprinter's arms do not swing as wide as its legs
    leisure = min(moves.seconds_of(move) / run_tuning.FULL_ARM_SWING_S, 1.0)
    apart, parting = apart * easing * leisure, parting * easing**3 * leisure
    for side in range(2):
        against = -outward(side) * run_tuning.RUN_ARM_SWING
        target.upper_arms[side] = against * (apart + tuning.ARM_LEAD_S * parting) + run_tuning.RUN_ARM_BIAS
        target.elbows[side] = tuning.RUN_ELBOW + against * (apart + tuning.ELBOW_LEAD_S * parting) / 4
    target.hip_turn = -tuning.PELVIS_TURN * (apart + tuning.ARM_LEAD_S * parting)
    target.chest_turn = tuning.CHEST_TURN * (apart + tuning.ARM_LEAD_S * parting)

    speed = length(level(gait.velocity)) / walker.tempo
    gained = dot(move.velocity_to - move.velocity_from, ahead) * TICK_RATE / max(move.ticks, 1)
    walking = tuning.WALK_LEAN * share_of(speed, 0.0, tuning.NATURAL_WALK_M_S)
    running = (run_tuning.RUN_LEAN - tuning.WALK_LEAN) * share_of(
        speed, tuning.NATURAL_WALK_M_S, tuning.NATURAL_RUN_M_S
    )
    hill = tuning.LEAN_PER_SLOPE * (move.slope if move.slope > 0 else move.slope / 2)
    target.lean = walking + running + tuning.LEAN_PER_M_S2 * clamp(gained, -5.0, 5.0) + hill
