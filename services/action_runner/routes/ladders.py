"""Ladders, and the ledges that each leads to."""

from typing import NamedTuple

import numpy as np

from stickstage.kinematics.ledges import Ledge, ledges_between
from stickstage.kinematics.terrain import Terrain
from stickstage.services.action_runner.routes import tuning


class Ladder(NamedTuple):
    """It stands upright and faces the viewer. Each rung is in the middle of its own share of the height."""

    name: str
    x: float
    bottom: float
    top: float
    width: float
    depth: float
    rung_count: int

    @property
    def spacing(self) -> float:
        return (self.top - self.bottom) / self.rung_count

    @property
    def rungs(self) -> list[float]:
        """Their heights, from the lowest."""
        return [self.bottom + (index + 0.5) * self.spacing for index in range(self.rung_count)]

    def suits(self, height: float) -> bool:
        """Whether an actor of that height can step from rung to rung, and has enough of them."""
        return (
            self.spacing <= tuning.WIDEST_RUNGS * height and self.top - self.bottom >= tuning.SHORTEST_LADDER * height
        )


def ground_under(terrain: Terrain, ladder: Ladder, height: float) -> float | None:
    """The y from which an actor can step onto it, if there is any."""
    floor = float(terrain.floor(np.array(ladder.x), ladder.bottom + ladder.spacing))
    return floor if ladder.bottom - floor <= tuning.HIGHEST_FIRST_RUNG * height else None


def highest_clear(terrain: Terrain, ladder: Ladder, height: float) -> float:
    """The y of the lowest solid that is over a climber's head, or inf."""
    half = tuning.HALF_CLIMBER * height
    bottoms, _ = terrain.spans(ladder.x + np.array([-1, 0, 1]) * min(half, ladder.width / 2))
    return float(bottoms[bottoms > ladder.bottom + ladder.spacing].min(initial=np.inf))


def ledges_beside(terrain: Terrain, ladder: Ladder, height: float) -> list[Ledge]:
    """Those onto which a climber can step from it."""
    reach, ceiling = ladder.width / 2 + tuning.LADDER_GAP * height, highest_clear(terrain, ladder, height)
    lowest = ladder.bottom + tuning.SHORTEST_LADDER * height
    highest = min(ladder.top + tuning.ABOVE_LADDER * height, ceiling - tuning.MANTLE_ROOM * height)
    near = ledges_between(terrain, ladder.x - reach, ladder.x + reach)
    return [ledge for ledge in near if (ledge.x - ladder.x) * ledge.way > 0 and lowest <= ledge.y <= highest]
