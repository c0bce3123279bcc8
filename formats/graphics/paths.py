"""Contours of cubic Bézier curves: how to make the usual ones, and to measure and cut them. y is up."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from msgspec import Struct

from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.values import Box, Point

MOST_STEPS = 256  # of straight line, for one curve
MEASURING_STEPS = 8  # likewise, to find its length
MOST_DASHES = 500


class Contour(Struct, frozen=True, cache_hash=True):
    """Curves end to end: the start, and then two handles and an end for each. A `closed` one ends at its start."""

    points: tuple[Point, ...]
    closed: bool = False

    def mapped(self, move: Callable[[Point], Point]) -> "Contour":
        return Contour(tuple(map(move, self.points)), self.closed)


class Pen:
    """Draws contours, as in a canvas. `contours` has those that it has drawn so far."""

    def __init__(self) -> None:
        self._finished: list[Contour] = []
        self._points: list[Point] = []

    @property
    def contours(self) -> tuple[Contour, ...]:
        return (*self._finished, Contour(tuple(self._points))) if len(self._points) > 1 else tuple(self._finished)

    def move_to(self, point: Point) -> "Pen":
        if len(self._points) > 1:
            self._finished.append(Contour(tuple(self._points)))
        self._points = [point]
        return self

    def line_to(self, point: Point) -> "Pen":
        if not self._points:
            return self.move_to(point)
        start = self._points[-1]
        return self.curve_to(between(start, point, 1 / 3), between(start, point, 2 / 3), point)

    def quadratic_to(self, handle: Point, end: Point) -> "Pen":
        return self.curve_to(between(self._points[-1], handle, 2 / 3), between(end, handle, 2 / 3), end)

    def curve_to(self, first: Point, second: Point, end: Point) -> "Pen":
        self._points += first, second, end
        return self

    def arc(self, centre: Point, radius: float, start: float, sweep: float) -> "Pen":
        """Goes straight to the arc's start, and along it. Angles are in radians, anticlockwise from the right."""

        def at(angle: float, ahead: float = 0.0) -> Point:
            cos, sin = math.cos(angle), math.sin(angle)
            return centre[0] + radius * (cos - ahead * sin), centre[1] + radius * (sin + ahead * cos)

        if not self._points or math.dist(self._points[-1], at(start)) > 1e-12:
            self.line_to(at(start))
        curves = math.ceil(abs(sweep) / (math.pi / 2) - 1e-9) if radius else 0
        for number in range(curves):
            before, after = start + sweep * number / curves, start + sweep * (number + 1) / curves
            handle = 4 / 3 * math.tan((after - before) / 4)
            self.curve_to(at(before, handle), at(after, -handle), at(after))
        return self

    def close(self) -> "Pen":
        if len(self._points) > 1:
            if math.dist(self._points[0], self._points[-1]) > 1e-12:
                self.line_to(self._points[0])
            self._finished.append(Contour((*self._points[:-1], self._points[0]), closed=True))
        self._points = self._points[:1]
        return self


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def polyline(points: Sequence[Point], *, closed: bool = False) -> Contour:
    """Straight lines through the points. A single point is a dot."""
    pen = Pen().move_to(points[0])
    for point in points[1:] or points:
        pen.line_to(point)
    return (pen.close() if closed else pen).contours[0]


def rectangle(box: Box, upper_radius: float = 0.0, lower_radius: float = 0.0) -> Contour:
    """Clockwise from the lower left, as a hand draws it, with corners that are rounded as far as there is room."""
    left, bottom, right, top = box
    room = min(right - left, (top - bottom) * (1 if upper_radius and lower_radius else 2)) / 2
    upper, lower, quarter = min(upper_radius, room), min(lower_radius, room), -math.pi / 2
    pen = Pen().move_to((left, bottom + lower))
    pen.arc((left + upper, top - upper), upper, math.pi, quarter)
    pen.arc((right - upper, top - upper), upper, math.pi / 2, quarter)
    pen.arc((right - lower, bottom + lower), lower, 0, quarter)
    pen.arc((left + lower, bottom + lower), lower, -math.pi / 2, quarter)
    return pen.line_to((left, bottom + lower)).close().contours[0]


def ellipse(centre: Point, across: float, up: float) -> Contour:
    """Anticlockwise from the top, with those two radii."""
    circle = Pen().arc((0, 0), 1, math.pi / 2, math.tau).close().contours[0]
    return circle.mapped(lambda point: (centre[0] + point[0] * across, centre[1] + point[1] * up))


def bounds(contours: Iterable[Contour]) -> Box:
    """A box round the contours, of which there is at least one."""
    points = np.concatenate([_measured(contour)[0] for contour in contours])
    (left, bottom), (right, top) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return left, bottom, right, top


def flattened(contour: Contour, tolerance: float) -> Floats:
    """The corners of straight lines that stray no further than `tolerance` from it. Both of its ends are included."""
    corners = [contour.points[0]]
    for start in range(0, len(contour.points) - 1, 3):
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = contour.points[start : start + 4]
        bend = max(math.hypot(x0 - 2 * x1 + x2, y0 - 2 * y1 + y2), math.hypot(x1 - 2 * x2 + x3, y1 - 2 * y2 + y3))
        steps = min(math.ceil(math.sqrt(0.75 * bend / tolerance)), MOST_STEPS)  # Wang's formula
        if steps > 1:
            corners += (_weights(steps)[1:-1] @ contour.points[start : start + 4]).tolist()
        corners.append((x3, y3))
    return np.array(corners, float)


def length_of(contour: Contour) -> float:
    return float(_measured(contour)[1][-1])


def trimmed(contour: Contour, length: float) -> Contour:
    """Its first part, so long."""
    travelled = _measured(contour)[1]
    if length >= travelled[-1]:
        return contour
    place = float(np.interp(length, travelled, np.arange(len(travelled)))) / MEASURING_STEPS
    whole = min(int(place), len(contour.points) // 3 - 1)
    handles, kept = contour.points[3 * whole : 3 * whole + 4], []
    for _ in range(3):  # de Casteljau's construction
        handles = tuple(between(a, b, place - whole) for a, b in pairwise(handles))
        kept.append(handles[0])
    return Contour((*contour.points[: 3 * whole + 1], *kept))


def dashed(contour: Contour, dash: float, gap: float) -> tuple[Contour, ...]:
    """Dashes of about that length and gap. An open contour starts and ends with one."""
    points, travelled = _measured(contour)
    inked, last_gap = dash / (dash + gap), gap / (dash + gap) * (not contour.closed)  # in periods
    count = min(max(round(travelled[-1] / (dash + gap) + last_gap), 1), MOST_DASHES)
    along = (np.arange(count)[:, None] + np.linspace(0, inked, 3)) * travelled[-1] / (count - last_gap)
    xs, ys = (np.interp(along, travelled, points[:, axis]).tolist() for axis in range(2))
    return tuple(polyline(list(zip(*own, strict=True))) for own in zip(xs, ys, strict=True))


@lru_cache(maxsize=MOST_STEPS)
def _weights(steps: int) -> Floats:
    """The weights of a curve's four points at even steps along it, both ends included."""
    t = np.linspace(0, 1, steps + 1)
    return np.column_stack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])


@lru_cache(maxsize=8192)
def _measured(contour: Contour) -> tuple[Floats, Floats]:
    """Points along it, and how far along each is."""
    points = np.array(contour.points, float)
    curves = points[np.arange(0, len(points) - 1, 3)[:, None] + np.arange(4)]
    along = np.vstack([points[:1], (_weights(MEASURING_STEPS)[1:] @ curves).reshape(-1, 2)])
    return along, np.concatenate([[0.0], np.hypot(*np.diff(along, axis=0).T).cumsum()])
