"""The way in to steering's compiled code: it steers each walker who is about to plan a step."""

from stickstage.kinematics.compiling.jit import compiled, kernel
from stickstage.kinematics.compiling.records import Many
from stickstage.kinematics.solver.scalars import wrap
from stickstage.kinematics.solver.vectors import ZERO, Vec3, ahead_of, length, level, yaw_towards
from stickstage.kinematics.steering import detours, headings, neighbours, places, tuning
from stickstage.kinematics.steering.courses import going_course, position, size_of, stopping_course
from stickstage.kinematics.steering.detours import Way
from stickstage.kinematics.steering.headings import Step
from stickstage.kinematics.steering.inputs import NOTHING, Aim, Obstacle
from stickstage.kinematics.steering.state import Course, Crowd, Mode, Surroundings


@kernel
def steer_all(crowd: Crowd, now_s: float, room: Many[Surroundings]) -> None:
    """Brings the `steerings` and `displaced_by` of those who are due up to date. `room` is one record to work in.

    They decide one after another, each knowing what the last has chosen, so no two dodge the same way. Those who lead a
    file go first.
    """
    count = len(crowd.people)
    for row in range(count):
        crowd.forecasts[row].is_upright = crowd.people[row].is_animated
        _forecast(crowd, row, stopping_course(crowd.people[row]))
    for index in range(len(crowd.footprints)):
        own = crowd.footprints[index]
        if own.kind == Obstacle.BODY and own.thing < count:  # a clip may have taken it away from its root
            person = crowd.people[own.thing]
            margin = tuning.BERTH * person.height
            if not own.left - margin < person.hip.x < own.right + margin:
                crowd.forecasts[own.thing].is_upright = False
    for turn in range(2 * count):
        goes_left = turn < count
        row = int(crowd.from_left[turn if goes_left else 2 * count - 1 - turn])
        if crowd.people[row].is_due and (crowd.people[row].goal.x < crowd.people[row].hip.x) == goes_left:
            _steer(crowd, row, now_s, room[0])


@compiled
def _forecast(crowd: Crowd, row: int, stopping: Course) -> None:
    person, steering, forecast = crowd.people[row], crowd.steerings[row], crowd.forecasts[row]
    forecast.stopping = stopping
    if person.speed == 0 or steering.mode == Mode.WAITING:
        forecast.going = stopping if stopping.seconds > 0 else Course(stopping.start, ZERO, 0.0)
    elif steering.mode == Mode.STRAIGHT:
        forecast.going = going_course(stopping.start, level(person.goal), person.speed)
    else:
        forecast.going = going_course(stopping.start, Vec3(steering.aim_x, 0.0, steering.aim_z), steering.speed)


@compiled
def _steer(crowd: Crowd, row: int, now_s: float, around: Surroundings) -> None:
    person, steering = crowd.people[row], crowd.steerings[row]
    here, size = level(person.hip), size_of(person.height)
    is_same_goal = _follow_goal(crowd, row)
    if is_same_goal and steering.mode == Mode.WAITING and now_s - steering.decided_at < tuning.WAIT_S:
        return
    if steering.mode == Mode.GIVING_UP:
        return
    detours.bound_floor(crowd, row, around.floor)
    place = places.choose_place(crowd, row, around.floor)
    way = detours.find_way(crowd, row, place, around)
    is_same_place = length(place - Vec3(steering.place_x, 0.0, steering.place_z)) < tuning.NEW_GOAL * size
    if is_same_place:
        _count_delay(crowd, row, now_s - steering.decided_at, steering.to_go - way.to_go)
    steering.place_x, steering.place_z, steering.to_go, steering.decided_at = place.x, place.z, way.to_go, now_s

    is_committed = person.vaults and way.to_go < tuning.RUN_UP * size
    if is_committed or length(place - here) < tuning.ARRIVED_M:
        _go_straight(crowd, row)
        return
    pushes = steering.held_up_s > tuning.PATIENCE_S and crowd.leeways[row].aim != Aim.IDLE
    if steering.held_up_s > tuning.PATIENCE_S + 2 * tuning.PUSHES_FOR_S:  # even its detour leads nowhere
        way, around.box_count = Way(place, length(place - here), True), 0
    wish = going_course(here, way.aim, person.speed)
    neighbours.gather(crowd, row, Course(here, wish.velocity, way.to_go / person.speed), place, pushes, around)
    facing = _facing(crowd, row)
    step = headings.choose_step(crowd, row, way, facing, around)
    if not step.is_wished and _gives_up(crowd, row, around):
        _end_here(crowd, row, around)
    else:
        _take(crowd, row, step, way)
        is_still = length(level(person.velocity)) < tuning.STILL_M_S
        turns_first = is_still and abs(wrap(step.yaw - person.yaw, 0.0)) > tuning.WALKING_TURN
        stopping = crowd.forecasts[row].stopping if turns_first else headings.course_of(crowd, row, step, way, facing)
        _forecast(crowd, row, stopping)


@compiled
def _follow_goal(crowd: Crowd, row: int) -> bool:
    """Forgets what was decided for an earlier goal. Returns whether the goal is still the very same."""
    person, steering = crowd.people[row], crowd.steerings[row]
    moved = level(person.goal) - Vec3(steering.goal_x, 0.0, steering.goal_z)
    if steering.decided_at == 0 or length(moved) > tuning.NEW_GOAL * size_of(person.height):
        steering.held_up_s, steering.mode, crowd.displaced_by[row] = 0.0, Mode.STRAIGHT, NOTHING
    steering.goal_x, steering.goal_z = person.goal.x, person.goal.z
    return length(moved) == 0


@compiled
def _count_delay(crowd: Crowd, row: int, seconds: float, metres_gained: float) -> None:
    """Adds the time since its last step to how long it has been held up, less what its headway is worth."""
    steering = crowd.steerings[row]
    before, is_hindered = steering.held_up_s, steering.mode == Mode.DIVERTED or steering.mode == Mode.WAITING
    change = seconds - tuning.HEADWAY * metres_gained / crowd.people[row].speed
    steering.held_up_s = max(before + min(change, seconds if is_hindered else 0.0), 0.0)
    if before <= tuning.PATIENCE_S < steering.held_up_s:
        steering.held_up_s += tuning.PUSHES_FOR_S


@compiled
def _facing(crowd: Crowd, row: int) -> float:
    """The yaw in which it is going. For one who is turning to set off, it is the one that it has chosen."""
    person, steering = crowd.people[row], crowd.steerings[row]
    if length(level(person.velocity)) > tuning.STILL_M_S:
        return yaw_towards(person.velocity)
    if steering.mode == Mode.DIVERTED:
        return yaw_towards(Vec3(steering.aim_x, 0.0, steering.aim_z) - person.hip)
    return person.yaw


@compiled
def _gives_up(crowd: Crowd, row: int, around: Surroundings) -> bool:
    """Whether one who cannot go as it wishes has been held up for long enough to stay where it is."""
    steering, aim = crowd.steerings[row], crowd.leeways[row].aim
    if around.neighbour_count == 0 or steering.held_up_s < tuning.IDLE_PATIENCE_S:
        return False
    if aim == Aim.IDLE or crowd.displaced_by[row] != NOTHING:
        return True
    if steering.held_up_s > tuning.PATIENCE_S:  # it is pushing, so these are solid
        return True
    is_near = steering.to_go < tuning.GIVES_UP_WITHIN * size_of(crowd.people[row].height)
    stands = crowd.people[around.neighbours[0].row].speed == 0
    return aim == Aim.NEAR and is_near and stands and steering.held_up_s > tuning.PATIENCE_S - 2 * tuning.WAIT_S


@compiled
def _end_here(crowd: Crowd, row: int, around: Surroundings) -> None:
    steering, place = crowd.steerings[row], position(crowd.forecasts[row].stopping, tuning.HORIZON_S)
    if crowd.displaced_by[row] == NOTHING:
        crowd.displaced_by[row] = around.neighbours[0].row
    steering.place_x, steering.place_z, steering.to_go = place.x, place.z, 0.0
    _go_straight(crowd, row)
    steering.mode = Mode.GIVING_UP


@compiled
def _go_straight(crowd: Crowd, row: int) -> None:
    steering = crowd.steerings[row]
    steering.mode = Mode.STRAIGHT if crowd.displaced_by[row] == NOTHING else Mode.ARRIVING
    steering.aim_x, steering.aim_z, steering.speed = steering.place_x, steering.place_z, crowd.people[row].speed


@compiled
def _take(crowd: Crowd, row: int, step: Step, way: Way) -> None:
    if step.is_wished and way.is_direct:
        _go_straight(crowd, row)
        return
    person, steering = crowd.people[row], crowd.steerings[row]
    to_aim = way.aim - level(person.hip)
    is_on_line = way.is_direct and step.yaw == yaw_towards(to_aim)
    aim = way.aim if is_on_line else level(person.hip) + ahead_of(step.yaw) * headings.leg_length(crowd, row, way)
    steering.mode = Mode.DIVERTED if step.speed > 0 else Mode.WAITING
    steering.aim_x, steering.aim_z, steering.speed = aim.x, aim.z, step.speed
