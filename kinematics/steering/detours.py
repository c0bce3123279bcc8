"""The shortest way past the footprints that a walker can see: an A* search over their corners."""

import math
from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.solver.scalars import TINY, clamp, lerp
from stickstage.kinematics.solver.vectors import ZERO, Vec3, length, level, unit
from stickstage.kinematics.steering import tuning
from stickstage.kinematics.steering.courses import is_on_level, size_of
from stickstage.kinematics.steering.inputs import Footprint, Obstacle
from stickstage.kinematics.steering.state import Box, Crowd, Mode, Pedestrian, Surroundings
from stickstage.protocol.limits import FURTHEST_DEPTH_M, NEAREST_DEPTH_M

_START, _END = 0, 1  # of the corners


class Way(NamedTuple):
    """The point to make for now, and the metres to the end by way of that."""

    aim: Vec3
    to_go: float
    is_direct: bool


@compiled
def sight_of(person: Pedestrian) -> float:
    return max(tuning.SIGHT * size_of(person.height), person.speed * tuning.HORIZON_S / 2)


@compiled
def is_obstacle(crowd: Crowd, row: int, footprint: Footprint) -> bool:
    """Whether a walker has to keep off a footprint."""
    person = crowd.people[row]
    if footprint.thing == row or footprint.thing == crowd.leeways[row].target:
        return False
    if footprint.kind == Obstacle.SOLID:
        return not _is_ground(person, footprint) and footprint.bottom < person.ground + person.height
    if footprint.kind == Obstacle.FURNITURE and footprint.top - footprint.bottom < tuning.STEPS_OVER * person.height:
        return False
    across = person.hip.x - clamp(person.hip.x, footprint.left, footprint.right)
    return is_on_level(person, footprint.bottom, across)


@compiled
def distance_to(footprint: Footprint, point: Vec3) -> float:
    """The greater of those in x and in z. It is negative for a point on the footprint."""
    return max(footprint.left - point.x, point.x - footprint.right, footprint.back - point.z, point.z - footprint.front)


@compiled
def is_inside(box: Box, point: Vec3, inset: float) -> bool:
    return box.left + inset <= point.x <= box.right - inset and box.back + inset <= point.z <= box.front - inset


@compiled
def first_hit(around: Surroundings, start: Vec3, end: Vec3, inset: float) -> float:
    """The share of a straight walk at which it first enters one of the boxes, made smaller by `inset`; or infinity."""
    first = math.inf
    for index in range(around.box_count):
        box = around.boxes[index]
        enters_x, leaves_x = _within(start.x, end.x, box.left + inset, box.right - inset)
        enters_z, leaves_z = _within(start.z, end.z, box.back + inset, box.front - inset)
        if max(enters_x, enters_z, 0.0) < min(leaves_x, leaves_z, 1.0):
            first = min(first, max(enters_x, enters_z, 0.0))
    return first


@compiled
def bound_floor(crowd: Crowd, row: int, floor: Box) -> None:
    """Sets the floor that a walker may use: its own ground, and only the depth of any solid prop that is part of it."""
    person, leeway = crowd.people[row], crowd.leeways[row]
    hip, goal, size = person.hip, person.goal, size_of(person.height)
    back, front, inset = -float(FURTHEST_DEPTH_M), float(NEAREST_DEPTH_M), tuning.STAYS_ON_SOLID * size
    for index in range(len(crowd.footprints)):
        own = crowd.footprints[index]
        if own.kind == Obstacle.SOLID and own.left - size < hip.x < own.right + size and _is_ground(person, own):
            is_trodden = own.left < max(hip.x, goal.x) + inset and own.right > min(hip.x, goal.x) - inset
            if is_trodden and abs(own.top - person.ground) < tuning.OTHER_LEVEL * person.height:
                back, front = max(back, own.back + inset), min(front, own.front - inset)
    floor.left, floor.right = min(leeway.left, hip.x, goal.x), max(leeway.right, hip.x, goal.x)
    floor.back, floor.front = min(back, hip.z, goal.z), max(front, hip.z, goal.z)


@compiled
def find_way(crowd: Crowd, row: int, place: Vec3, around: Surroundings) -> Way:
    """Fills in the `boxes` that a walker sees, and finds its way past them. If there is none, they are forgotten."""
    person, size = crowd.people[row], size_of(crowd.people[row].height)
    here, sight = level(person.hip), sight_of(person)
    direct, way_off = Way(place, length(place - here), True), here
    around.box_count = 0
    for index in range(len(crowd.footprints)):
        own = crowd.footprints[index]
        distance = distance_to(own, here)
        if distance < tuning.WITH_IT * sight and is_obstacle(crowd, row, own):
            if distance < 0 and _is_nearly_off(own, here, place, size):
                continue
            if distance < 0 and min(here.x - own.left, own.right - here.x) > tuning.AT_ITS_END * size:
                way_off = _way_off(own, here, place, size)
            else:
                _add_box(around, own, index, here, place, size)
    if length(way_off - here) > 0 and is_inside(around.floor, way_off, 0.0):
        return Way(way_off, length(way_off - here) + length(place - way_off), False)
    blocked_at = first_hit(around, here, place, tuning.CUTS * size)
    is_under_way = crowd.steerings[row].mode == Mode.DIVERTED
    if blocked_at == math.inf or (blocked_at * direct.to_go > sight and not is_under_way):
        return direct
    if _search(around, here, place, size):
        return _along_path(around, size)
    around.box_count = 0
    return direct


@compiled
def _is_ground(person: Pedestrian, solid: Footprint) -> bool:
    """Whether a solid prop is part of the terrain that the walker's route was found on."""
    hip, goal = person.hip, person.goal
    is_in_line, goal_is_in_line = solid.back < hip.z < solid.front, solid.back < goal.z < solid.front
    is_on_it = is_in_line and solid.left <= hip.x <= solid.right
    return is_on_it or (goal_is_in_line and (is_in_line or solid.left <= goal.x <= solid.right))


@compiled
def _within(start: float, end: float, low: float, high: float) -> tuple[float, float]:
    """The shares of the way from `start` to `end` at which a value enters a range, and leaves it."""
    if abs(end - start) < TINY:
        return (-math.inf, math.inf) if low < start < high else (math.inf, -math.inf)
    at_low, at_high = (low - start) / (end - start), (high - start) / (end - start)
    return (at_low, at_high) if end > start else (at_high, at_low)


@compiled
def _is_nearly_off(footprint: Footprint, here: Vec3, place: Vec3, size: float) -> bool:
    ahead = here + unit(place - here, ZERO) * (tuning.STEPS_OUT * size)
    return not (footprint.left < ahead.x < footprint.right and footprint.back < ahead.z < footprint.front)


@compiled
def _way_off(footprint: Footprint, here: Vec3, place: Vec3, size: float) -> Vec3:
    """For one who starts in the middle of a footprint: slantwise to its front, unless the back is nearer."""
    berth = tuning.BERTH * size
    goes_behind = here.z + place.z < footprint.back + footprint.front - tuning.SLACK * size
    z = footprint.back - berth if goes_behind else footprint.front + berth
    return Vec3(here.x + clamp(place.x - here.x, -abs(z - here.z) / 2, abs(z - here.z) / 2), 0.0, z)


@compiled
def _add_box(around: Surroundings, footprint: Footprint, number: int, here: Vec3, place: Vec3, size: float) -> None:
    """If there is no more room, it takes that of the furthest."""
    index, distance = around.box_count, distance_to(footprint, here)
    if index == len(around.boxes):
        index = 0
        for other in range(len(around.boxes)):
            index = other if around.boxes[other].distance > around.boxes[index].distance else index
        if around.boxes[index].distance <= distance:
            return
    box, berth = around.boxes[index], tuning.BERTH * size
    box.left, box.right = footprint.left - berth, footprint.right + berth
    box.back, box.front = footprint.back - berth, footprint.front + berth
    box.kind, box.distance, box.footprint = footprint.kind, distance, number
    around.box_count = max(around.box_count, index + 1)
    _leave_out(box, here, size)
    _leave_out(box, place, size)


@compiled
def _leave_out(box: Box, point: Vec3, size: float) -> None:
    """Draws the nearest side of a box in to a point that it blocks, such as the place between a desk and its chair."""
    if not is_inside(box, point, tuning.CUTS * size):
        return
    from_end, nearly = min(point.x - box.left, box.right - point.x), tuning.CUTS * size - tuning.ARRIVED_M
    if from_end > min(point.z - box.back, box.front - point.z):
        if point.z - box.back < box.front - point.z:
            box.back = point.z - nearly
        else:
            box.front = point.z + nearly
    elif point.x - box.left == from_end:
        box.left = point.x - tuning.SQUEEZE * size
    else:
        box.right = point.x + tuning.SQUEEZE * size


@compiled
def _search(around: Surroundings, here: Vec3, place: Vec3, size: float) -> bool:
    """Leaves the best path in the `corners`, and says whether there is one."""
    corners, count = around.corners, 4 * around.box_count + 2
    inset = tuning.CUTS * size
    for index in range(count):
        corner = corners[index]
        if index > _END:
            box = around.boxes[(index - 2) // 4]
            corner.at = Vec3(box.left if index % 2 else box.right, 0.0, box.back if index % 4 < 2 else box.front)
        else:
            corner.at = here if index == _START else place
        corner.cost = 0.0 if index == _START else math.inf
        corner.is_done = index > _END and not is_inside(around.floor, corner.at, 0.0)
    while True:
        best, least = _START, math.inf
        for index in range(count):
            if not corners[index].is_done and corners[index].cost + length(place - corners[index].at) < least:
                best, least = index, corners[index].cost + length(place - corners[index].at)
        if best == _END or least == math.inf:
            return best == _END
        start, corners[best].is_done = corners[best].at, True
        for index in range(count):
            corner = corners[index]
            cost = corners[best].cost + length(corner.at - start)
            if not corner.is_done and cost < corner.cost and first_hit(around, start, corner.at, inset) == math.inf:
                cost += _staging_cost(around, start, corner.at, size)
                if cost < corner.cost:
                    corner.cost, corner.before = cost, best


@compiled
def _staging_cost(around: Surroundings, start: Vec3, end: Vec3, size: float) -> float:
    """The metres that it is worth to stay in sight of the viewer, and not to hide one who sits or lies."""
    cost = 0.0
    for index in range(around.box_count):
        box = around.boxes[index]
        middle = (box.left + box.right) / 2
        if (start.x < middle) != (end.x < middle):
            before = lerp(start.z, end.z, (middle - start.x) / (end.x - start.x)) - (box.back + box.front) / 2
            if box.kind == Obstacle.BODY and 0 < before < tuning.HIDES_WITHIN * size:
                cost += tuning.BEFORE_BODY_COST * size
            elif box.kind != Obstacle.BODY and 0 < -before < tuning.HIDES_WITHIN * size:
                cost += tuning.BEHIND_FURNITURE_COST * size
    return cost


@compiled
def _along_path(around: Surroundings, size: float) -> Way:
    """The path's first corner. As that comes near, the aim slides on along the next leg, which rounds it off."""
    corners, first, second, to_go = around.corners, _END, _END, 0.0
    while corners[first].before != _START:
        to_go += length(corners[first].at - corners[corners[first].before].at)
        first, second = corners[first].before, first
    here, corner = corners[_START].at, corners[first].at
    onward = corners[second].at - corner
    cut = clamp(tuning.CORNER_CUT * size - length(corner - here), 0.0, length(onward))
    aim = corner + unit(onward, ZERO) * cut
    if first_hit(around, here, aim, tuning.CUTS * size) < math.inf:
        aim = corner
    return Way(aim, to_go + length(corner - here), False)
