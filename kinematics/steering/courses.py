"""Foretelling where walkers will be, and how near two of them will come."""

import math
from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.scalars import TINY, clamp
from stickstage.kinematics.solver.vectors import ZERO, Vec3, dot, length, level, unit
from stickstage.kinematics.steering import tuning
from stickstage.kinematics.steering.state import Course, Pedestrian


class Meeting(NamedTuple):
    """The nearest that two come, in metres, and in how many seconds."""

    distance: float
    seconds: float


@compiled
def size_of(height: float) -> float:
    """The metres in which the room that somebody needs is measured."""
    return max(height, min(2 * height, tuning.ADULT_M))


@compiled
def is_on_level(person: Pedestrian, ground: float, across: float) -> bool:
    """Whether something that stands at the y `ground`, so far off in x, may be on the same floor as this person."""
    return abs(ground - person.ground) < tuning.OTHER_LEVEL * person.height + tuning.STEEPEST_SLOPE * abs(across)


@compiled
def position(course: Course, seconds: float) -> Vec3:
    return course.start + course.velocity * min(seconds, course.seconds)


@compiled
def course_to(start: Vec3, end: Vec3, seconds: float) -> Course:
    return Course(start, (end - start) * (1 / max(seconds, TINY)), seconds)


@compiled
def meeting(one: Course, other: Course, earliest: float, latest: float) -> Meeting:
    """The closest approach of two courses between those times."""
    first_stop = clamp(min(one.seconds, other.seconds), earliest, latest)
    last_stop = clamp(max(one.seconds, other.seconds), earliest, latest)
    offset = position(other, earliest) - position(one, earliest)
    both = _closest(offset, other.velocity - one.velocity, earliest, first_stop)
    if last_stop == first_stop:
        return both
    velocity = other.velocity if other.seconds > one.seconds else one.velocity * -1.0
    alone = _closest(position(other, first_stop) - position(one, first_stop), velocity, first_stop, last_stop)
    return alone if alone.distance < both.distance else both


@compiled
def stopping_course(person: Pedestrian) -> Course:
    """The rest of its present move, and then the shortest stop."""
    velocity = level(person.velocity)
    pace = length(velocity)
    if pace < tuning.STILL_M_S:
        return course_to(level(person.hip), level(person.step_end), person.step_s)
    end = level(person.step_end) + velocity * (_braking_distance(person.height, pace) / pace)
    return course_to(level(person.hip), end, person.step_s + _braking_s(pace))


@compiled
def stepping_course(person: Pedestrian, direction: Vec3, speed: float, furthest: float) -> Course:
    """One more step that way, and then the shortest stop, which is within `furthest` metres."""
    pace = length(level(person.velocity))
    speed = clamp(speed, pace - tuning.CHANGE_PER_STEP_M_S, pace + tuning.CHANGE_PER_STEP_M_S)
    last, coming = _step_length(person.height, pace), _step_length(person.height, speed)
    travel = tuning.FOOT_AHEAD * last + (1 - tuning.FOOT_AHEAD) * coming
    distance = travel + _braking_distance(person.height, speed)
    seconds = 2 * travel / (pace + speed) + _braking_s(speed)
    return Course(level(person.hip), direction * (distance / seconds), seconds * min(furthest / distance, 1.0))


@compiled
def going_course(start: Vec3, end: Vec3, speed: float) -> Course:
    return Course(start, unit(end - start, ZERO) * speed, length(end - start) / speed)


@compiled
def _closest(offset: Vec3, velocity: Vec3, start: float, end: float) -> Meeting:
    seconds = clamp(-dot(offset, velocity) / (dot(velocity, velocity) + TINY), 0.0, end - start)
    return Meeting(length(offset + velocity * seconds), start + seconds)


@compiled
def _step_length(height: float, speed: float) -> float:
    """It grows with the root of the speed."""
    return tuning.STEP * height * math.sqrt(speed / tuning.STEP_M_S)


@compiled
def _braking_distance(height: float, speed: float) -> float:
    running = speed * speed / (2 * tuning.BRAKING_M_S2) if speed > tuning.RUNS_ABOVE_M_S else 0.0
    return tuning.FOOT_AHEAD * _step_length(height, speed) + running


@compiled
def _braking_s(speed: float) -> float:
    return max(tuning.CLOSING_S, speed / tuning.BRAKING_M_S2 if speed > tuning.RUNS_ABOVE_M_S else 0.0)
