"""Paces a live stage's ticks by the wall clock."""

import time

from stickstage.protocol.columns import TICK_RATE

TICK_S = 1 / TICK_RATE
CATCH_UP_S = 6 * TICK_S  # a clock that is further behind than this lets the time go
IDLE_S = 0.05  # the longest wait for a message while no tick is due


class Pacer:
    def __init__(self) -> None:
        self._due_at = 0.0

    def seconds_left(self) -> float:
        """Until the next tick is due. It is negative while the clock is late."""
        return self._due_at - time.monotonic()

    def count_tick(self) -> None:
        self._due_at = max(self._due_at + TICK_S, time.monotonic() - CATCH_UP_S)

    def slow_down(self, speed: float) -> None:
        """Has the tick that was counted last take as long as it does at that speed."""
        self._due_at += TICK_S / speed - TICK_S

    def reset(self) -> None:
        """Makes the next tick due now, so that time in which the clock stood still is not caught up."""
        self._due_at = time.monotonic()
