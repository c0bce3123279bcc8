"""Finds the parts of the terrain's tops that can be stood on: not too steep, and with no solid in the room above."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Packed, Part
from stickstage.protocol.scene.terrain import Solid
from stickstage.protocol.scene.values import Point

SLACK_M = 1e-6
_BATCH = 16  # tops that are compared with their neighbours at once

Line = list[Point]


class _Tops(Packed):
    """The straight pieces of the solids' tops."""

    left = Part()
    right = Part()
    y = Part()  # at the left end
    slope = Part()
    bottom = Part()  # of its solid
    solid = Part()  # its index

    def height_at(self, x: Floats) -> Floats:
        return self.y + self.slope * (x - self.left)


def exposed_ground(solids: list[Solid], headroom: float, steepest: float) -> Iterator[Line]:
    """Straight pieces of ground, in no order. `steepest` is in radians."""
    rows = [
        (x0, x1, y0, (y1 - y0) / (x1 - x0), solid.bottom, index)
        for index, solid in enumerate(solids)
        for (x0, y0), (x1, y1) in pairwise(solid.top)
        if x1 > x0
    ]
    tops = _Tops(np.array(sorted(rows), dtype=float))
    gentle = tops[np.abs(tops.slope) <= math.tan(steepest)]
    for first in range(0, len(gentle), _BATCH):
        batch = _Tops(gentle.array[first : first + _BATCH])
        neighbours = tops[(tops.left < batch.right.max()) & (tops.right > batch.left.min())]
        starts, ends = _covered(batch, neighbours, headroom)
        for (left, right, y, slope, *_), start, end in zip(batch.array.tolist(), starts, ends, strict=True):
            for span in _left_over(left, right, start[start < end], end[start < end]):
                yield [(x, y + slope * (x - left)) for x in span]


def _covered(tops: _Tops, others: _Tops, headroom: float) -> tuple[Floats, Floats]:
    """For each top and each other, the span of x in which the other's solid is in the way. Most end before they start.

    It is in the way where its top is higher, and its bottom is within the headroom.
    """
    start, end = np.maximum(tops.left[:, None], others.left), np.minimum(tops.right[:, None], others.right)
    own_y, own_slope = tops.height_at(start.T).T, tops.slope[:, None]
    # Of two tops that coincide, the earlier solid's is the ground.
    precedence = np.where(others.solid < tops.solid[:, None], SLACK_M, -SLACK_M)
    higher = others.height_at(start) - own_y + precedence, others.slope - own_slope
    low_enough = own_y + headroom - SLACK_M - others.bottom, own_slope
    origin = start
    for margin, rate in (higher, low_enough):
        crossing = origin - margin / np.where(rate, rate, 1)
        start = np.where(rate > 0, np.maximum(start, crossing), start)
        end = np.where(rate < 0, np.minimum(end, crossing), end)
        end = np.where((rate == 0) & (margin <= 0), -np.inf, end)
    return start, end


def _left_over(left: float, right: float, starts: Floats, ends: Floats) -> list[list[float]]:
    """The spans from `left` to `right` that are in none of the given ones."""
    if not len(starts):
        return [[left, right]]
    order = starts.argsort()
    gaps = np.column_stack([np.append(left, np.maximum.accumulate(ends[order])), np.append(starts[order], right)])
    spans: list[list[float]] = gaps[gaps[:, 1] - gaps[:, 0] > SLACK_M / 10].tolist()
    return spans
