"""The line between the terrain and the air, and how far from it points are."""

from itertools import pairwise

import numpy as np

from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats

HAIR_M = 1e-6

Span = tuple[float, float]


class Outline:
    """Of the part from x = `left` to x = `right`. Faces where two solids touch are no part of it."""

    def __init__(self, terrain: Terrain, left: float, right: float) -> None:
        corners = terrain.corners_x[(left < terrain.corners_x) & (terrain.corners_x < right)]
        cuts, edges = [left, *corners.tolist(), right], []
        for start, end in pairwise(cuts):
            first, last = _solid_spans(terrain, start + HAIR_M), _solid_spans(terrain, end - HAIR_M)
            edges += [(start, y0, end, y1) for y0, y1 in zip(np.ravel(first), np.ravel(last), strict=False)]
        for x in cuts[1:-1]:
            # Between every other pair of these heights, one side is solid and the other is not.
            levels = np.sort(np.ravel(_solid_spans(terrain, x - HAIR_M) + _solid_spans(terrain, x + HAIR_M)))
            edges += [(x, low, x, high) for low, high in levels.reshape(-1, 2) if high - low > 10 * HAIR_M]
        x0, y0, x1, y1 = np.reshape(edges or [(left, -1e6, right, -1e6)], (-1, 4)).T
        self._terrain, self._starts, self._runs = terrain, x0 + 1j * y0, x1 - x0 + 1j * (y1 - y0)

    def clearance(self, points: Floats) -> tuple[Floats, Floats]:
        """Each point's distance from the terrain, which is negative inside it, and the unit vector that leads away."""
        offsets = (points[..., 0] + 1j * points[..., 1])[..., None] - self._starts
        offsets -= self._runs * np.clip((offsets / self._runs).real, 0, 1)
        nearest = np.take_along_axis(offsets, np.abs(offsets).argmin(axis=-1)[..., None], axis=-1)[..., 0]
        distance = np.abs(nearest) * np.where(self._terrain.contains(points), -1, 1)
        away = np.where(np.abs(distance) > HAIR_M, nearest / np.where(distance, distance, 1), 1j)
        return distance, np.stack([away.real, away.imag], axis=-1)


def _solid_spans(terrain: Terrain, x: float) -> list[Span]:
    """The bottom and the top of each pile of solids at x, from the lowest."""
    bottoms, tops = terrain.spans(np.array(x))
    piles: list[Span] = []
    for bottom, top in sorted(zip(bottoms.tolist(), tops.tolist(), strict=True)):
        if piles and bottom <= piles[-1][1] + HAIR_M:
            piles[-1] = piles[-1][0], max(piles[-1][1], top)
        elif bottom < top:
            piles.append((bottom, top))
    return piles
