"""Finds a vehicle's path to a place: round to face it if need be, and then along the lane that is clear."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from stickstage.protocol import limits
from stickstage.protocol.codec import Floats
from stickstage.protocol.world import World
from stickstage.services.action_runner.actions.riding import hindrances, paths, tuning
from stickstage.services.action_runner.actions.riding.hindrances import Traveller
from stickstage.services.action_runner.actions.riding.paths import Place
from stickstage.services.action_runner.actions.riding.wheels import rideable_of
from stickstage.services.action_runner.state.ongoing.rides import Arc, Leg


class Plan(NamedTuple):
    path: list[Leg]
    bumps: list[float]


class NoWay(NamedTuple):
    cause: str
    may_clear: bool  # it is somebody or something that stands there, and not the land


def plan(world: World, traveller: Traveller, things: Floats, start: Place, x: float, z: float) -> Plan | NoWay:
    """`things` are the `hindrances.obstacles`. It ends as near to that z as the length of the way lets it swerve."""
    if abs(x - start.x) < tuning.THERE_M:
        return Plan([], [])
    refusals = []
    for opening, place, gear in _openings(traveller, start, x):
        found = _by_some_lane(world, traveller, things, start, opening, place, (x, z), gear)
        if isinstance(found, Plan):
            return found
        refusals.append(found)
    return max(refusals, key=lambda refusal: refusal.may_clear)


def _openings(traveller: Traveller, start: Place, x: float) -> Iterator[tuple[list[Leg], Place, float]]:
    """The ways to begin, best first. Each has the place where it ends, and the gear in which to go on from there."""
    manner, length = tuning.MANNERS[rideable_of(traveller.prop).straddle], traveller.prop.size[0]
    way = math.copysign(1, math.sin(start.yaw))
    if (x - start.x) * way > 0:
        yield [], start, 1.0
        return
    side_on = start.yaw + math.remainder(way * math.pi / 2 - start.yaw, math.tau)
    is_near = manner.backs and abs(x - start.x) < tuning.BACKS_WITHIN * length
    for share in () if is_near else tuning.TIGHTER_TURNS:
        radius = share * manner.turn_radius * length
        for upstage in (1, -1):
            turn = upstage * way * math.pi / 2
            arcs: list[Leg] = [Arc(side_on + 2 * turn, radius)]
            if manner.backs:  # its tail swings out, and it then drives off the other way
                arcs = [Arc(side_on - turn, radius, gear=-1.0), Arc(side_on - 2 * turn, radius)]
            place = start
            for arc in arcs:
                place = paths.end_of(place, arc)
            yield arcs, place, 1.0
    if manner.backs:
        yield [], start, -1.0


def _by_some_lane(
    world: World,
    traveller: Traveller,
    things: Floats,
    start: Place,
    opening: list[Leg],
    place: Place,
    goal: tuple[float, float],
    gear: float,
) -> Plan | NoWay:
    """Straight there, or else out to one side of whatever that meets, and of whatever that meets in turn."""
    detours, refusal = [_Detour(goal[1], [])], None
    for detour in detours:  # which grows meanwhile
        path = [*opening, *_runs(traveller, place, detour, goal, gear)]
        places = list(paths.places_along(start, path, tuning.PATH_SAMPLE_M))
        if not all(-limits.FURTHEST_DEPTH_M <= own.z <= limits.NEAREST_DEPTH_M for own in places):
            continue
        ground = hindrances.survey(world, traveller, places)
        known = hindrances.level_ground(traveller) if isinstance(ground, str) else ground
        met = hindrances.first_met(traveller, places, known, things, tuning.PASSES_AT_M / 2)
        if met is None:
            if not isinstance(ground, str):
                return Plan(path, ground.bumps)
            return NoWay(ground, may_clear=False)
        refusal = refusal or NoWay(f"{hindrances.name_of(world, met)} is in the way", may_clear=True)
        if len(detours) < tuning.LANES_TRIED:
            room = traveller.half_width + tuning.PASSES_AT_M
            lanes = sorted((met[2] - room, met[3] + room), key=lambda lane: abs(lane - place.z) + lane * 1e-3)
            detours += [_Detour(float(lane), [*detour.spans, (float(met[0]), float(met[1]))]) for lane in lanes]
    return refusal or NoWay("the stage is not deep enough to turn round on", may_clear=False)


class _Detour(NamedTuple):
    """A z to keep to, past these spans of x."""

    lane: float
    spans: list[tuple[float, float]]


def _runs(traveller: Traveller, place: Place, detour: _Detour, goal: tuple[float, float], gear: float) -> list[Leg]:
    runs: list[Leg] = []
    for x, z in _marks(traveller.prop.size[0] / 2, place, detour, goal):
        most = tuning.WIDEST_SWERVE * abs(x - place.x)
        runs.append(paths.run_to(place, x, min(max(z, place.z - most), place.z + most), gear))
        place = paths.end_of(place, runs[-1])
    return runs


def _marks(half_length: float, place: Place, detour: _Detour, goal: tuple[float, float]) -> list[tuple[float, float]]:
    """The x and the z at which each run is to end. Where the goal is beside an obstacle, it stays in the lane."""
    way, whole = math.copysign(1, goal[0] - place.x), abs(goal[0] - place.x)
    marks, back_from = [], 0.0
    if detour.spans:
        distances = [(x - place.x) * way for span in detour.spans for x in span]
        out_by = max(min(distances) - half_length / 2, half_length)
        back_from = max(max(distances) + half_length / 2, out_by + tuning.THERE_M)
        marks = [(out_by, detour.lane), (back_from, detour.lane)]
    swerve = abs(goal[1] - (detour.lane if detour.spans else place.z))
    marks.append((back_from + max(swerve / tuning.EASY_SWERVE, half_length), goal[1]))
    last_z = next((z for along, z in marks if along >= whole - half_length), goal[1])
    return [*((place.x + way * along, z) for along, z in marks if along < whole - half_length), (goal[0], last_z)]
