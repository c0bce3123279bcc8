"""The ways between two stretches that take hands: up a ledge or a ladder, over a wall, or under a low ceiling."""

import math
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.ledges import Ledge, ledges_between
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner.routes import tuning
from stickstage.services.action_runner.routes.ladders import Ladder, ground_under, ledges_beside
from stickstage.services.action_runner.routes.sizes import Size
from stickstage.services.action_runner.routes.stretches import Stretch, find_stretches
from stickstage.services.action_runner.tuning import EDGE_ROOM

SAME_M = 1e-3
_BATCH, _UNDERSIDE_PROBES = 32, 5  # solids that are looked under at once, and at how many places each

Joins = dict[tuple[int, int], list["Passage"]]
"""By the indices of the stretch that each leaves and of the one that it leads to."""


class Manner(Enum):
    CLIMB = auto()
    VAULT = auto()
    CRAWL = auto()
    LADDER_UP = auto()
    LADDER_DOWN = auto()


class Passage(NamedTuple):
    """Between two places to stand. One faces `way` at its start.

    `near` and `far` are the corners of a wall's top, or the ground under the two ends of a low ceiling.
    """

    start: Point
    end: Point
    manner: Manner
    way: float
    toll: float = 0.0  # what it costs beyond a leap, in metres of walking
    near: Point = (0.0, 0.0)
    far: Point = (0.0, 0.0)
    headroom: float = math.inf
    ledge: Ledge | None = None
    ladder: Ladder | None = None


def climbs_between(terrain: Terrain, height: float, here: Stretch, there: Stretch) -> Iterator[Passage]:
    """Onto an end of `there`."""
    least, usual, most = (share * height for share in tuning.CLIMBS_FROM)
    for way in (1.0, -1.0):
        if not (ledge := _ledge_at_end(terrain, there, way)):
            continue
        start, end = here.point(ledge.x - way * usual), there.point(ledge.x, EDGE_ROOM * height)
        rise = (ledge.y - start[1]) / height
        if not (
            least <= (ledge.x - start[0]) * way <= most and tuning.LOWEST_CLIMB <= rise <= tuning.HIGHEST_CLIMB + SAME_M
        ):
            continue
        over = max(ledge.y + tuning.MANTLE_ROOM * height, start[1] + height)
        if _is_open(terrain, start[0], ledge.x - way * SAME_M, start[1] + height / 4, over) and is_upright(
            terrain, height, end
        ):
            yield Passage(start, end, Manner.CLIMB, way, tuning.CLIMB_TOLL * height, ledge=ledge)


def vault_between(terrain: Terrain, height: float, here: Stretch, there: Stretch) -> Passage | None:
    """Over a wall that is all that parts them."""
    way = 1.0 if there.x[0] > here.x[0] else -1.0
    (x0, y0), (x1, y1) = _end_of(here, way), _end_of(there, -way)
    lowest, highest = (share * height for share in tuning.VAULT_HEIGHTS)
    if not 0 < (x1 - x0) * way <= tuning.WIDEST_VAULT * height:
        return None
    ledges = ledges_between(terrain, min(x0, x1) - SAME_M, max(x0, x1) + SAME_M, y0 + SAME_M, y0 + height)
    near = next((own for own in ledges if own.way == way and abs(own.x - x0) < SAME_M), None)
    far = next((own for own in ledges if own.way == -way and abs(own.x - x1) < SAME_M), None)
    if not (near and far and lowest <= near.y - y0 <= highest and lowest / 2 <= far.y - y1 <= highest * 1.2):
        return None
    top = terrain.floor(np.linspace(x0 + way * SAME_M, x1 - way * SAME_M, 9), near.y + height)
    start, end = (
        here.point(x0 - way * tuning.CLIMBS_FROM[1] * height),
        there.point(x1 + way * tuning.VAULT_LANDING[1] * height, EDGE_ROOM * height),
    )
    has_room = (x0 - start[0]) * way >= tuning.CLIMBS_FROM[0] * height
    has_room &= (end[0] - x1) * way >= tuning.VAULT_LANDING[0] * height
    if not has_room or np.abs(top - near.y).max() > tuning.LEVEL_TOP * height:
        return None
    if not _is_open(terrain, start[0], end[0], float(top.max()) + SAME_M, near.y + tuning.MANTLE_ROOM * height):
        return None
    return Passage(start, end, Manner.VAULT, way, near=(near.x, near.y), far=(far.x, far.y))


def crawls(terrain: Terrain, height: float, stretches: list[Stretch]) -> Joins:
    """Between each two that only a low ceiling parts."""
    found: Joins = defaultdict(list)
    if not _has_crawl_space(terrain, height, stretches):
        return found
    middles = np.array([own.point((own.x[0] + own.x[-1]) / 2) for own in stretches]).reshape(-1, 2)
    for low in find_stretches(terrain, Size.of_person(height)._replace(headroom=tuning.LOWEST_CRAWL)):
        over = np.flatnonzero((low.x[0] <= middles[:, 0]) & (middles[:, 0] <= low.x[-1])).tolist()
        on_it = [index for index in over if abs(low.point(middles[index, 0])[1] - middles[index, 1]) < SAME_M]
        on_it = [
            index for index in on_it if stretches[index].x[-1] - stretches[index].x[0] > tuning.CRAWLS_FROM[0] * height
        ]
        for left, right in pairwise(sorted(on_it, key=lambda index: middles[index, 0])):
            for here, there, way in ((left, right, 1.0), (right, left, -1.0)):
                if passage := _crawl(terrain, height, low, stretches[here], stretches[there], way):
                    found[here, there].append(passage)
    return found


def ladder_ways(terrain: Terrain, height: float, stretches: list[Stretch], ladders: tuple[Ladder, ...]) -> Joins:
    """Up and down each ladder, between its foot and each ledge beside it."""
    found: Joins = defaultdict(list)
    for ladder in ladders:
        floor = ground_under(terrain, ladder, height)
        below = None if floor is None else _stretch_at(stretches, (ladder.x, floor))
        if below is None or not ladder.suits(height):
            continue
        for ledge in ledges_beside(terrain, ladder, height):
            if (above := _stretch_at(stretches, (ledge.x + ledge.way * SAME_M, ledge.y))) in (None, below):
                continue
            assert above is not None
            foot = stretches[below].point(ladder.x - ledge.way * tuning.BESIDE_LADDER * height)
            top, toll = stretches[above].point(ledge.x, EDGE_ROOM * height), tuning.LADDER_TOLL * (ledge.y - foot[1])
            up = Passage(foot, top, Manner.LADDER_UP, ledge.way, toll, ledge=ledge, ladder=ladder)
            found[below, above].append(up)
            found[above, below].append(up._replace(start=top, end=foot, manner=Manner.LADDER_DOWN))
    return found


def overhangs(terrain: Terrain) -> Floats:
    """The left, the right, the underside and the depth of each solid that has air under some of it.

    The depth of one that is part of the land is NaN.
    """
    boxes = [
        (own.top[0][0], own.top[-1][0], own.bottom, own.depth if own.is_prop else np.nan) for own in terrain.solids
    ]
    solids = np.array(boxes, float)
    solids = solids[solids[:, 2] > terrain.lowest]
    found = [solids[:0]]
    for first in range(0, len(solids), _BATCH):
        batch = solids[first : first + _BATCH]
        x = np.linspace(batch[:, 0] + SAME_M, batch[:, 1] - SAME_M, _UNDERSIDE_PROBES)
        is_covered = terrain.contains(np.stack(np.broadcast_arrays(x, batch[:, 2] - SAME_M), axis=-1))
        found.append(batch[~is_covered.all(axis=0)])
    return np.concatenate(found)


def headroom_at(terrain: Terrain, x: Floats, y: Floats) -> Floats:
    """From each point of the ground up to the nearest solid."""
    bottoms, _ = terrain.spans(x)
    room: Floats = np.where(bottoms > y[..., None] + SAME_M, bottoms, np.inf).min(axis=-1) - y
    return room


def is_upright(terrain: Terrain, height: float, place: Point) -> bool:
    """Whether one can stand there without ducking."""
    x = place[0] + np.array([-1, 0, 1]) * tuning.HALF_CLIMBER * height
    return bool(headroom_at(terrain, x, np.full(3, place[1])).min() >= height)


def _has_crawl_space(terrain: Terrain, height: float, stretches: list[Stretch]) -> bool:
    """Whether any stretch ends at an overhang. If none does, a second search of the terrain is needless."""
    undersides = overhangs(terrain)
    for x, y in (_end_of(stretch, way) for stretch in stretches for way in (-1.0, 1.0)):
        left, right, underside, _ = undersides.T
        is_over = (left - SAME_M <= x) & (x <= right + SAME_M)
        if (is_over & (y < underside) & (underside <= y + tuning.DUCKS_DOWN_TO * height + SAME_M)).any():
            return True
    return False


def _crawl(terrain: Terrain, height: float, low: Stretch, here: Stretch, there: Stretch, way: float) -> Passage | None:
    near, far = _end_of(here, way), _end_of(there, -way)
    start = _upright_from(terrain, height, here, near[0] - way * tuning.CRAWLS_FROM[1] * height, -way)
    end = _upright_from(terrain, height, there, far[0] + way * tuning.CRAWLS_BEYOND * height, way)
    if not (start and end and (near[0] - start[0]) * way >= tuning.CRAWLS_FROM[0] * height - EDGE_ROOM * height):
        return None
    if (_end_of(there, way)[0] - end[0]) * way < tuning.CRAWLS_FROM[0] * height:  # the head and the hands are there
        return None
    x = np.linspace(start[0], end[0], math.ceil(abs(end[0] - start[0]) / (tuning.SAMPLE_SPACING * height)) + 1)
    if np.abs(np.diff([low.height_at(own) for own in x])).max() > math.tan(tuning.STEEPEST_CRAWL) * abs(x[1] - x[0]):
        return None
    x = np.append(x, (near[0] + way * SAME_M, far[0] - way * SAME_M))
    headroom = float(headroom_at(terrain, x, np.array([low.height_at(own) for own in x])).min())
    return Passage(start, end, Manner.CRAWL, way, tuning.CRAWL_TOLL * abs(far[0] - near[0]), near, far, headroom)


def _upright_from(terrain: Terrain, height: float, stretch: Stretch, x: float, way: float) -> Point | None:
    """The first place on the stretch, from x on, at which one need not duck."""
    place = stretch.point(x, EDGE_ROOM * height)
    while not is_upright(terrain, height, place):
        if (onward := stretch.point(place[0] + way * tuning.SAMPLE_SPACING * height, EDGE_ROOM * height)) == place:
            return None
        place = onward
    return place


def _end_of(stretch: Stretch, way: float) -> Point:
    """The one that is reached by going that way."""
    index = -1 if way > 0 else 0
    return stretch.x[index], stretch.y[index]


def _ledge_at_end(terrain: Terrain, stretch: Stretch, way: float) -> Ledge | None:
    """The one by which a climber who faces that way gets onto it."""
    x, y = _end_of(stretch, -way)
    ledges = ledges_between(terrain, x - SAME_M, x + SAME_M, y - SAME_M, y + SAME_M)
    return next((ledge for ledge in ledges if ledge.way == way), None)


def _stretch_at(stretches: list[Stretch], point: Point) -> int | None:
    x, y = point
    holds = (own.x[0] <= x <= own.x[-1] and abs(own.height_at(x) - y) < 10 * SAME_M for own in stretches)
    return next((index for index, has_it in enumerate(holds) if has_it), None)


def _is_open(terrain: Terrain, x0: float, x1: float, low: float, high: float) -> bool:
    """Whether no solid is in that box."""
    corners = terrain.corners_x[(min(x0, x1) < terrain.corners_x) & (terrain.corners_x < max(x0, x1))]
    bottoms, tops = terrain.spans(np.append(corners, (x0, x1)))
    return not ((bottoms < high) & (tops > low)).any()
