"""Chooses where a walk ends: at its goal, or if that is taken, as near to it as there is room."""

import math

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.bisection import count_below
from stickstage.kinematics.solver.vectors import ZERO, Vec3, length, level, unit
from stickstage.kinematics.steering import tuning
from stickstage.kinematics.steering.courses import size_of
from stickstage.kinematics.steering.detours import is_inside, is_obstacle, sight_of
from stickstage.kinematics.steering.inputs import NOTHING, Aim
from stickstage.kinematics.steering.neighbours import both_solid, minds, shared_size
from stickstage.kinematics.steering.state import Box, Crowd


@compiled
def place_of(crowd: Crowd, row: int) -> Vec3:
    """Where an actor will stand when it has done walking."""
    person, steering = crowd.people[row], crowd.steerings[row]
    if person.speed == 0:
        return level(person.step_end)
    return level(person.goal) if crowd.displaced_by[row] == NOTHING else Vec3(steering.place_x, 0.0, steering.place_z)


@compiled
def choose_place(crowd: Crowd, row: int, floor: Box) -> Vec3:
    """Returns the place, which is on that floor, and notes in `displaced_by` what has taken the goal.

    It is chosen late and again at each step, since whoever is there now may have gone by then.
    """
    person, aim = crowd.people[row], crowd.leeways[row].aim
    goal, here, before = level(person.goal), level(person.hip), place_of(crowd, row)
    was_displaced = crowd.displaced_by[row] != NOTHING
    if aim == Aim.EXACT or (length(goal - here) > sight_of(person) and not was_displaced):
        return goal
    count = _find_claimants(crowd, row, length(before - here))
    room, berth = (tuning.BESIDE, tuning.BERTH) if aim == Aim.IDLE else (tuning.TAKEN, 0.0)
    taker = _taker(crowd, row, count, goal, room, berth)
    if was_displaced and (taker != NOTHING or aim == Aim.IDLE):
        is_there = length(before - here) < tuning.CLOSEST * size_of(person.height)
        room = tuning.TAKEN if is_there and aim != Aim.IDLE else tuning.CLOSEST
        if length(before - goal) > 0 and _taker(crowd, row, count, before, room, 0.0) == NOTHING:
            return before
    crowd.displaced_by[row] = taker
    if taker == NOTHING:
        return goal
    if taker < len(crowd.people) and both_solid(crowd, row, taker) and aim != Aim.IDLE:
        return _short_of(crowd, row, taker)
    return _beside(crowd, row, count, floor, taker < len(crowd.people))


@compiled
def _find_claimants(crowd: Crowd, row: int, to_go: float) -> int:
    """Lists in `claimants` those who stand near a walker's goal, or will do so before it. Returns how many."""
    person, count = crowd.people[row], 0
    goal, near = level(person.goal), (tuning.PLACE_COLUMNS + 2) * tuning.BESIDE * size_of(person.height)
    least_x, most_x = goal.x - near - to_go, goal.x + near + to_go
    for index in range(count_below(crowd.sorted_x, least_x), count_below(crowd.sorted_x, most_x)):
        other = int(crowd.from_left[index])
        place, them = place_of(crowd, other), crowd.people[other]
        if abs(place.x - goal.x) < near and abs(place.z - goal.z) < near and minds(crowd, row, other):
            their_way = length(place - level(them.hip))
            if them.speed == 0 or (their_way / them.speed, other) < (to_go / person.speed, row):
                crowd.claimants[count] = other
                count += 1
    return count


@compiled
def _taker(crowd: Crowd, row: int, count: int, place: Vec3, room: float, berth: float) -> int:
    """A claimant within `room` of a place, or a thing whose footprint is within `berth` of it, or else NOTHING."""
    for index in range(count):
        other = int(crowd.claimants[index])
        least = max(room, tuning.CLOSEST_IF_SOLID) if both_solid(crowd, row, other) else room
        if length(place_of(crowd, other) - place) < least * shared_size(crowd, row, other) - tuning.ARRIVED_M:
            return other
    margin = berth * size_of(crowd.people[row].height)
    for index in range(len(crowd.footprints)):
        own = crowd.footprints[index]
        is_near = own.left - margin < place.x < own.right + margin and own.back - margin < place.z < own.front + margin
        if is_near and is_obstacle(crowd, row, own):
            return own.thing
    return NOTHING


@compiled
def _short_of(crowd: Crowd, row: int, other: int) -> Vec3:
    """The nearest that one solid actor comes to another."""
    here, there = level(crowd.people[row].hip), place_of(crowd, other)
    apart = min(tuning.CLOSEST_IF_SOLID * shared_size(crowd, row, other), length(here - there))
    return there + unit(here - there, ZERO) * apart


@compiled
def _beside(crowd: Crowd, row: int, count: int, floor: Box, prefers_behind: bool) -> Vec3:
    """The best free place round the goal. With none, it is the goal, to which the walker gets as near as it can."""
    person, size = crowd.people[row], size_of(crowd.people[row].height)
    goal, here = level(person.goal), level(person.hip)
    best, least_cost = goal, math.inf
    for column in range(2 * tuning.PLACE_COLUMNS + 1):
        for line in range(2 * tuning.PLACE_ROWS + 1):
            offset = Vec3(_by_turns(column) * tuning.BESIDE, 0.0, _by_turns(line) * tuning.PLACE_ROW) * size
            cost = math.sqrt((tuning.ACROSS_COST * offset.x) ** 2 + offset.z**2)
            cost += tuning.FURTHER_COST * length(goal + offset - here)
            cost += tuning.WRONG_SIDE_COST * size if (offset.z > 0) == prefers_behind else 0.0
            if cost >= least_cost or not is_inside(floor, goal + offset, 0.0):
                continue
            if _taker(crowd, row, count, goal + offset, tuning.BESIDE, 2 * tuning.CLEARS) == NOTHING:
                best, least_cost = goal + offset, cost
    return best


@compiled
def _by_turns(index: int) -> int:
    """0, 1, -1, 2, -2 and so on."""
    return (index + 1) // 2 * (1 if index % 2 else -1)
