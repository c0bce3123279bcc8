"""Chooses the direction and the speed of a walker's next step, as the cheapest of a fan of them.

Each is judged twice. Kept up, how far would it take the walker into others' room, and how soon? That bends paths early.
And if all then stopped as soon as they could, would they be clear of each other? Since every step passes that test,
there is always a safe one left, which is to stop.
"""

import math
from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.scalars import clamp, wrap
from stickstage.kinematics.solver.vectors import ZERO, ahead_of, dot, length, level, yaw_towards
from stickstage.kinematics.steering import tuning
from stickstage.kinematics.steering.courses import meeting, position, size_of, stepping_course
from stickstage.kinematics.steering.detours import Way, distance_to, first_hit, is_inside
from stickstage.kinematics.steering.state import Course, Crowd, Mode, Surroundings


class Step(NamedTuple):
    """A speed of 0 is to stop. One that `is_wished` is the one that it would take with nobody about."""

    yaw: float
    speed: float
    is_wished: bool


@compiled
def choose_step(crowd: Crowd, row: int, way: Way, facing: float, around: Surroundings) -> Step:
    """`facing` is the yaw in which the walker is going, or else setting off."""
    person, steering = crowd.people[row], crowd.steerings[row]
    to_aim = way.aim - level(person.hip)
    best = Step(yaw_towards(to_aim), person.speed, True)
    is_alert = steering.mode == Mode.DIVERTED or steering.mode == Mode.WAITING
    course = course_of(crowd, row, best, way, facing)
    is_too_sharp = abs(wrap(best.yaw - facing, 0.0)) > _sharpest_turn(crowd, row)
    swings_wide = is_too_sharp and _grazes(crowd, row, course, around)
    risk = _collision_cost(crowd, course, around) + swings_wide
    if risk + _intrusion_cost(crowd, row, best, way, around, is_alert) == 0:
        return best

    least = tuning.WAIT_COST + tuning.WAIT_COST_PER_S * steering.held_up_s
    least += _collision_cost(crowd, crowd.forecasts[row].stopping, around)
    wished, best = best.yaw, Step(facing, 0.0, False)
    for pace in tuning.PACES:
        if pace < 1 and pace * person.speed < tuning.SLOWEST_M_S:
            break
        for index in range(len(tuning.SWERVES) + 1):
            swerve = tuning.SWERVES[index - 1] if index else 0.0
            step = Step(wished + swerve, pace * person.speed, index == 0 and pace == 1)
            turn = wrap(step.yaw - facing, 0.0)
            if abs(turn) > _sharpest_turn(crowd, row) and (index > 0 or swings_wide):
                continue
            cost = 1 - pace * _headway(way.to_go, swerve, tuning.STEP * person.height)
            cost += min(tuning.TURN_COST * turn * turn, tuning.MOST_TURN_COST)
            if cost < least:
                cost += _intrusion_cost(crowd, row, step, way, around, True)
            if cost < least:
                course = course_of(crowd, row, step, way, facing)
                cost += _collision_cost(crowd, course, around)
                cost += _straying_cost(crowd, row, step, course, way, around) if index else 0.0
            if cost < least:
                best, least = step, cost
    return best


@compiled
def course_of(crowd: Crowd, row: int, step: Step, way: Way, facing: float) -> Course:
    """Where that step takes a walker, who can turn only so far in it, if it then stops as soon as it can."""
    turn, most = wrap(step.yaw - facing, 0.0), _sharpest_turn(crowd, row)
    if step.speed == 0 or abs(turn) > max(most, tuning.STOPS_TO_TURN):
        return crowd.forecasts[row].stopping
    furthest = way.to_go if step.is_wished else leg_length(crowd, row, way)
    return stepping_course(crowd.people[row], ahead_of(facing + clamp(turn, -most, most)), step.speed, furthest)


@compiled
def leg_length(crowd: Crowd, row: int, way: Way) -> float:
    """How far off the point is that a diverted walker is sent to. With what is left of its way, it brakes in time."""
    return max(way.to_go, tuning.SHORTEST_LEG * size_of(crowd.people[row].height))


@compiled
def _sharpest_turn(crowd: Crowd, row: int) -> float:
    pace = length(level(crowd.people[row].velocity))
    if pace < tuning.STILL_M_S:
        return math.pi
    return tuning.RUNNING_TURN if pace > tuning.RUNS_ABOVE_M_S else tuning.WALKING_TURN


@compiled
def _headway(to_go: float, swerve: float, step: float) -> float:
    """The share of a step by which it comes nearer to a point that is so far off."""
    step = min(step, to_go)
    return (to_go - math.sqrt(max(to_go * to_go + step * step - 2 * to_go * step * math.cos(swerve), 0.0))) / step


@compiled
def _intrusion_cost(crowd: Crowd, row: int, step: Step, way: Way, around: Surroundings, is_alert: bool) -> float:
    """Of keeping on as in that step. Until it `is_alert`, it overlooks a near miss, unless the other is giving way."""
    person, cost = crowd.people[row], 0.0
    velocity, here = ahead_of(step.yaw) * step.speed, level(person.hip)
    for index in range(around.neighbour_count):
        neighbour = around.neighbours[index]
        theirs, bias, comfort = crowd.forecasts[neighbour.row].going, ZERO, neighbour.comfort
        is_giving_way = crowd.steerings[neighbour.row].mode == Mode.DIVERTED and dot(theirs.velocity, velocity) < 0
        if is_alert or is_giving_way:
            bias, comfort = neighbour.bias, comfort + length(neighbour.bias) / 2
        else:
            comfort = min(comfort, tuning.UNNOTICED * neighbour.size)
        # Slowing only puts off a meeting with one who stands, so it must not seem to help.
        haste = person.speed / step.speed if length(theirs.velocity) < tuning.STILL_M_S else 1.0
        own = Course(here - bias, velocity * haste, min(way.to_go / (step.speed * haste), tuning.HORIZON_S))
        nearest = meeting(own, theirs, min(tuning.SOONEST_S, own.seconds), own.seconds)
        is_leaving = theirs.seconds == 0 and dot(theirs.start - here, velocity) <= 0
        if nearest.distance < comfort - tuning.ARRIVED_M and not is_leaving:
            urgency = 1 - nearest.seconds / tuning.HORIZON_S
            cost += tuning.INTRUSION_COST * ((1 - nearest.distance / comfort) * urgency) ** 2
    return cost


@compiled
def _collision_cost(crowd: Crowd, course: Course, around: Surroundings) -> float:
    """Of a course that ends in a stop, if all the others stop too."""
    cost = 0.0
    for index in range(around.neighbour_count):
        neighbour = around.neighbours[index]
        nearest = meeting(course, crowd.forecasts[neighbour.row].stopping, 0.0, math.inf)
        if nearest.distance < neighbour.closest:
            too_near = (neighbour.closest - nearest.distance) / neighbour.size
            cost += tuning.COLLISION_COST + tuning.COLLISION_DEPTH_COST * too_near
    return cost


@compiled
def _grazes(crowd: Crowd, row: int, course: Course, around: Surroundings) -> bool:
    """Whether a course ends too near to a footprint, and nearer than it starts."""
    end, least = position(course, math.inf), tuning.GRAZES * size_of(crowd.people[row].height)
    for index in range(around.box_count):
        footprint = crowd.footprints[around.boxes[index].footprint]
        if distance_to(footprint, end) < min(least, distance_to(footprint, course.start)):
            return True
    return False


@compiled
def _straying_cost(crowd: Crowd, row: int, step: Step, course: Course, way: Way, around: Surroundings) -> float:
    """Of a swerve that leaves the floor or runs into a footprint, or that is heading for one."""
    size, end = size_of(crowd.people[row].height), position(course, math.inf)
    inset = tuning.CUTS * size
    if not is_inside(around.floor, end, 0.0) or _grazes(crowd, row, course, around):
        return math.inf
    if first_hit(around, course.start, end, inset) < math.inf:
        return math.inf
    ahead = ahead_of(step.yaw) * min(length(way.aim - course.start), size)
    clear_share = min(first_hit(around, course.start, course.start + ahead, inset), 1.0)
    return tuning.HEADING_FOR_FURNITURE_COST * (1 - clear_share)
