"""What locomotion knows of each actor. Positions are in stage metres; a pair of anything is left, then right."""

import math
from enum import IntEnum
from typing import Annotated, NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many, Pair, Record
from stickstage.kinematics.solver.build import Build
from stickstage.kinematics.solver.footing import Foothold
from stickstage.kinematics.solver.ground import Ground
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.protocol.columns import PROBES
from stickstage.protocol.records.styles import Load
from stickstage.services.locomotion import tuning
from stickstage.services.locomotion.style import Style


class Activity(IntEnum):
    STAND = 0
    WALK = 1
    RUN = 2  # a step of a run in which a foot stays down
    TURN = 3
    BOUND = 4  # a running step, with flight
    SKID = 5
    STAGGER = 6
    CROUCH = 7  # gathering for a leap
    FLY = 8
    LAND = 9
    LOST = 10  # fallen out of the world


class Clock(NamedTuple):
    """`loop_s` is the length of a film that loops, and otherwise 0."""

    seconds: float
    loop_s: float


class Point(NamedTuple):
    """On the screen's plane."""

    x: float
    y: float


class Place(NamedTuple):
    x: float
    y: float
    depth: float


class Leap(NamedTuple):
    """Where the root lands, and how far above its higher end the arc peaks. `clearance` is 0 when there is no leap."""

    x: float
    y: float
    clearance: float


NO_LEAP = Leap(0.0, 0.0, 0.0)


class FootMove(Record):
    """One foot's part in a move. A foot that does not swing can only roll, or pivot on its heel."""

    swings: bool
    ends_aloft: bool
    start: Foothold
    end: Foothold
    tangent: Vec3  # at the start, for a foot that is already in the air
    early_lift: float  # metres
    late_lift: float
    spare: float  # how much lower it could pass under the hip, and still clear the ground
    roll_from: float
    roll_tangent: float
    roll_peak: float  # on the way
    roll_rest: float  # of a standing foot, once it has come down
    roll_to: float


class Move(Record):
    """A plan. Feet are placed on the ground first and the hip's path is drawn over them, so a foot cannot slide."""

    activity: Activity
    tick: int
    ticks: int
    hip_from: Vec3
    hip_to: Vec3
    velocity_from: Vec3
    velocity_to: Vec3
    bob: float  # metres added to the hip's height in mid-move
    bob_skew: float  # and to tilt that towards the end
    yaw_from: float
    yaw_to: float
    spin_from: float  # rad/s
    spin_to: float
    turn_left: float  # how far it has still to turn after this move
    frontal_from: float
    frontal_to: float
    slope: float  # radians, positive uphill
    vigour: float  # from 0 to 1: how fully a leg in the air takes its key pose
    feet: Pair[FootMove]
    lift_off: float  # the share of the move at which the stepping foot leaves the ground
    toe_off: float  # likewise for the other foot, in a run; 1 if it stays down
    detour: Vec3  # a style's: how far the stepping foot is from its plain path, half way
    pointing: float  # and how much further its toes then point down
    hop: float  # the metres by which the standing foot leaves the ground in mid-step, as in a skip


class FootState(Record):
    hold: Foothold  # where it would be if it had not rolled
    velocity: Vec3
    roll: float  # toes up
    roll_rate: float


class Gait(Record):
    """Where the legs are, and the move that they are making."""

    hip: Vec3
    velocity: Vec3
    yaw: float
    frontal: float  # as in Controls
    feet: Pair[FootState]
    lead: int  # the side of the foot that is ahead
    last_stepped: int  # likewise
    pace: float  # m/s along the ground at the end of the move
    backs: bool  # it goes backwards, and `lead` is then the foot that is behind
    is_turning: bool  # the shuffle that follows a turn is still part of it
    turns_upstage: bool  # it turns about by way of its back, as the mirror image of one who does so by its front
    leap: Leap  # from the crouch to the landing
    probes: Annotated[Many[Point], PROBES.shape[0]]
    walls: Pair[Point]  # the top corners of the nearest, to the screen's left and to its right
    move: Move


class Posture(Record):
    """The parts that springs move. Angles are as in Controls, and lengths are in legs."""

    lean: float
    tilt: float
    curl: float
    side_curl: float
    hip_turn: float
    chest_turn: float
    head_lean: float
    head_tilt: float
    head_turn: float
    upper_arms: Pair[float]  # forward from hanging straight down
    elbows: Pair[float]  # from straight
    wrists: Pair[float]  # likewise
    spreads: Pair[float]  # of the arms, out from where they hang
    swivels: Pair[float]  # of the elbows, outwards
    sway: float  # of the hip, forward
    side_sway: float  # and to its left
    drop: float
    breath: float  # the lean that breathing adds
    at_ease: float  # from 0 to 1: how far it takes its own pose
    stillness: float  # from 0 on the move to 1 at a stand, between which a style's bearing may differ
    effort: float  # from 0 to 1: how hard it runs


class Springs(Record):
    posture: Posture
    rate: Posture


class Orders(Record):
    """What the action runner wants. Each field is one of its columns, in the order of `service.ORDERS`."""

    goal: Place
    speed: float
    runs: bool
    vault: Leap
    quarter_turns: float
    keeps_yaw: bool
    hip_turn: float
    chest_turn: float
    head_turn: float
    leap: Leap
    mood: int
    last_mood: int
    mood_changed_at: float  # a tick
    mood_strength: float
    last_mood_strength: float
    gaze: Place
    gazing: bool
    gaze_by_eyes: float
    style: int
    last_style: int
    style_changed_at: float  # a tick
    loads: Annotated[Many[float], len(Load)]
    is_posed: bool  # a clip has its hip or its legs. This one is the rig's.


class Walker(NamedTuple):
    """One actor, with all that its next move depends on. `tempo` scales times and speeds to its size."""

    gait: Gait
    build: Build
    orders: Orders
    ground: Ground
    style: Style
    tempo: float


@compiled
def walker_of(gait: Gait, build: Build, orders: Orders, ground: Ground, style: Style) -> Walker:
    return Walker(gait, build, orders, ground, style, math.sqrt(build.leg / tuning.REFERENCE_LEG_M))


@compiled
def point_at(place: Place) -> Vec3:
    return Vec3(place.x, place.y, -place.depth)


GAIT = Gait.column("gait")
SPRINGS = Springs.column("posture")
