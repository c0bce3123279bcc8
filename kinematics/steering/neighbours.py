"""Finds the few people whom a walker has to mind, and the room that it leaves to each."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.bisection import count_below
from stickstage.kinematics.solver.scalars import lerp, share_of
from stickstage.kinematics.solver.vectors import AHEAD, ZERO, Vec3, dot, length, unit
from stickstage.kinematics.steering import tuning
from stickstage.kinematics.steering.courses import is_on_level, meeting, position, size_of
from stickstage.kinematics.steering.inputs import Aim
from stickstage.kinematics.steering.state import Course, Crowd, Neighbour, Surroundings


@compiled
def both_solid(crowd: Crowd, row: int, other: int) -> bool:
    return crowd.people[row].is_solid and crowd.people[other].is_solid


@compiled
def minds(crowd: Crowd, row: int, other: int) -> bool:
    """Whether the one keeps clear of the other's hip. Nobody avoids their own target, or one whose target they are."""
    person, them = crowd.people[row], crowd.people[other]
    if other == row or not crowd.forecasts[other].is_upright:
        return False
    is_sought = them.speed > 0 and crowd.leeways[other].target == row
    is_partner = crowd.leeways[row].target == other or is_sought
    return not is_partner and is_on_level(person, them.ground, them.hip.x - person.hip.x)


@compiled
def shared_size(crowd: Crowd, row: int, other: int) -> float:
    return (size_of(crowd.people[row].height) + size_of(crowd.people[other].height)) / 2


@compiled
def gather(crowd: Crowd, row: int, wish: Course, place: Vec3, pushes: bool, around: Surroundings) -> None:
    """Fills in the `neighbours` of one who would like to take that course, and will end at `place`.

    One who `pushes` minds only those who block it, being solid as it is.
    """
    speed, around.neighbour_count = length(wish.velocity), 0
    closing = speed + max(speed, tuning.ONCOMING_M_S)
    reach, last, first = closing * tuning.HORIZON_S, 0, count_below(crowd.sorted_x, wish.start.x)
    # Outwards to both sides by turns, so that in a throng the list is soon full and the search ends.
    for count in range(2 * max(first, len(crowd.people) - first)):
        index = first + count // 2 if count % 2 == 0 else first - 1 - count // 2
        if count > last + 2:
            break
        if not 0 <= index < len(crowd.people):
            continue
        other = int(crowd.from_left[index])
        offset = crowd.forecasts[other].going.start - wish.start
        if abs(offset.x) > reach:
            continue
        last = count
        if abs(offset.z) < reach and minds(crowd, row, other) and (not pushes or both_solid(crowd, row, other)):
            nearest = meeting(wish, crowd.forecasts[other].going, 0.0, tuning.HORIZON_S)
            worst = _keep(around, other, min(length(offset), nearest.distance + tuning.RANK_M_S * nearest.seconds))
            reach = min(reach, worst * closing / tuning.RANK_M_S)
    for index in range(around.neighbour_count):
        _allow_room(crowd, row, wish, place, around.neighbours[index])


@compiled
def _keep(around: Surroundings, row: int, rank: float) -> float:
    """Puts a row in its place in the list, if it has one. Returns the rank that another must now beat."""
    neighbours, last = around.neighbours, len(around.neighbours) - 1
    if around.neighbour_count <= last or rank < neighbours[last].rank:
        index = min(around.neighbour_count, last)
        around.neighbour_count = index + 1
        while index > 0 and neighbours[index - 1].rank > rank:
            neighbours[index].row, neighbours[index].rank = neighbours[index - 1].row, neighbours[index - 1].rank
            index -= 1
        neighbours[index].row, neighbours[index].rank = row, rank
    return neighbours[last].rank if around.neighbour_count > last else math.inf


@compiled
def _allow_room(crowd: Crowd, row: int, wish: Course, place: Vec3, neighbour: Neighbour) -> None:
    other = neighbour.row
    them, going, size = crowd.people[other], crowd.forecasts[other].going, shared_size(crowd, row, other)
    closest = size * (tuning.CLOSEST_IF_SOLID if both_solid(crowd, row, other) else tuning.CLOSEST)
    passing = share_of(length(going.velocity - wish.velocity), 0.0, tuning.COMFORT_FROM_M_S)
    comfort, way = lerp(closest, size * tuning.COMFORT, passing), unit(wish.velocity, ZERO)
    bias = ZERO
    if length(going.velocity) < tuning.STILL_M_S or going.seconds < tuning.SOONEST_S:
        bias = AHEAD * (size * (tuning.PASSES_BEHIND_SPEAKER if them.is_talking else tuning.PASSES_BEHIND))
    elif dot(going.velocity, way) < 0:
        bias = Vec3(-way.z, 0.0, way.x) * (size * tuning.KEEPS_LEFT)
    elif dot(going.start - wish.start, way) < -closest:
        comfort = 0.0  # it is for the one behind to keep clear

    # A place that was asked for may be nearer to somebody than a passer-by would come.
    from_place = length(position(going, tuning.HORIZON_S) - place)
    if tuning.TAKEN * size < from_place < comfort + length(bias):
        comfort, bias = min(comfort, from_place), ZERO
        if crowd.leeways[row].aim != Aim.IDLE and going.seconds < tuning.HORIZON_S:
            closest = min(closest, from_place - tuning.SLACK * size)
    neighbour.closest = min(closest, length(going.start - wish.start) - tuning.ARRIVED_M)
    neighbour.size, neighbour.comfort, neighbour.bias = size, comfort, bias
