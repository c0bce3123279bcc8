"""The geometry of a vehicle's path on the floor, which is a list of arcs and runs."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from stickstage.services.action_runner.state.ongoing.rides import Arc, Leg, Run


class Place(NamedTuple):
    """A vehicle's middle on the floor, and its yaw in radians. That is not wrapped, so that it never jumps."""

    x: float
    z: float
    yaw: float


def length_left(place: Place, leg: Leg) -> float:
    """Of a leg that the vehicle is on, or is at the start of. A run's is measured along x."""
    return abs(leg.yaw - place.yaw) * leg.radius if isinstance(leg, Arc) else abs(leg.end[0] - place.x)


def end_of(place: Place, leg: Leg) -> Place:
    return _along(place, leg, length_left(place, leg))


def advance(place: Place, path: list[Leg], metres: float) -> tuple[Place, list[Leg]]:
    """The place so much further on, and the path that is left. It goes no further than a change of gear."""
    gear = path[0].gear if path else 0.0
    while path and path[0].gear == gear:
        left = length_left(place, path[0])
        place = _along(place, path[0], min(metres, left))
        if metres < left:
            break
        metres, path = metres - left, path[1:]
    return place, path


def places_along(place: Place, path: list[Leg], spacing: float, most_m: float = math.inf) -> Iterator[Place]:
    """From where it is to the path's end, or for so far."""
    yield place
    while path and most_m > 0:
        (place, path), most_m = advance(place, path, spacing), most_m - spacing
        yield place


def sharpest_bend(run: Run) -> float:
    """Its greatest curvature, per metre."""
    span, shift = run.end[0] - run.start[0], run.end[1] - run.start[1]
    return abs(6 * shift - 4 * run.slope * span) / span**2 if span else 0.0


def run_to(place: Place, x: float, z: float, gear: float = 1.0) -> Run:
    """One that sets out the way that the vehicle points, and ends side-on."""
    return Run((place.x, place.z), (x, z), math.cos(place.yaw) / math.sin(place.yaw), gear)


def _along(place: Place, leg: Leg, metres: float) -> Place:
    if isinstance(leg, Arc):
        turn = math.copysign(1, leg.yaw - place.yaw)
        yaw, radius = place.yaw + turn * metres / leg.radius, leg.gear * turn * leg.radius
        across, nearer = math.cos(place.yaw) - math.cos(yaw), math.sin(yaw) - math.sin(place.yaw)
        return Place(place.x + radius * across, place.z + radius * nearer, yaw)
    (start_x, start_z), (end_x, end_z) = leg.start, leg.end
    if not (span := end_x - start_x):
        return place
    x = end_x if metres >= abs(end_x - place.x) else place.x + math.copysign(metres, span)
    done, tangent, shift = (x - start_x) / span, leg.slope * span, end_z - start_z
    z = end_z - shift * (1 - done * done * (3 - 2 * done)) + tangent * done * (1 - done) ** 2
    slope = (shift * 6 * done * (1 - done) + tangent * (1 - done) * (1 - 3 * done)) / span
    way = math.copysign(1, span) * leg.gear
    return Place(x, z, place.yaw + math.remainder(math.atan2(way, way * slope) - place.yaw, math.tau))
