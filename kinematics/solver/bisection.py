"""Binary search for compiled code, which reads `Many`s and so cannot call numpy's."""

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many


@compiled
def count_below(ascending: Many[float], value: float, or_equal: bool = False) -> int:
    """How many of the numbers are less than `value`."""
    low, high = 0, len(ascending)
    while low < high:
        middle = (low + high) // 2
        if ascending[middle] < value or (or_equal and ascending[middle] == value):
            low = middle + 1
        else:
            high = middle
    return low
