"""What an actor adds to its posture whatever its legs do: its mood, its gaze, a twist, and its breath."""

import math
from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.scalars import TINY, clamp, lerp, smoothstep, wrap
from stickstage.kinematics.solver.vectors import UP, ahead_of, length, level, yaw_towards
from stickstage.protocol.columns import TICK_RATE, Mood
from stickstage.services.locomotion import tuning
from stickstage.services.locomotion.state import Activity, Posture, Walker, point_at

_BEARINGS = tuple(tuning.Bearing(*map(float, tuning.BEARINGS[mood])) for mood in Mood)
_NEUTRAL = int(Mood.NEUTRAL)
_WHILE_MOVING = 0.6  # the share of a mood's bearing that is kept


class Clock(NamedTuple):
    """`loop_s` is the length of a film that loops, and otherwise 0."""

    seconds: float
    loop_s: float


@compiled
def wear_mood(walker: Walker, target: Posture, clock: Clock) -> None:
    """Any mood but the neutral one also takes the place of the figure's own pose."""
    orders, weight = walker.orders, lerp(_WHILE_MOVING, 1.0, target.at_ease)
    arrived = smoothstep((clock.seconds - orders.mood_changed_at / TICK_RATE) / tuning.BEARING_S)
    neutral = 1.0
    leaving, coming = (1 - arrived) * orders.last_mood_strength, arrived * orders.mood_strength
    for mood, share in ((orders.last_mood, leaving), (orders.mood, coming)):
        bearing, per_degree = _BEARINGS[mood], math.radians(share * weight)
        neutral -= 0.0 if mood == _NEUTRAL else share
        target.lean += bearing.lean * per_degree
        target.curl += bearing.curl * per_degree
        target.head_lean += bearing.head * per_degree
        target.head_tilt += bearing.head_tilt * per_degree
        target.drop += bearing.drop * share * weight
        for side in range(2):
            target.upper_arms[side] += bearing.arm * per_degree
            target.elbows[side] = min(target.elbows[side] + bearing.elbow * per_degree, tuning.TIGHTEST_ELBOW)
    target.at_ease *= max(neutral, 0.0)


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


@compiled
def breath_at(walker: Walker, clock: Clock) -> float:
    """From -1 to 1. In a film that loops it takes whole breaths, which start and end at rest as the spawn pose is."""
    if clock.loop_s:
        breaths = max(round(clock.loop_s / tuning.BREATH_S), 1)
        return -(math.sin(math.pi * breaths * clock.seconds / clock.loop_s) ** 4)
    return math.sin(_own_phase(walker, clock) / tuning.BREATH_S)


@compiled
def idle(walker: Walker, target: Posture, clock: Clock) -> None:
    """Breathing, and a slow drift of the weight, for one who stands."""
    activity, frontal = walker.gait.move.activity, walker.gait.frontal
    if activity != Activity.STAND and activity != Activity.TURN:
        return
    breath = breath_at(walker, clock)
    target.drop += tuning.BREATH_DROP * (-breath if clock.loop_s else 1 - breath / 2)
    target.breath = -tuning.BREATH_LEAN * breath
    target.curl -= tuning.BREATH_CURL * breath
    for side in range(2):
        target.elbows[side] += tuning.BREATH_ELBOW * breath
    if clock.loop_s:
        return

    # The drift is across the picture, whichever way the actor faces.
    phase = _own_phase(walker, clock)
    slow, quick = math.sin(phase / tuning.SWAY_S[0]), math.sin(phase / tuning.SWAY_S[1])
    sway, nod = tuning.SWAY * (0.7 * slow + 0.3 * quick), tuning.SWAY_HEAD * (0.4 * slow - 0.6 * quick)
    target.sway += sway * (1 - frontal)
    target.lean -= sway * (1 - frontal)
    target.head_lean += nod * (1 - frontal)
    target.side_sway += sway * frontal
    target.tilt -= sway * frontal
    target.head_tilt += nod * frontal


@compiled
def _own_phase(walker: Walker, clock: Clock) -> float:
    """Each actor has its own phase and its own rate."""
    seed = walker.build.seed
    return math.tau * (clock.seconds * (0.9 + 0.2 * seed) + 100 * seed)
