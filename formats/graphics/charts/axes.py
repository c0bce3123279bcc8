"""The range of a chart's values, and round numbers to mark along it."""

import math
from collections.abc import Iterable

from stickstage.protocol.scene.graphics import Axis, ChartKind

MOST_STEPS = 5
ROUND_STEPS = (1, 2, 2.5, 5, 10)
FLAT_SHARE = 0.25  # a line whose values differ by less of the greatest would look flat from zero
ROUNDING = 1e-9


def axis_for(values: Iterable[float], kind: ChartKind) -> Axis:
    """From one round number to another. It includes zero, unless that would flatten a line."""
    numbers = list(values)
    low, high = min(numbers, default=0.0), max(numbers, default=0.0)
    if kind != "line" or not ROUNDING < (high - low) / max(abs(low), abs(high), ROUNDING) < FLAT_SHARE:
        low, high = min(low, 0.0), max(high, 0.0)
    high = high if high - low > ROUNDING else low + 1
    step = _step(high - low, whole=all(number == round(number) for number in numbers))
    return Axis(math.floor(low / step + ROUNDING) * step, math.ceil(high / step - ROUNDING) * step, step)


def axis_between(low: float, high: float) -> Axis:
    """With exactly those ends."""
    return Axis(low, high, _step(high - low, whole=False))


def ticks_of(axis: Axis) -> list[float]:
    """The round numbers within it."""
    first, last = math.ceil(axis.low / axis.step - ROUNDING), math.floor(axis.high / axis.step + ROUNDING)
    return [float(f"{number * axis.step:.12g}") for number in range(first, last + 1)]


def _step(span: float, *, whole: bool) -> float:
    """The least round one that covers the span in MOST_STEPS. Counts of things get only `whole` steps."""
    decade = 10.0 ** math.floor(math.log10(span / MOST_STEPS))
    steps = (each * decade for each in ROUND_STEPS if each != 2.5 or decade >= 10)
    step = next(each for each in steps if each * MOST_STEPS >= span * (1 - ROUNDING))
    return max(step, 1.0) if whole else step
