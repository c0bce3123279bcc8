"""What keeps one who stands alive: it breathes, drifts a little, and now and then shifts its weight to the other leg.

All of it is a function of the clock and the actor's seed. In a film that loops, it starts and ends at rest.
"""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.rigging import LEFT, RIGHT
from stickstage.kinematics.solver.scalars import lerp, smoothstep
from stickstage.kinematics.solver.vectors import ahead_of, dot, left_of
from stickstage.services.locomotion.state import Activity, Clock, Posture, Walker
from stickstage.services.locomotion.walking import tuning as walk_tuning


@compiled
def idle(walker: Walker, target: Posture, clock: Clock) -> None:
    activity = walker.gait.move.activity
    if activity != Activity.STAND and activity != Activity.TURN:
        return
    _breathe(walker, target, clock)
    if not clock.loop_s:
        _drift(walker, target, clock)
    has_own_stance = not math.isnan(walker.build.own.stance[LEFT])
    if activity == Activity.STAND and not (has_own_stance or walker.orders.is_posed):
        _rest_on_a_leg(walker, target, weight_on_left(walker.build.seed, clock))


@compiled
def weight_on_left(seed: float, clock: Clock) -> float:
    """From -1, with the weight on the right leg, to 1. It is 0 as a scene opens, and mostly at one end or the other."""
    first = 1.0 if _random(seed, 0) < 0.5 else -1.0
    if clock.loop_s:
        if clock.loop_s < walk_tuning.SHORTEST_SHIFTING_LOOP_S:
            return 0.0
        late = walk_tuning.LOOP_SHIFT[0] * (_random(seed, 1) - 1)
        on, off = (walk_tuning.LOOP_SHIFT[0] + late) * clock.loop_s, (walk_tuning.LOOP_SHIFT[1] + late) * clock.loop_s
        return first * (_crossed(clock.seconds - on) - _crossed(clock.seconds - off))

    # Time is cut into spells, and the weight crosses once in each, at a moment of the actor's own.
    every = walk_tuning.SHIFT_EVERY_S * lerp(0.8, 1.25, seed)
    spell = math.floor(clock.seconds / every)
    latest = every / 2 if spell == 0 else every - walk_tuning.SHIFT_S
    begins = spell * every + lerp(walk_tuning.FIRST_SHIFT_S, latest, _random(seed, spell + 1))
    to = first if spell % 2 == 0 else -first
    return lerp(0.0 if spell == 0 else -to, to, _crossed(clock.seconds - begins))


@compiled
def _crossed(seconds: float) -> float:
    return smoothstep(seconds / walk_tuning.SHIFT_S)


@compiled
def _random(seed: float, index: int) -> float:
    """From 0 to 1, and always the same for these two."""
    return (math.sin(seed * 9173.0 + index * 78.233) * 43758.5453) % 1.0


@compiled
def _rest_on_a_leg(walker: Walker, target: Posture, on_left: float) -> None:
    """Contrapposto: the hip goes over the straight leg and rises there, and the shoulders tip the other way."""
    gait = walker.gait
    to_foot = gait.feet[LEFT if on_left > 0 else RIGHT].hold.ankle - gait.hip
    shift = to_foot * (walk_tuning.OVER_THE_FOOT * abs(on_left) / walker.build.leg)
    target.sway += dot(shift, ahead_of(gait.yaw))
    target.side_sway += dot(shift, left_of(gait.yaw))
    target.side_curl += walk_tuning.RESTING_SIDE_CURL * on_left
    target.tilt += walk_tuning.RESTING_TILT * on_left
    target.head_tilt += walk_tuning.RESTING_HEAD_TILT * on_left


@compiled
def _breathe(walker: Walker, target: Posture, clock: Clock) -> None:
    """In a film that loops it takes whole breaths."""
    if clock.loop_s:
        breaths = max(round(clock.loop_s / walk_tuning.BREATH_S), 1)
        breath = -(math.sin(math.pi * breaths * clock.seconds / clock.loop_s) ** 4)
    else:
        breath = math.sin(own_phase(walker, clock) / walk_tuning.BREATH_S)
    target.breath = -walk_tuning.BREATH_LEAN * breath
    target.curl -= walk_tuning.BREATH_CURL * breath
    for side in range(2):
        target.elbows[side] += walk_tuning.BREATH_ELBOW * breath


@compiled
def _drift(walker: Walker, target: Posture, clock: Clock) -> None:
    """The drift is across the picture, whichever way the actor faces."""
    phase, frontal = own_phase(walker, clock), walker.gait.frontal
    slow, quick = math.sin(phase / walk_tuning.DRIFT_S[0]), math.sin(phase / walk_tuning.DRIFT_S[1])
    lean, nod = walk_tuning.DRIFT_LEAN * (0.7 * slow + 0.3 * quick), walk_tuning.DRIFT_HEAD * (0.4 * slow - 0.6 * quick)
    target.lean += lean * (1 - frontal)
    target.head_lean += nod * (1 - frontal)
    target.tilt += lean * frontal
    target.head_tilt += nod * frontal


@compiled
def own_phase(walker: Walker, clock: Clock) -> float:
    """In radians, for a period of one second. Each actor has its own phase and its own rate."""
    seed = walker.build.seed
    return math.tau * (clock.seconds * (0.9 + 0.2 * seed) + 100 * seed)
