"""Which leaps an actor can make."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.geometry import arcs
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats, Mask
from stickstage.protocol.scene.actors import DEFAULT_HEIGHT_M
from stickstage.protocol.scene.values import Point
from stickstage.services.action_runner import tuning
from stickstage.services.action_runner.routes.sizes import Size
from stickstage.services.action_runner.routes.stretches import Stretch

# The outline that must stay clear of the terrain in flight, in heights from the root, with x the way that it leaps.
_OUTLINE = np.array(
    [
        (0.07, 0.02),
        (0.2, 0.25),
        (0.26, 0.45),
        (0.3, 0.7),
        (0.22, 0.9),
        (0.0, 1.02),
        (-0.14, 0.75),
        (-0.18, 0.45),
        (-0.22, 0.25),
        (-0.14, 0.04),
        (0.0, 0.01),
    ]
)
_FEET = _OUTLINE[:, 1] < 0.1
_BELLY, _MUZZLE = 0.3, 0.7  # heights, in the outline of a long body
_SAMPLE_SPACING = 0.04  # heights
_FEET_ON_GROUND = 0.12  # the feet may brush the ground this near to either end
_KEPT = 256  # results, since neighbouring leaps share their ends, and those along a row of props their shapes
_DECIMALS = 7
_CLEARANCE_TOLL = 0.01
DEEPEST_DROP_M = tuning.HARDEST_LANDING_M_S**2 / (2 * arcs.GRAVITY_M_S2)


class Leap(NamedTuple):
    """Between two roots, peaking `clearance` metres above the higher one."""

    start: Point
    end: Point
    clearance: float

    @property
    def toll(self) -> float:
        """In metres of walking, so that of two ways that are as long, the one with the flatter leap is taken."""
        return _CLEARANCE_TOLL * self.clearance


def longest_leap(height: float, rise: float, m_s: float = 0.0) -> float:
    """How far across an actor can leap to a place that is `rise` higher. A drop lets it go further, as does speed."""
    size = height / DEFAULT_HEIGHT_M
    useful = min(m_s, tuning.FASTEST_RUN_UP_M_S * size) - tuning.USELESS_RUN_UP_M_S * size
    return tuning.LONGEST_LEAP * height - max(rise, rise / 2) + max(useful, 0) * tuning.RUN_UP_GAIN_S * math.sqrt(size)


def speed_needed(height: float, leap: Leap) -> float:
    """The least m/s at which an actor must come to a leap. It is 0 for one that can be made from a stand."""
    size, (x0, y0), (x1, y1) = height / DEFAULT_HEIGHT_M, leap.start, leap.end
    beyond = abs(x1 - x0) - longest_leap(height, y1 - y0)
    return tuning.USELESS_RUN_UP_M_S * size + beyond / (tuning.RUN_UP_GAIN_S * math.sqrt(size)) if beyond > 0 else 0.0


def run_up(height: float, leap: Leap) -> float:
    """The metres in which an actor gathers the speed for a leap that needs some."""
    return speed_needed(height, leap) ** 2 / (2 * tuning.RUN_UP_M_S2) + tuning.RUN_UP_SPARE * height


def running_span(height: float, m_s: float, clearance: float) -> float:
    """How far a level leap of that clearance goes, for a runner who keeps its speed."""
    return m_s * math.sqrt(8 * clearance / arcs.GRAVITY_M_S2) + tuning.LEAP_REACH * height


def lowest_leap(
    terrain: Terrain, size: Size, start: Point, end: Point, at_least: float = 0.0, m_s: float = 0.0
) -> Leap | None:
    """The flattest leap between two places that is within the actor's strength and touches nothing.

    For a runner who comes to it at `m_s`, it is as high as lets that speed be kept, if it can be.
    """
    across, rise, height = abs(end[0] - start[0]), end[1] - start[1], size.height
    if rise > tuning.HIGHEST_LEAP * size.strength or across > longest_leap(size.strength, rise, m_s):
        return None
    way = float(np.sign(end[0] - start[0]))
    if not (_has_room(terrain, size, start, way) and _has_room(terrain, size, end, way)):
        return None
    usual = (across + min(rise, 0)) / 7  # nobody leaps far without leaping high
    in_stride = _keeping_speed(height, across, rise, m_s) if m_s else usual
    lowest, least = tuning.LEAP_CLEARANCES[0] * height, min(usual, in_stride)
    clearances = [max(in_stride, lowest), *(max(share * size.spring, least) for share in tuning.LEAP_CLEARANCES)]
    for clearance in dict.fromkeys(max(clearance, at_least) for clearance in clearances):
        leap = Leap(start, end, clearance)
        if clearance + max(-rise, 0) <= DEEPEST_DROP_M and is_clear(terrain, size, leap):
            return leap
    return None


def _keeping_speed(height: float, across: float, rise: float, m_s: float) -> float:
    """The clearance of the flight that lasts as long as a runner takes to go `across`, up to the highest there is."""
    seconds = max(across - tuning.LEAP_REACH * height, 0) / m_s
    spare = max(seconds**2 - 2 * abs(rise) / arcs.GRAVITY_M_S2, 0)
    clearance = arcs.GRAVITY_M_S2 / 8 * (spare / seconds) ** 2 if spare else 0.0
    return min(clearance, tuning.LEAP_CLEARANCES[-1] * height)


def is_clear(terrain: Terrain, size: Size, leap: Leap) -> bool:
    (x0, y0), (x1, y1) = leap.start, leap.end
    across, rise, clearance = (round(metres, _DECIMALS) for metres in (x1 - x0, y1 - y0, leap.clearance))
    outline, exempt = _sweep(size, across, rise, clearance)
    return not (terrain.contains(outline + leap.start) & ~exempt).any()


def leaps_between(terrain: Terrain, size: Size, here: Stretch, there: Stretch, m_s: float = 0.0) -> Iterator[Leap]:
    """At most one for each edge: off an end of `here`, or onto an end of `there`. `m_s` is a runner's speed."""
    room = tuning.EDGE_ROOM * size.height
    run_ups = [share * size.spring for share in tuning.LEAP_RUN_UPS]
    tried: dict[tuple[Point, Point], Leap | None] = {}
    for way, edge, far_edge in ((1, here.x[-1], there.x[0]), (-1, here.x[0], there.x[-1])):
        if (there.x[-1] - here.x[0] if way > 0 else here.x[-1] - there.x[0]) <= room:
            continue
        brink, far_brink = here.facing(way, size, edge, room), there.facing(way, size, far_edge, room)
        off = [(brink, there.facing(way, size, edge + way * (run_up + size.rump), room)) for run_up in run_ups]
        onto = [(here.facing(way, size, far_edge - way * (run_up + size.nose), room), far_brink) for run_up in run_ups]
        # Up onto something tall, the arms need the room of the longer run-up.
        if far_brink[1] - onto[0][0][1] > tuning.TALL_LEAP * size.height:
            onto[:2] = onto[1], onto[0]
        for options in (off, onto):
            for start, end in options:
                if (start, end) not in tried and (end[0] - start[0]) * way > room:
                    tried[start, end] = lowest_leap(terrain, size, start, end, m_s=m_s)
                if tried.get((start, end)):
                    break
    return filter(None, tried.values())


def _outline(size: Size, way: float) -> Floats:
    """_OUTLINE in metres, for a leap that way. A long body's is drawn out from its rump to its nose."""
    outline: Floats = _OUTLINE * size.height
    if size.is_long:
        up, is_ahead = _OUTLINE[:, 1], _OUTLINE[:, 0] > 0
        ahead = np.interp(up, (_BELLY, _MUZZLE), (size.fore, size.nose))
        behind = np.interp(up, (_BELLY, _MUZZLE), (size.hind, size.rump))
        outline[:, 0] = np.where(is_ahead, ahead, np.sign(_OUTLINE[:, 0]) * behind)
    outline[:, 0] *= way
    return outline


@lru_cache(maxsize=_KEPT)
def _has_room(terrain: Terrain, size: Size, root: Point, way: float) -> bool:
    """Whether a leap that way can start or end here. Most that fail do so there, however high they go."""
    return not terrain.contains(_outline(size, way)[~_FEET] + root).any()


@lru_cache(maxsize=_KEPT)
def _sweep(size: Size, across: float, rise: float, clearance: float) -> tuple[Floats, Mask]:
    """The outline at each moment of a leap from the origin, and which of those points may brush the ground."""
    start, end = np.zeros(2), np.array([across, rise])
    seconds = arcs.flight_time(end[1], clearance)
    samples = 8 + int((abs(across) + abs(rise) + 2 * clearance) / (_SAMPLE_SPACING * size.height))
    path = arcs.position_at(start, arcs.launch_velocity(end, seconds), np.linspace(0, seconds, samples))
    brushes = _FEET_ON_GROUND * size.height + max(size.fore, size.hind) / 2
    grounded = np.minimum(np.hypot(*path.T), np.hypot(*(path - end).T)) < brushes
    return path[:, None] + _outline(size, float(np.sign(across))), grounded[:, None] & _FEET
