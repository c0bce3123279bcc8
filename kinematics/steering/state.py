"""The records that steering works on. Every point and velocity is level, with a y of 0, unless it is a Pedestrian's."""

from enum import IntEnum
from typing import Annotated, NamedTuple

from stickstage.kinematics.compiling.records import Many, Record
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.kinematics.steering import tuning
from stickstage.kinematics.steering.inputs import Footprint, Leeway, Obstacle


class Pedestrian(Record):
    """What steering is told of an actor."""

    hip: Vec3
    step_end: Vec3  # where the hip will be when its present move ends
    velocity: Vec3  # at that moment
    yaw: float
    step_s: float  # until that move ends
    goal: Vec3
    speed: float  # that it was asked for, or 0
    ground: float  # the y of its root
    height: float
    is_due: bool  # it has a goal, and is about to plan a step
    is_animated: bool
    is_solid: bool
    is_talking: bool
    vaults: bool  # it is to leap from its goal without stopping


class Mode(IntEnum):
    STRAIGHT = 0  # its orders stand
    ARRIVING = 1  # it goes straight to a place other than its goal
    GIVING_UP = 2  # it stops where it is
    DIVERTED = 3
    WAITING = 4


class Steering(Record):
    """What is remembered of a walker between its steps. All zeros for one that has no goal."""

    mode: Mode
    aim_x: float  # the point that it makes for, and the speed, in place of those that were ordered
    aim_z: float
    speed: float
    goal_x: float  # the goal that all this was decided for
    goal_z: float
    place_x: float  # where it will end
    place_z: float
    to_go: float  # metres
    held_up_s: float
    decided_at: float  # seconds


class Course(NamedTuple):
    """Going at an even velocity for so many seconds, and then standing."""

    start: Vec3
    velocity: Vec3
    seconds: float


class Forecast(Record):
    """What others expect of an actor."""

    going: Course  # if it keeps on as it means to
    stopping: Course  # if it stops as soon as it can
    is_upright: bool  # otherwise only its footprint is in the way


class Neighbour(Record):
    row: int
    rank: float  # the least is the most pressing
    size: float
    closest: float  # metres between the hips
    comfort: float
    bias: Vec3  # added to its place, so that one side of it is the better one to pass on


class Box(Record):
    """A footprint, with the room that one walker leaves round it."""

    left: float
    right: float
    back: float
    front: float
    kind: Obstacle
    distance: float
    footprint: int  # its index


class Corner(Record):
    """A point in the search for a detour."""

    at: Vec3
    cost: float  # of the best way to it so far
    before: int  # the corner that this way comes from
    is_done: bool


class Surroundings(Record):
    """What one walker has to mind. Only so many of its `neighbours` and `boxes` are in use as their counts say."""

    neighbour_count: int
    neighbours: Annotated[Many[Neighbour], tuning.NEIGHBOURS]
    box_count: int
    boxes: Annotated[Many[Box], tuning.FOOTPRINTS]
    corners: Annotated[Many[Corner], 4 * tuning.FOOTPRINTS + 2]
    floor: Box  # that it may use


class Crowd(NamedTuple):
    """A row of each for every actor, but for the `footprints`. The last two are only room to work in."""

    people: Many[Pedestrian]
    leeways: Many[Leeway]
    steerings: Many[Steering]
    displaced_by: Many[float]
    from_left: Many[float]  # the rows, in the order of their x
    sorted_x: Many[float]  # of their hips, in that order
    footprints: Many[Footprint]
    forecasts: Many[Forecast]
    claimants: Many[float]


STEERING = Steering.column("steering")
