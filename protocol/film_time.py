"""The film's time, which slow motion makes longer than the stage's. Both are counted in ticks.

A scene, its trace and all state keep the stage's time. Whatever is watched or heard keeps the film's.
"""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from stickstage.protocol.codec import Floats
from stickstage.protocol.tables import Table

DECIMALS = 6  # so that a moment which is meant to fall on a tick does


class SlowMotion(Struct, frozen=True):
    """The ticks from `start` until just before `end` are played at `speed`."""

    start: int = 0
    end: int = 0
    speed: float = 1.0

    def speed_at(self, tick: int) -> float:
        return self.speed if self.start <= tick < self.end else 1.0

    def film_ticks(self, since: float, until: float) -> float:
        """How long the film takes from one of the stage's moments to a later one."""
        slowed = max(min(until, self.end) - max(since, self.start), 0)
        return until - since + slowed * (1 / self.speed - 1)


SLOW_MOTION: Table[SlowMotion] = Table("slow_motion", SlowMotion)  # the action runner's: the latest, if there is one


class _Stretch(NamedTuple):
    """From the stage's `tick` on, which the film shows at `film_tick`, it plays at `speed`."""

    tick: int
    film_tick: float
    speed: float


class FilmClock:
    """Turns the stage's ticks into the film's, and back. It must be told each tick at which the speed changes."""

    def __init__(self) -> None:
        self._stretches = [_Stretch(0, 0.0, 1.0)]

    @property
    def speed(self) -> float:
        """The latest that it was told."""
        return self._stretches[-1].speed

    def set_speed(self, tick: int, speed: float) -> None:
        if speed != self.speed:
            self._stretches.append(_Stretch(tick, self.film_tick(tick), speed))

    def film_tick(self, tick: float) -> float:
        index = bisect_right(self._stretches, tick, key=lambda stretch: stretch.tick)
        stretch = self._stretches[max(index - 1, 0)]
        return round(stretch.film_tick + (tick - stretch.tick) / stretch.speed, DECIMALS)

    def stage_tick(self, film_tick: float) -> float:
        return round(float(self.stage_ticks(np.array(film_tick))), DECIMALS)

    def stage_ticks(self, film_ticks: Floats) -> Floats:
        ticks, starts, speeds = np.array(self._stretches).T
        index = np.maximum(starts.searchsorted(film_ticks, side="right") - 1, 0)
        found: Floats = ticks[index] + (film_ticks - starts[index]) * speeds[index]
        return found
