"""Hides each change of clip, and the hand-off to physics: the pose jumps to the new one, plus the difference, which
then dies away. So anything can follow anything at any moment, and only the new one has to be played meanwhile.
"""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Pair, Record, numbers_of
from stickstage.kinematics.solver.controls import Arm, Controls, Foot
from stickstage.kinematics.solver.rigging import outward
from stickstage.kinematics.solver.rotations import (
    Quat,
    about_x,
    about_y,
    inverse,
    rotate,
    signed_like,
    turn_by,
    turn_of,
)
from stickstage.kinematics.solver.scalars import clamp, hermite, wrap
from stickstage.kinematics.solver.solve import arm_line, set_arm_line
from stickstage.kinematics.solver.vectors import UP, Vec3, length, level
from stickstage.protocol.columns import TICK_RATE
from stickstage.services.rig.posing.flat_arms import RAISED_BY_WAY_OF
from stickstage.services.rig.posing.foot_locks import FootLock

STEP_SHARE = 0.6  # of the blend. The feet go one after the other, so that they step and do not slide.
STEP_LIFT = 0.3  # of how far a foot goes
HIGHEST_STEP = 0.1  # of a leg
UNNOTICED = (0.02, 0.006)  # of a leg: a gap in the hip, and in a foot
LONG_WAY_ROUND = 1.25 * math.pi  # an arm swings further than this only by going the other way
UNHURRIED_S = 0.4  # a blend that is given so long takes longer if an arm has far to go
EASY_SWEEP_RAD_S = 4.5
LONGEST_S = 0.7
MOMENTUM = 0.7  # of the pace at which a clip is interrupted
ANOTHER_WAY_ROUND = 0.5  # radians in a tick, which is no motion, but another way to state the same gap
MOMENT = 1e-3  # of a blend, over which its rate is measured

_LEFT_ARM, _ARM_WIDTH = Controls.fields["arms"].offset, Arm.width
_SWING, _SPREAD, _SWIVEL = (Arm.fields[name].offset for name in ("swing", "spread", "swivel"))
_FIRST_ANGLE = Controls.fields["lean"].offset
_LEFT_FOOT = Controls.fields["feet"].offset
_RIGHT_FOOT = _LEFT_FOOT + Foot.width


class Blend(Record):
    """An arm's `swing`, `spread` and `swivel` here hold the x, y and z of one turn, from the way that the chest faces.

    The angles themselves would not do: those of an arm that passes straight out to the side change all at once.
    """

    gap: Controls  # as it began
    rate: Controls  # per blend, likewise
    done: float  # from 0 to 1
    seconds: float  # 0 when there is none
    steps: bool  # whether the feet step across their gaps
    locks: Pair[FootLock]  # which may have taken those over, and may outlast the blend


BLEND = Blend.column("blend")


@compiled
def begin(blend: Blend, shown: Controls, new: Controls, seconds: float, steps: bool) -> None:
    """Makes it the blend that starts by showing `new` as `shown`, and takes over the pace of the one in progress."""
    rates = numbers_of(blend.rate)
    for index in range(len(rates)):
        now, later = _gap(blend, index, blend.done), _gap(blend, index, blend.done + MOMENT)
        rates[index] = (later - now) / (MOMENT * max(blend.seconds, MOMENT))
    measure(blend.gap, shown, new)
    if steps and seconds >= UNHURRIED_S:
        furthest = max(_sweep(blend.gap.arms[0]), _sweep(blend.gap.arms[1]))
        seconds = max(seconds, min(furthest / EASY_SWEEP_RAD_S, LONGEST_S))
    for index in range(len(rates)):
        rates[index] *= seconds
    blend.done, blend.seconds, blend.steps = 0.0, seconds, steps


@compiled
def keep_momentum(blend: Blend, earlier_gap: Controls) -> None:
    """Has a blend that has just begun carry on what was moving. `earlier_gap` is what it would have had a tick ago."""
    for index in range(_FIRST_ANGLE, _LEFT_FOOT):
        step = numbers_of(blend.gap)[index] - numbers_of(earlier_gap)[index]
        if abs(step) < ANOTHER_WAY_ROUND:
            numbers_of(blend.rate)[index] += MOMENTUM * step * TICK_RATE * blend.seconds


@compiled
def measure(gap: Controls, shown: Controls, new: Controls) -> None:
    """Fills in the `gap` that makes `new` look like `shown`."""
    turn_nearest(shown, new)
    for index in range(len(numbers_of(gap))):
        numbers_of(gap)[index] = numbers_of(shown)[index] - numbers_of(new)[index]
    for side in range(2):
        arm, turn = gap.arms[side], _turn_between(_own_line(new, side), _own_line(shown, side))
        arm.swing, arm.spread, arm.swivel, arm.plane = turn.x, turn.y, turn.z, 0.0


@compiled
def _sweep(gap: Arm) -> float:
    """The angle through which a forearm has to turn."""
    return length(Vec3(gap.swing, gap.spread, gap.swivel)) + abs(gap.fold) / 2


@compiled
def _own_line(controls: Controls, side: int) -> Quat:
    """An arm's line from the way that the chest faces, signed so that the way to another is that of raising an arm."""
    arm = controls.arms[side]
    half_raised = about_y(outward(side) * arm.plane) * about_x(-math.copysign(RAISED_BY_WAY_OF, arm.fold))
    return signed_like(inverse(_chest(controls)) * arm_line(controls, side), half_raised)


@compiled
def _chest(controls: Controls) -> Quat:
    return about_y(controls.yaw + controls.chest_turn)


@compiled
def _turn_between(start: Quat, end: Quat) -> Vec3:
    turn = turn_of(end * inverse(start))
    return turn * (1 - math.tau / length(turn)) if length(turn) > LONG_WAY_ROUND else turn


@compiled
def turn_nearest(old: Controls, new: Controls) -> None:
    """Adds whole turns to the angles of `old`, so that going from each to that of `new` is the natural way round."""
    old.yaw, old.lean, old.tilt = wrap(old.yaw, new.yaw), wrap(old.lean, new.lean), wrap(old.tilt, new.tilt)
    old.head_lean, old.head_tilt = wrap(old.head_lean, new.head_lean), wrap(old.head_tilt, new.head_tilt)
    old.hip_turn, old.chest_turn = wrap(old.hip_turn, new.hip_turn), wrap(old.chest_turn, new.chest_turn)
    old.head_turn = wrap(old.head_turn, new.head_turn)
    for side in range(2):
        was, arm = old.arms[side], new.arms[side]
        jump = _raised(was.swing, was.fold) - _raised(arm.swing, arm.fold)
        was.swing = arm.swing + (wrap(jump, 0.0) if abs(jump) > LONG_WAY_ROUND else jump)
        old.feet[side].yaw = wrap(old.feet[side].yaw, new.feet[side].yaw)
        was.roll = wrap(was.roll, arm.roll)
        old.feet[side].knee = wrap(old.feet[side].knee, new.feet[side].knee)
        old.feet[side].pitch = wrap(old.feet[side].pitch, new.feet[side].pitch)


@compiled
def advance(blend: Blend, seconds: float) -> None:
    if blend.seconds > 0:
        blend.done += seconds / blend.seconds
    if blend.done >= 1:
        blend.done = blend.seconds = 0.0


@compiled
def apply(blend: Blend, controls: Controls, leg: float) -> None:
    if blend.seconds == 0:
        return
    for index in range(len(numbers_of(controls))):
        numbers_of(controls)[index] += _gap(blend, index, blend.done)
    for side in range(2):
        arm, first = controls.arms[side], _LEFT_ARM + side * _ARM_WIDTH
        x, y = _gap(blend, first + _SWING, blend.done), _gap(blend, first + _SPREAD, blend.done)
        turn = Vec3(x, y, _gap(blend, first + _SWIVEL, blend.done))
        arm.swing, arm.spread, arm.swivel = arm.swing - turn.x, arm.spread - turn.y, arm.swivel - turn.z  # not angles
        set_arm_line(controls, side, turn_by(rotate(_chest(controls), turn)) * arm_line(controls, side))
    for side in range(2 if blend.steps else 0):
        controls.feet[side].ankle += step_lift(blend.gap.feet[side].ankle, side, blend.done, leg)


@compiled
def moves_legs(blend: Blend, leg: float) -> bool:
    return moves_feet(blend, leg) or (blend.seconds > 0 and blend.steps and length(blend.gap.hip) > UNNOTICED[0] * leg)


@compiled
def moves_feet(blend: Blend, leg: float) -> bool:
    furthest = max(length(blend.gap.feet[0].ankle), length(blend.gap.feet[1].ankle))
    return blend.seconds > 0 and blend.steps and furthest > UNNOTICED[1] * leg


@compiled
def measure_foot(blend: Blend, side: int, leg: float, gap: Foot) -> None:
    """Fills in `gap` with all that the blend now adds to that foot."""
    for index in range(len(numbers_of(gap))):
        numbers_of(gap)[index] = _gap(blend, (_RIGHT_FOOT if side else _LEFT_FOOT) + index, blend.done)
    gap.ankle += step_lift(blend.gap.feet[side].ankle, side, blend.done, leg)


@compiled
def let_go_of_feet(blend: Blend) -> None:
    for index in range(_LEFT_FOOT, len(numbers_of(blend.gap))):
        numbers_of(blend.gap)[index] = numbers_of(blend.rate)[index] = 0.0


@compiled
def step_share(side: int, done: float) -> float:
    """How much of its own step a foot has taken, when so much of a blend is done."""
    return clamp((done - side * (1 - STEP_SHARE)) / STEP_SHARE, 0.0, 1.0)


@compiled
def step_lift(travel: Vec3, side: int, done: float, leg: float) -> Vec3:
    highest = min(STEP_LIFT * length(level(travel)), HIGHEST_STEP * leg)
    return UP * (highest * math.sin(math.pi * step_share(side, done)) ** 2)


@compiled
def _raised(swing: float, fold: float) -> float:
    """The same swing, counted by way of the side on which an arm with that elbow is raised."""
    return wrap(swing, math.copysign(RAISED_BY_WAY_OF, fold))


@compiled
def _gap(blend: Blend, index: int, done: float) -> float:
    """What is left of the gap in one of the controls' numbers."""
    if blend.seconds == 0:
        return 0.0
    if blend.steps and index >= _LEFT_FOOT:
        done = step_share(0 if index < _RIGHT_FOOT else 1, done)
    return hermite(numbers_of(blend.gap)[index], numbers_of(blend.rate)[index], 0.0, 0.0, min(done, 1.0))
