"""Finds the ledges of a terrain: the corners where an upright face meets a top that hands can hold."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.terrain import FAR_M, Terrain
from stickstage.protocol.scene.values import Point

PROBE_M = 1e-3  # how far to each side of a corner the terrain is looked at
STEEPEST_TOP = 0.9  # rise over run. Hands slip off a top that is steeper.
CORNERS_KEPT = 1024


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


def ledges_between(
    terrain: Terrain, left: float, right: float, low: float = -FAR_M, high: float = FAR_M
) -> list[Ledge]:
    """Those whose corners are in that box, however small their drop, from left to right.

    Give it the terrain `at_depth`, since all solid props count.
    """
    faces = terrain.faces[1:-1]  # the outermost stand for none
    faces = faces[faces[:, 0].searchsorted(left) : faces[:, 0].searchsorted(right, side="right")]
    corners = {(x, y) for x, _, y, _ in faces[(low <= faces[:, 2]) & (faces[:, 2] <= high)].tolist()}
    return [ledge for corner in sorted(corners) for ledge in _ledges_at(terrain, *corner)]


def ledge_within(terrain: Terrain, point: Point, reach: float, least_drop: float = 0.0) -> Ledge | None:
    """The nearest that a hand gets to from `point`, such as a shoulder, on the ledge's open side.

    `reach` and `least_drop`, which is the room that there must be under it, are in metres.
    """
    near = ledges_between(terrain, point[0] - reach, point[0] + reach, point[1] - reach, point[1] + reach)
    usable = (ledge for ledge in near if ledge.drop >= least_drop and (ledge.x - point[0]) * ledge.way >= 0)
    nearest = min(usable, key=lambda ledge: math.dist(ledge[:2], point), default=None)
    return nearest if nearest and math.dist(nearest[:2], point) <= reach else None


@lru_cache(maxsize=CORNERS_KEPT)
def _ledges_at(terrain: Terrain, x: float, y: float) -> tuple[Ledge, ...]:
    """The one at the top of an upright face, unless something covers it."""
    found = []
    for way in (-1.0, 1.0):
        outside, inside = x - way * PROBE_M, x + way * PROBE_M
        if terrain.contains(np.array([(outside, y - PROBE_M), (inside, y + PROBE_M)])).any():
            continue
        top, floor = terrain.floor(np.array([inside, outside]), np.array([y + PROBE_M, y - PROBE_M])).tolist()
        if abs(top - y) <= STEEPEST_TOP * PROBE_M:
            found.append(Ledge(x, y, way, floor, max(_wall_bottom(terrain, inside, y), floor)))
    return tuple(found)


def _wall_bottom(terrain: Terrain, x: float, top: float) -> float:
    """The underside of the pile of solids that ends at `top`."""
    bottoms, tops = terrain.spans(np.array(x))
    lowest = top
    for own_top, own_bottom in sorted(zip(tops.tolist(), bottoms.tolist(), strict=True), reverse=True):
        if own_bottom < lowest <= own_top + PROBE_M:
            lowest = own_bottom
    return lowest
