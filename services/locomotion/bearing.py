"""What an actor adds to its posture whatever its legs do: the bearing of its style, its gaze and a twist."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.scalars import TINY, clamp, lerp, share_of, smoothstep, wrap
from stickstage.kinematics.solver.vectors import UP, ahead_of, length, level, yaw_towards
from stickstage.services.locomotion import tuning
from stickstage.services.locomotion.state import Activity, Clock, Posture, Walker, point_at
from stickstage.services.locomotion.walking import standing
from stickstage.services.locomotion.walking import tuning as walk_tuning


@compiled
def wear_style(walker: Walker, target: Posture, clock: Clock) -> None:
    """Holds the body as the actor's style, mood and loads say. Less of that is left in a run or a leap."""
    bearing, body, move = walker.style.bearing, walker.style.bearing.body, walker.gait.move
    is_busy = target.effort > 0 or move.activity >= Activity.CROUCH
    weight = tuning.BEARING_IN_A_RUN if is_busy else 1.0
    target.at_ease *= max(1 - bearing.takes_over, 0.0)
    target.lean += clamp(body.lean, -tuning.DEEPEST_BEARING, tuning.DEEPEST_BEARING) * weight
    target.curl += clamp(body.curl, -tuning.DEEPEST_BEARING, tuning.DEEPEST_BEARING) * weight
    target.tilt += body.tilt * weight
    target.head_lean += clamp(body.head, -tuning.DEEPEST_BEARING, tuning.DEEPEST_BEARING) * weight
    target.head_tilt += body.head_tilt * weight
    target.head_turn += body.head_turn * weight
    if body.glance and not (walker.orders.gazing or is_busy):
        target.head_turn += body.glance * _glance(walker, clock)
    if not is_busy:
        steepness = share_of(abs(move.slope), tuning.FLAT_FOOTED[0], tuning.FLAT_FOOTED[1])
        target.drop += min(body.crouch, tuning.LOWEST_CROUCH) * lerp(1.0, walk_tuning.CROUCH_ON_SLOPES, steepness)
    for side in range(2):
        _hold_arm(walker, target, side, is_busy)


@compiled
def _hold_arm(walker: Walker, target: Posture, side: int, is_busy: bool) -> None:
    """In a run or a leap, an arm is held as in the walk only so far as the style stills it."""
    arm, held = walker.style.bearing.arms[side], 1.0
    if is_busy:
        held = max(1 - arm.swing, 0.0)
        target.upper_arms[side] *= 1 - held
        target.elbows[side] = lerp(target.elbows[side], walk_tuning.ELBOW, held)
    target.upper_arms[side] += arm.forward * held
    target.elbows[side] = clamp(target.elbows[side] + arm.elbow * held, 0.0, tuning.TIGHTEST_ELBOW)
    target.wrists[side] += arm.wrist * held
    target.spreads[side] += arm.out * held
    target.swivels[side] += arm.elbow_out * held


@compiled
def _glance(walker: Walker, clock: Clock) -> float:
    """From -1 to 1: a quick turn, and a long look. A film that loops has a whole number of them."""
    phase = standing.own_phase(walker, clock) / walk_tuning.GLANCE_S
    if clock.loop_s:
        phase = math.tau * max(round(clock.loop_s / walk_tuning.GLANCE_S), 1) * clock.seconds / clock.loop_s
    return math.tanh(walk_tuning.GLANCE_SNAP * math.sin(phase) ** 3)


@compiled
def twist(walker: Walker, target: Posture) -> None:
    target.hip_turn += walker.orders.hip_turn
    target.chest_turn += walker.orders.chest_turn
    target.head_turn += walker.orders.head_turn


@compiled
def look(walker: Walker, target: Posture) -> None:
    """The head turns and tips towards what it looks at, and leaves the rest of the way to the eyes."""
    gait, build = walker.gait, walker.build
    sight = point_at(walker.orders.gaze) - gait.hip - UP * (build.torso + build.head_centre)
    distance = max(length(sight), TINY)
    nod = -tuning.GAZE_RANGE * clamp(1.4 * sight.y / distance, -1.0, 1.0)
    bearing = wrap(yaw_towards(sight) - gait.yaw, 0.0)
    is_behind = abs(bearing) > math.pi - TINY
    if is_behind:  # It looks over the shoulder that is nearer the viewer, and so that mirrors hold, without a tilt.
        bearing = math.copysign(math.pi, -ahead_of(gait.yaw).x)
    turn = clamp(tuning.HEAD_FOLLOWS_GAZE * bearing, -tuning.HEAD_TURN_RANGE, tuning.HEAD_TURN_RANGE)
    turn *= smoothstep(4 * length(level(sight)) / distance)  # what is straight overhead has no bearing
    share = 1 - walker.orders.gaze_by_eyes
    target.head_turn += share * turn
    target.head_lean += share * (nod * math.cos(turn) - target.head_lean / 2)
    target.head_tilt += 0.0 if is_behind else share * (nod + gait.frontal * tuning.GAZE_TILT) * math.sin(turn)
