"""A shape of a creature's file as arrays, with its curve drawn through its points if it is `smooth`."""

import math
from typing import NamedTuple

import numpy as np

from stickstage.formats.figure.creature.entries import ShapeEntry
from stickstage.formats.figure.creature.strokes import USUAL_WIDTH
from stickstage.kinematics.geometry.curves import hermite
from stickstage.kinematics.mounting.inflating import is_inside
from stickstage.kinematics.mounting.lumps import along_segments
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.errors import InputError, KeyPath

MOST_POINTS = 2000  # of one shape
COARSE_POINTS = 200  # are enough to tell what lies inside one
POLYGON_STEPS, LINE_STEPS = 6, 5  # from one point of a smooth shape to the next
LIES_ON = 0.9  # the share of a shape's points that another must cover
OVERHANG = 0.02  # of its size: a point that is no further outside a shape counts as covered


class Outline(NamedTuple):
    """`radii` and `aside` have a value for each of the `points`."""

    points: Floats
    radii: Floats
    aside: Floats
    closed: bool
    holes: list[Floats]

    @property
    def coarse_rings(self) -> list[Floats]:
        return [_coarse(ring) for ring in (self.points, *self.holes[: COARSE_POINTS // 10])]

    def covers(self, other: "Outline") -> bool:
        """Whether the other lies on it, as a spot or a stripe does."""
        points, own = _coarse(other.points), _coarse(np.column_stack([self.points, self.radii]))
        slack, reach = OVERHANG * (np.ptp(self.points, axis=0).max() + self.radii.max()), _coarse(other.radii)
        following = np.roll(own, -1, axis=0) if self.closed else np.vstack([own[1:], own[-1:]])
        shares, distances = along_segments(points, own[:, :2], following[:, :2])
        if self.closed:
            depth = np.where(is_inside([own[:, :2]], points), 1, -1) * distances.min(axis=1)
        else:
            depth = (own[:, 2] + shares * (following - own)[:, 2] - distances).max(axis=1)
        is_covered: Mask = depth + slack >= reach
        return bool(is_covered.mean() >= LIES_ON)


def outline_of(entry: ShapeEntry, size: float, path: KeyPath) -> Outline:
    """`size` is the skeleton's."""
    points = np.array(entry.points, float)
    if len(points) + sum(map(len, entry.holes)) > MOST_POINTS:
        raise InputError(f"a creature's shape has a limit of {MOST_POINTS:,} points", (*path, "points"))
    if entry.closed and len(points) < 3:
        raise InputError("a closed shape needs three points or more", (*path, "points"))
    widths = _per_point(USUAL_WIDTH * size if entry.width is None else entry.width, len(points), (*path, "width"))
    values = np.column_stack([points, widths / 2, _per_point(entry.aside or 0.0, len(points), (*path, "aside"))])
    if entry.smooth and 2 < len(points) <= COARSE_POINTS:
        values = _spline(values, closed=entry.closed)
    holes = [np.array(hole, float) for hole in entry.holes if entry.closed and len(hole) > 2]
    return Outline(values[:, :2], np.maximum(values[:, 2], 0) * (not entry.closed), values[:, 3], entry.closed, holes)


def _per_point(value: float | list[float], count: int, path: KeyPath) -> Floats:
    if isinstance(value, list) and len(value) not in (1, count):
        raise InputError(f"give one number, or one for each of the {count} points, not {len(value)}", path)
    return np.broadcast_to(np.array(value, float), count)


def _spline(values: Floats, *, closed: bool) -> Floats:
    """Catmull and Rom's, through each row. A point that is given twice is a corner."""
    steps = POLYGON_STEPS if closed else LINE_STEPS
    padded = np.pad(values, ((1, 2), (0, 0)), "wrap") if closed else np.pad(values, ((1, 1), (0, 0)), "edge")
    before, start, end, after = (padded[first : len(padded) - 3 + first, None] for first in range(4))
    shares = np.arange(steps)[:, None] / steps
    curves = hermite(start, (end - before) / 2, end, (after - start) / 2, shares)
    curves = curves[(start != end).any(axis=(1, 2))].reshape(-1, values.shape[1])
    if not len(curves):
        return values
    return curves if closed else np.vstack([curves, values[-1:]])


def _coarse(values: Floats) -> Floats:
    return values[:: math.ceil(len(values) / COARSE_POINTS)]
