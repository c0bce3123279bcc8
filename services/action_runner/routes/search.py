"""Dijkstra's search over the stretches, run backwards from a goal, and only as far as it has been asked about.

A route is asked for again after every leap. What is known of the way to one goal holds wherever the actor has got to,
so the search is resumed and not repeated, and gives the same answer as a new one would.
"""

import heapq
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner.routes.leaps import Leap
from stickstage.services.action_runner.routes.passages import Passage

_SAME_COST_M = 0.02  # a way that saves less than this is not worth looking for

Link = Leap | Passage


class Route(NamedTuple):
    """Walk to the start of each leap or passage in turn, and after the last, to `end`."""

    leaps: tuple[Link, ...]
    end: Point


class Edges(NamedTuple):
    """How the stretches, each known by its index, are joined."""

    spans: list[tuple[float, float]]  # the least and greatest x of each
    near: Callable[[int], Iterable[int]]  # those from which there may be a leap to this one
    leaps: Callable[[int, int], Iterable[Link]]  # from one to another, which is slow to find out
    leap_cost: float  # in metres of walking


class _Exit(NamedTuple):
    """A place on a stretch, and the cost from there to the goal. It is the goal, or else the start of a leap."""

    cost: float
    place: Point
    leap: Link | None = None
    then: "_Exit | None" = None

    def cost_from(self, x: float) -> float:
        return self.cost + abs(x - self.place[0])


class RouteSearch:
    def __init__(self, edges: Edges, goals: Mapping[int, Point]) -> None:
        self._edges, self._ties = edges, itertools.count()
        self._exits: dict[int, list[_Exit]] = defaultdict(list)  # by stretch, the cheapest first
        # Each entry is a cost, a tie-breaker, a stretch, an exit, and the stretch that the exit is on. Where the two
        # stretches differ, the leaps from the first have not been looked for, and the cost is a lower bound.
        self._frontier: list[tuple[float, int, int, _Exit, int]] = []
        for stretch, place in goals.items():
            self._put(0.0, stretch, _Exit(0.0, place), stretch)

    def route_from(self, stretch: int, x: float) -> Route | None:
        while self._frontier and self._frontier[0][0] < self._cost_from(stretch, x):
            _, _, here, way_out, there = heapq.heappop(self._frontier)
            if here == there:
                self._settle(here, way_out)
            else:
                self._try_leaps(here, there, way_out)
        if not self._exits[stretch]:
            return None
        way_out, leaps = min(self._exits[stretch], key=lambda own: own.cost_from(x)), []
        while way_out.leap and way_out.then:
            leaps.append(way_out.leap)
            way_out = way_out.then
        return Route(tuple(leaps), way_out.place)

    def _settle(self, stretch: int, way_out: _Exit) -> None:
        x = way_out.place[0]
        if self._cost_from(stretch, x) <= way_out.cost:
            return
        self._exits[stretch].append(way_out)
        for other in self._edges.near(stretch):
            low, high = self._edges.spans[other]
            self._put(way_out.cost_from(min(max(x, low), high)) + self._edges.leap_cost, other, way_out, stretch)

    def _try_leaps(self, here: int, there: int, onward: _Exit) -> None:
        """Unless `here` has as good a way out from every part of it already, as most have."""
        leap_cost = self._edges.leap_cost
        low, high = self._edges.spans[here]
        places = (low, min(max(onward.place[0], low), high), high)
        if all(self._cost_from(here, x) <= onward.cost_from(x) + leap_cost + _SAME_COST_M for x in places):
            return
        for leap in self._edges.leaps(here, there):
            cost = onward.cost_from(leap.end[0]) + abs(leap.end[0] - leap.start[0]) + leap_cost + leap.toll
            self._put(cost, here, _Exit(cost, leap.start, leap, onward), here)

    def _cost_from(self, stretch: int, x: float) -> float:
        return min((way_out.cost_from(x) for way_out in self._exits[stretch]), default=math.inf)

    def _put(self, cost: float, here: int, way_out: _Exit, there: int) -> None:
        heapq.heappush(self._frontier, (cost, next(self._ties), here, way_out, there))
