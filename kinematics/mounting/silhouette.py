"""Measures of the area that some shapes paint, in their own units."""

from collections.abc import Sequence

import numpy as np

from stickstage.kinematics.mounting.drawing import Shape
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.values import Point

# Level cuts through a silhouette. An odd number, so that one goes through the middle.
SLICES = 65
MOST_CROSSINGS = 250_000  # of a cut and an edge that are looked at together, to bound the memory
# Circles within this share of the best radius are as good as it, as all are along the middle of a tall box.
CIRCLE_TIE = 0.995


def vertical_span(shapes: Sequence[Shape]) -> tuple[float, float]:
    """The least and the greatest y that is painted."""
    return (
        min(float(shape.points[:, 1].min()) - shape.margin for shape in shapes),
        max(float(shape.points[:, 1].max()) + shape.margin for shape in shapes),
    )


def horizontal_span(shapes: Sequence[Shape], below: float = -np.inf) -> tuple[float, float]:
    """The least and the greatest x that is painted where y is at least `below`, or zeros if none is."""
    levels, middles, half_widths = slices(shapes)
    counted = (levels >= below) & (half_widths > 0)
    if not counted.any():
        return 0.0, 0.0
    return float((middles - half_widths)[counted].min()), float((middles + half_widths)[counted].max())


def typical_half_width(shapes: Sequence[Shape]) -> float:
    """The median, so that neither a hand nor a shoe makes its whole limb thick."""
    _, _, half_widths = slices(shapes)
    painted = half_widths[half_widths > 0]
    return float(np.median(painted)) if painted.size else 0.0


def inner_circle(shapes: Sequence[Shape]) -> tuple[Point, float]:
    """The centre and radius of the largest circle inside the outline. A brim, a bun or an aerial leaves it unmoved."""
    levels, middles, half_widths = slices(shapes)
    to_sides = np.hypot(half_widths, levels[:, None] - levels).min(axis=1)
    radii = np.minimum(to_sides, np.minimum(levels - levels[0], levels[-1] - levels))
    best = np.flatnonzero(radii >= radii.max() * CIRCLE_TIE)
    chosen = best[len(best) // 2]
    return (float(middles[chosen]), float(levels[chosen])), float(radii[chosen])


def covers(shape: Shape, point: Point) -> bool:
    """Whether a shape paints a point."""
    if shape.closed:
        return _winds_around(shape.points, point) and not any(_winds_around(hole, point) for hole in shape.holes)
    start, end = _edges(shape)
    along, offset = end - start, point - start
    squared_length = (along * along).sum(axis=1)
    share = np.clip((offset * along).sum(axis=1) / np.where(squared_length > 0, squared_length, 1), 0, 1)
    return bool(np.linalg.norm(offset - share[:, None] * along, axis=1).min() <= shape.margin)


def _winds_around(ring: Floats, point: Point) -> bool:
    start = ring - point
    end = np.roll(start, -1, axis=0)
    cross = start[:, 0] * end[:, 1] - start[:, 1] * end[:, 0]
    return bool(abs(np.arctan2(cross, (start * end).sum(axis=1)).sum()) > np.pi)


def _edges(shape: Shape) -> tuple[Floats, Floats]:
    """One edge from each point. A line's last has no length."""
    last = shape.points[:1] if shape.closed else shape.points[-1:]
    return shape.points, np.concatenate([shape.points[1:], last])


def slices(shapes: Sequence[Shape]) -> tuple[Floats, Floats, Floats]:
    """The y of each cut, and the middle and half-width of the paint along it from side to side, gaps included."""
    start, end = (np.concatenate(ends) for ends in zip(*map(_edges, shapes), strict=True))
    margin = np.repeat([shape.margin for shape in shapes], [len(shape.points) for shape in shapes])
    run, rise = (end - start).T
    low, high = np.minimum(start[:, 1], end[:, 1]) - margin, np.maximum(start[:, 1], end[:, 1]) + margin

    levels = np.linspace(low.min(), high.max(), SLICES)
    left, right = np.full(SLICES, np.inf), np.full(SLICES, -np.inf)
    for some in np.array_split(np.arange(SLICES), 1 + SLICES * len(start) // MOST_CROSSINGS):
        level, edge = np.nonzero((low <= levels[some, None]) & (levels[some, None] <= high))
        # Each edge's point nearest the cut, and the chord that the pen leaves about it.
        drop = levels[some[level]] - start[edge, 1]
        within = np.clip(drop, np.minimum(rise[edge], 0), np.maximum(rise[edge], 0))
        x = start[edge, 0] + run[edge] * (within / np.where(rise[edge] == 0, 1, rise[edge]))
        chord = np.sqrt(np.maximum(margin[edge] ** 2 - (drop - within) ** 2, 0))
        np.minimum.at(left, some[level], x - chord)
        np.maximum.at(right, some[level], x + chord)
    left, right = np.where(left <= right, (left, right), 0.0)
    return levels, (left + right) / 2, (right - left) / 2
