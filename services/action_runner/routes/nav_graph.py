"""The shortest way from one place to another, for an actor of a given size."""

import itertools
import math
from functools import cache, cached_property, lru_cache, partial

import numpy as np

from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Ints
from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.routes import passages
from stickstage.services.action_runner.routes.ladders import Ladder
from stickstage.services.action_runner.routes.leaps import (
    DEEPEST_DROP_M,
    Leap,
    leaps_between,
    longest_leap,
    lowest_leap,
    run_up,
    speed_needed,
)
from stickstage.services.action_runner.routes.obstacles import obstacle_at
from stickstage.services.action_runner.routes.passages import Joins, Manner, Passage
from stickstage.services.action_runner.routes.search import Edges, Link, Route, RouteSearch
from stickstage.services.action_runner.routes.sizes import Size
from stickstage.services.action_runner.routes.stretches import Stretch, find_stretches
from stickstage.services.action_runner.routes.tuning import DUCKS_DOWN_TO, HIGHEST_CLIMB, PREFERS_LADDER

_NEAR = 0.3  # heights: a point this near to a stretch is on it
_EVEN_SAMPLES = 16
_SEARCHES_KEPT = 32  # one for each of the latest goals


class NavGraph:
    def __init__(self, terrain: Terrain, size: Size, ladders: tuple[Ladder, ...] = ()) -> None:
        self._terrain, self._size, self._height, self._ladders = terrain, size, size.height, ladders
        self._stretches = find_stretches(terrain, size)
        self._spans = [(own.x[0], own.x[-1]) for own in self._stretches]
        levels = [(min(own.y), max(own.y)) for own in self._stretches]
        self._left, self._right = np.reshape(self._spans, (-1, 2)).T.copy()
        self._lowest, self._highest = np.reshape(levels, (-1, 2)).T.copy()
        self._standing_leaps = cache(self._find_standing_leaps)
        self._edges_for = lru_cache(_SEARCHES_KEPT)(self._new_edges)
        self._search_for = lru_cache(_SEARCHES_KEPT)(self._new_search)

    def route(self, start: Point, x: float, y: float | None, m_s: float = 0.0, *, agile: bool = False) -> Route | None:
        """The shortest route to the ground at (x, y), or without y to any ground at x. None if there is none.

        One who runs at `m_s` leaps farther, where there is room for a run-up. One who is `agile` takes passages too.
        """
        origin = self._under(start)
        return None if origin is None else self._search_for(x, y, m_s, agile).route_from(origin, start[0])

    def passages_from(self, point: Point) -> list[Passage]:
        """All that start on the stretch at that point, even where a leap would do."""
        here = self._under(point)
        if here is None:
            return []
        near = self._overlapping(*self._spans[here], self._height).tolist()
        others = sorted({*near, *(there for start, there in self._far_passages if start == here)} - {here})
        return [passage for there in others for passage in self._passages(here, there)]

    def obstacle(self, start: Point, x: float) -> str | None:
        """In words, what stops an actor on its way to x, if that is a ledge too high or a gap too low."""
        here, way, seen = self._under(start), math.copysign(1, x - start[0]), set()
        if self._size.is_long:
            return None  # it neither climbs nor crawls
        edges, end = self._edges_for(0.0, True), -1 if way > 0 else 0
        while here is not None and here not in seen:
            seen.add(here)
            stretch = self._stretches[here]
            if (x - stretch.x[end]) * way < 0:
                return None
            if found := obstacle_at(self._terrain, self._height, (stretch.x[end], stretch.y[end]), way):
                return found
            near = self._overlapping(stretch.x[end], stretch.x[end], longest_leap(self._height, 0.0)).tolist()
            onward = [own for own in near if (self._spans[own][end] - stretch.x[end]) * way > 0]
            here = next((own for own in onward if edges.leaps(here, own)), None)
        return None

    def at_a_run(self, start: Point, route: Route, speed: float) -> Route:
        """The route with its first leap drawn out at either end, where that leaves a step before and after it."""
        leap, *later = route.leaps
        if isinstance(leap, Passage):
            return route
        way, step = np.sign(leap.end[0] - leap.start[0]), tuning.EDGE_ROOM * 2 * self._height
        if speed_needed(self._size.strength, leap):
            return route
        spare = speed * tuning.RUNNING_FLIGHT_S + tuning.LEAP_REACH * self._height - abs(leap.end[0] - leap.start[0])
        more = way * min(speed * tuning.RUNNING_LEAP_S, tuning.RUNNING_LEAP * self._height, max(spare / 2, 0))
        earlier, further = self._with_run_up(leap.start, -more), self._with_run_up(leap.end, more)
        onward = later[0].start[0] - more if later else route.end[0]
        starts = [earlier] if earlier and (earlier[0] - start[0]) * way > -tuning.ARRIVED_M else []
        ends = [further] if further and (onward - further[0]) * way > step else []
        options = itertools.product([*starts, leap.start], [*ends, leap.end])
        longer = filter(None, (lowest_leap(self._terrain, self._size, *option, m_s=speed) for option in options))
        within_strength = (own for own in longer if not speed_needed(self._size.strength, own))
        return Route((next(within_strength, leap), *later), route.end)

    def ground_at(self, x: float, y: float | None) -> dict[int, Point]:
        """The places to stand at x, by stretch.

        With y, only the highest of those that are not well above it, and none if y is out of reach overhead.
        """
        places = {index: self._stretches[index].point(x) for index in self._overlapping(x, x, 1e-9).tolist()}
        if y is None:
            return places
        below = [index for index, place in places.items() if -_NEAR <= (y - place[1]) / self._height <= 1]
        return {index: places[index] for index in sorted(below, key=lambda index: places[index][1])[-1:]}

    def beside(self, point: Point, offset: float) -> Point | None:
        """The place `offset` along from a point, or as far as its ground goes that way."""
        index = self._under(point)
        room = tuning.EDGE_ROOM * self._height
        return None if index is None else self._stretches[index].point(point[0] + offset, room)

    def facing(self, point: Point, way: float) -> Point:
        """The nearest place to a point at which the whole body has room, if it faces that way along x."""
        index = self._under(point) if self._size.is_long else None
        room = tuning.EDGE_ROOM * self._height
        return point if index is None else self._stretches[index].facing(way, self._size, point[0], room)

    def span_at(self, point: Point) -> tuple[float, float]:
        """The least and the greatest x to which an actor at that point can walk, with room to spare."""
        left, right = self.beside(point, -math.inf) or point, self.beside(point, math.inf) or point
        return left[0], right[0]

    def evenly_along(self, point: Point, offset: float) -> Point | None:
        """The place that far along, if the actor can stand there, and the ground is even and near to level up to it."""
        place = self.beside(point, offset)
        is_there = place is not None and abs(place[0] - point[0] - offset) < tuning.ARRIVED_M
        return place if is_there and (abs(offset) < tuning.ARRIVED_M or self._is_even(point, offset)) else None

    def _with_run_up(self, point: Point, offset: float) -> Point | None:
        """The place that far along, if the ground is even and near to level up to there and for a run-up beyond."""
        is_even = offset and self._is_even(point, offset + np.sign(offset) * tuning.RUN_UP * self._height)
        return self.beside(point, offset) if is_even else None

    def _is_even(self, point: Point, span: float) -> bool:
        x = np.linspace(point[0], point[0] + span, _EVEN_SAMPLES)
        rises = np.diff(
            self._terrain.surface(x, np.full_like(x, point[1] + DUCKS_DOWN_TO * self._height)).clip(-1e9, 1e9)
        )
        return bool(np.abs(rises).max() < np.tan(tuning.STEEPEST_RUN_UP) * abs(x[1] - x[0]))

    def _under(self, point: Point) -> int | None:
        near = _NEAR * self._height
        gaps = {i: _distance(self._stretches[i], point) for i in self._overlapping(point[0], point[0], near).tolist()}
        return min((index for index in gaps if gaps[index] <= near), key=gaps.__getitem__, default=None)

    def _overlapping(self, low: float, high: float, margin: float) -> Ints:
        return np.flatnonzero((self._left <= high + margin) & (self._right >= low - margin))

    def _new_search(self, x: float, y: float | None, m_s: float, agile: bool) -> RouteSearch:
        return RouteSearch(self._edges_for(m_s, agile), self.ground_at(x, y))

    def _new_edges(self, m_s: float, agile: bool) -> Edges:
        near, links = cache(partial(self._near, m_s, agile)), cache(partial(self._links, m_s, agile))
        return Edges(self._spans, near, links, tuning.LEAP_COST * self._height)

    def _near(self, m_s: float, agile: bool, index: int) -> list[int]:
        """The stretches that are not plainly too far, too low or too high for a link to this one."""
        strength = self._size.strength
        others = self._overlapping(*self._spans[index], longest_leap(strength, -DEEPEST_DROP_M, m_s))
        least_rise = self._lowest[index] - self._highest[others]
        least_drop = self._lowest[others] - self._highest[index]
        highest = (HIGHEST_CLIMB if agile else tuning.HIGHEST_LEAP) * strength + passages.SAME_M
        level = (least_rise <= highest) & (least_drop <= DEEPEST_DROP_M) & (others != index)
        gap = np.maximum(self._left[index] - self._right[others], self._left[others] - self._right[index])
        candidates = zip(others[level].tolist(), gap[level].tolist(), least_rise[level].tolist(), strict=True)
        near = [other for other, across, rise in candidates if across <= longest_leap(strength, rise, m_s)]
        far = [here for here, there in self._far_passages if there == index and here not in near] if agile else []
        return near + far

    def _links(self, m_s: float, agile: bool, here: int, there: int) -> list[Link]:
        """A vault is better than a leap, and a leap than a climb. A walker would rather take a ladder than either."""
        found = self._passages(here, there) if agile else []
        if any(own.manner is Manner.VAULT for own in found):
            return [*found]
        leaps = self._leaps(m_s, here, there)
        links: list[Link] = [*leaps, *(own for own in found if own.manner is not Manner.CLIMB or not leaps)]
        ladders = [] if m_s else [own for own in found if own.ladder]
        near = PREFERS_LADDER * self._height
        return [
            own
            for own in links
            if own in ladders or all(abs(own.start[0] - ladder.start[0]) > near for ladder in ladders)
        ]

    def _passages(self, here: int, there: int) -> list[Passage]:
        between = self._terrain, self._height, self._stretches[here], self._stretches[there]
        vaults = filter(None, [passages.vault_between(*between)])
        return [*self._far_passages.get((here, there), ()), *vaults, *passages.climbs_between(*between)]

    @cached_property
    def _far_passages(self) -> Joins:
        """The crawls and the ladders, which may join stretches that are far apart."""
        found = passages.crawls(self._terrain, self._height, self._stretches)
        for pair, ways in passages.ladder_ways(self._terrain, self._height, self._stretches, self._ladders).items():
            found[pair] += ways
        return found

    def _leaps(self, m_s: float, here: int, there: int) -> list[Leap]:
        """Those that can be made from a stand, or for want of any, those for which a runner has its run-up."""
        standing, stretch = self._standing_leaps(here, there), self._stretches[here]
        if standing or not m_s or stretch.high - stretch.low < tuning.RUN_UP * self._height:
            return standing
        running = leaps_between(self._terrain, self._size, stretch, self._stretches[there], m_s)
        return [leap for leap in running if self._has_run_up(stretch, leap)]

    def _has_run_up(self, stretch: Stretch, leap: Leap) -> bool:
        back = math.copysign(run_up(self._size.strength, leap), leap.start[0] - leap.end[0])
        mark = leap.start[0] + back
        return stretch.point(mark, tuning.EDGE_ROOM * self._height)[0] == mark and self._is_even(leap.start, back)

    def _find_standing_leaps(self, here: int, there: int) -> list[Leap]:
        return list(leaps_between(self._terrain, self._size, self._stretches[here], self._stretches[there]))


def _distance(stretch: Stretch, point: Point) -> float:
    x = min(max(point[0], stretch.x[0]), stretch.x[-1])
    return math.dist((x, stretch.height_at(x)), point)
