"""Finds the ledges of a terrain: the corners where an upright face meets a top that hands can hold."""

import math
from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.terrain import FAR_M, Terrain
from stickstage.protocol.scene import Point

PROBE_M = 1e-3  # how far to each side of a corner the terrain is looked at
STEEPEST_TOP = 0.9  # rise over run. Hands slip off a top that is steeper.
TERRAINS_KEPT = 64


class Ledge(NamedTuple):
    """`x` and `y` are its corner. One who hangs from it faces `way`: 1 if its top is to the right, and otherwise -1."""

    x: float
    y: float
    way: float
    floor: float  # the y of the ground at its foot, or -inf if there is none
    wall_bottom: float  # the y down to which its face goes. For an overhang that is above the floor.

    @property
    def drop(self) -> float:
        return self.y - self.floor


@lru_cache(maxsize=TERRAINS_KEPT)
def ledges_of(terrain: Terrain) -> tuple[Ledge, ...]:
    """All of them, however low, from left to right. Give it the terrain `at_depth`, since all solid props count."""
    faces = terrain.faces[np.abs(terrain.faces[:, 0]) < FAR_M]
    x, _, y, _ = faces.T
    found = set()
    for way in (-1.0, 1.0):
        outside, inside = x - way * PROBE_M, x + way * PROBE_M
        is_open = ~terrain.contains(np.column_stack([outside, y - PROBE_M]))
        is_open &= ~terrain.contains(np.column_stack([inside, y + PROBE_M]))
        has_top = np.abs(terrain.floor(inside, y + PROBE_M) - y) <= STEEPEST_TOP * PROBE_M
        rows = np.flatnonzero(is_open & has_top)
        floors = terrain.floor(outside[rows], y[rows] - PROBE_M)
        for row, floor in zip(rows.tolist(), floors.tolist(), strict=True):
            bottom = max(_wall_bottom(terrain, inside[row], y[row]), floor)
            found.add(Ledge(float(x[row]), float(y[row]), way, floor, bottom))
    return tuple(sorted(found))


def ledges_between(terrain: Terrain, left: float, right: float) -> tuple[Ledge, ...]:
    """Those whose corners are from x = `left` to x = `right`."""
    ledges = ledges_of(terrain)
    return ledges[bisect_left(ledges, left, key=_x_of) : bisect_right(ledges, right, key=_x_of)]


def ledge_within(terrain: Terrain, point: Point, reach: float, least_drop: float = 0.0) -> Ledge | None:
    """The nearest that a hand gets to from `point`, such as a shoulder, on the ledge's open side.

    `reach` and `least_drop`, which is the room that there must be under it, are in metres.
    """
    near = ledges_between(terrain, point[0] - reach, point[0] + reach)
    usable = (ledge for ledge in near if ledge.drop >= least_drop and (ledge.x - point[0]) * ledge.way >= 0)
    nearest = min(usable, key=lambda ledge: math.dist(ledge[:2], point), default=None)
    return nearest if nearest and math.dist(nearest[:2], point) <= reach else None


def _x_of(ledge: Ledge) -> float:
    return ledge.x


def _wall_bottom(terrain: Terrain, x: float, top: float) -> float:
    """The underside of the pile of solids that ends at `top`."""
    bottoms, tops = terrain.spans(np.array(x))
    lowest = top
    for own_top, own_bottom in sorted(zip(tops.tolist(), bottoms.tolist(), strict=True), reverse=True):
        if own_bottom < lowest <= own_top + PROBE_M:
            lowest = own_bottom
    return lowest
