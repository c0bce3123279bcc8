"""Divides the terrain into the stretches that an actor of one size can walk from end to end."""

import math
from bisect import bisect, insort
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.routes.exposure import SLACK_M, Line, exposed_ground
from stickstage.services.action_runner.routes.sizes import Size


@dataclass(frozen=True)
class Stretch:
    """The ground's line, with its steps. An actor may stand from `low` to `high`, which keep clear of any walls."""

    x: list[float]
    y: list[float]
    low: float
    high: float

    def point(self, x: float, room: float = 0.0) -> Point:
        """The nearest place to x where an actor can stand with `room` to spare from either end."""
        middle = (self.low + self.high) / 2
        low, high = max(self.low, self.x[0] + room), min(self.high, self.x[-1] - room)
        x = float(min(max(x, min(low, middle)), max(high, middle)))
        return x, max(self.height_at(x - SLACK_M), self.height_at(x + SLACK_M))

    def facing(self, way: float, size: Size, x: float, room: float = 0.0) -> Point:
        """Likewise for a body that faces that way along x, with every foot on the ground and its nose off any wall."""
        if not size.is_long:
            return self.point(x, room)
        ends, is_walled = (self.x[0], self.x[-1]), (self.low > self.x[0], self.high < self.x[-1])
        ahead = size.nose + tuning.WALL_ROOM * size.height if is_walled[way > 0] else size.fore + room
        behind = max(size.rump, size.hind) if is_walled[way < 0] else size.hind + room
        first, last = way * ends[way < 0] + behind, way * ends[way > 0] - ahead
        return self.point(way * (min(max(way * x, first), last) if first <= last else (first + last) / 2))

    def height_at(self, x: float) -> float:
        """The ground's y at x. Beyond an end, it is that end's."""
        after = bisect(self.x, x)
        if after in (0, len(self.x)):
            return self.y[max(after - 1, 0)]
        (x0, x1), (y0, y1) = self.x[after - 1 : after + 1], self.y[after - 1 : after + 1]
        return y0 + (y1 - y0) / (x1 - x0) * (x - x0)


def find_stretches(terrain: Terrain, size: Size) -> list[Stretch]:
    height, headroom = size.height, size.headroom

    def runs_on(line: Line, piece: Line) -> bool:
        """Unbroken ground, which includes stairs whose steps are too small to matter."""
        (x0, y0), (x1, y1) = line[-1], piece[0]
        return x1 - x0 < SLACK_M and abs(y1 - y0) <= min(0.05 * height, piece[-1][0] - x1) + SLACK_M

    def steps_across(line: Line, other: Line) -> bool:
        (x0, y0), (x1, y1) = line[-1], other[0]
        step = size.step + SLACK_M
        if abs(y1 - y0) > step:
            return False
        between = terrain.surface(np.linspace(x0, x1, 9), max(y0, y1) + headroom * height - SLACK_M)
        widest = tuning.WIDEST_STEP if between.min() >= min(y0, y1) - step else tuning.WIDEST_CRACK
        return bool(x1 - x0 <= widest * height and between.max() <= min(y0, y1) + step)

    pieces = sorted(exposed_ground(terrain.solids, headroom * height, tuning.STEEPEST))
    lines = _join(pieces, runs_on, within=SLACK_M)
    lines = [line for line in lines if line[-1][0] - line[0][0] >= tuning.NARROWEST_TREAD * height]
    lines = _join(lines, steps_across, tuning.WIDEST_STEP * height)
    return [_bounded(terrain, line, height, headroom) for line in lines]


def _join(lines: list[Line], follows: Callable[[Line, Line], bool], within: float) -> list[Line]:
    """Chains lines, given by where they start, each to the nearest of those that end `within` before it."""
    joined: list[Line] = []
    ends: list[tuple[Point, int]] = []  # of each of those, with its index, from left to right
    for line in lines:
        x = line[0][0]
        first, last = (bisect(ends, limit, key=lambda end: end[0][0]) for limit in (x - within, x + SLACK_M))
        nearest_first = sorted(range(first, last), key=lambda place: math.dist(ends[place][0], line[0]))
        place = next((place for place in nearest_first if follows(joined[ends[place][1]], line)), None)
        if place is None:
            index = len(joined)
            joined.append(line)
        else:
            _, index = ends.pop(place)
            joined[index].extend(line)
        insort(ends, (line[-1], index))
    return joined


def _bounded(terrain: Terrain, line: Line, height: float, headroom: float) -> Stretch:
    x, y = np.array(line).T
    room = tuning.WALL_ROOM * height
    beyond = terrain.surface(x[[0, -1]] + np.array([-room, room]) / 8, y[[0, -1]] + headroom * height)
    left_wall, right_wall = beyond > y[[0, -1]]
    low, high = x[0] + room * left_wall, x[-1] - room * right_wall
    if low > high:
        low = high = (x[0] + x[-1]) / 2
    return Stretch(x.tolist(), y.tolist(), float(low), float(high))
