"""What locomotion knows of each creature. Places are in stage metres. A pair of girdles is the hind, then the fore."""

from enum import IntEnum
from typing import Annotated, NamedTuple

from stickstage.kinematics.compiling.records import Many, Pair, Record
from stickstage.kinematics.creature.physique import MOST_LEGS, Physique
from stickstage.kinematics.creature.sizes import Size
from stickstage.kinematics.solver.ground import Ground
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.gaits import MOST_GAITS
from stickstage.services.locomotion.state import Leap, Orders

HIND, FORE = 0, 1
TICK_S = 1 / TICK_RATE


class Mode(IntEnum):
    AFOOT = 0
    LEAPING = 1  # from the crouch to the landing. A fall is a leap with no crouch.
    FLYING = 2
    PERCHED = 3
    LOST = 4  # fallen out of the world


class Form(Record):
    """The numbers of a Gait that are blended as one gives way to another. Angles are in radians."""

    most_duty: float
    least_duty: float
    stride: float
    sweep: float
    lift: float
    bounce: float
    crouch: float
    flex: float
    neck: float
    nod: float
    stream: float


class GaitRow(Record):
    form: Form
    froude: float
    runs: bool
    footfalls: Annotated[Many[float], MOST_LEGS]


class Repertoire(Record):
    """From the slowest gait to the fastest."""

    count: int
    gaits: Annotated[Many[GaitRow], MOST_GAITS]


class Manner(Record):
    """What a mood does to a creature's bearing, as in library/gaits/moods.toml. Angles are in radians."""

    neck: float
    head: float
    tilt: float
    tail: float
    wag: float
    ears: float
    crouch: float


class Hold(NamedTuple):
    """A place on the ground, and the slope there along x."""

    at: Vec3
    slope: float


class Foot(Record):
    at: Vec3  # its underside
    velocity: Vec3
    yaw: float
    start: Hold  # where it left the ground
    end: Hold  # where it stands, or will land
    is_up: bool
    progress: float  # of its swing, from 0 to 1
    cycles: float  # that its swing takes
    stood: float  # the cycles since it landed
    is_tidy: bool  # it has stepped since the body came to rest, and need not again
    falls_at: float  # its share of the cycle, which drifts to that of a new gait
    early_lift: float  # metres, to clear the ground that lies between
    late_lift: float
    slack: Vec3  # from its path, left over from changes of plan
    level_slack: float  # likewise, of the level at which it bears the body
    curl: float


class Spring(NamedTuple):
    value: float
    rate: float


class Girdle(Record):
    """The end of the trunk that is over the hindmost feet, or the foremost."""

    level: float  # of the ground that it stands on, or would
    give: Spring  # metres above that level, after a landing
    sag: Spring  # how much lower it must be for its feet to reach the ground
    lead_s: float  # in a leap: how much sooner than the hip it takes off
    flight_s: float
    level_from: float
    level_to: float


class Room(NamedTuple):
    """The ground to one side: the x at which it ends, whether at a wall, and the fastest that it is safe to go.

    `steepness` is from 0 to 1, for the part of it that its feet are on, or soon will be.
    """

    end: float
    is_wall: bool
    pace: float
    steepness: float


class Arc(Record):
    """The plan of a leap. Its times are from its start, and its places and speeds are the hip's along x."""

    leap: Leap  # as it was ordered
    seconds: float
    gather_s: float
    flight_s: float
    recover_s: float
    start: float
    take_off: float
    touchdown: float
    end: float
    speed_before: float
    speed: float
    rooms: Pair[Room]  # round its end


class Wings(Record):
    spread: float  # from 0, folded, to 1
    beat: float  # cycles
    effort: float  # from 0 in a glide to 1
    flare: float  # from 0 to 1, as it brakes
    seconds: float  # since it began to take off
    has_landed: bool  # at `landed_at`, as it was ordered to
    landed_at: Vec3
    perch: Vec3  # where that was in the last tick


class Bearing(Record):
    """The springs of all that follows the legs, in radians. Pitches are nose down, and turns to the left."""

    neck: Spring
    head: Spring
    look: Spring
    tilt: Spring
    bend: Spring  # of the spine, to the left
    roll: Spring
    pitch: Spring  # of the trunk, beyond what the girdles give
    crouch: Spring  # in legs
    tail: Spring  # as in Manner
    wag: Spring
    tail_lift: Spring  # what the body's bouncing does to its root, and then to its tip
    tip_lift: Spring
    tail_sway: Spring
    tip_sway: Spring
    tail_room: Spring  # how far the tail is lifted over the ground
    neck_room: Spring
    ears: Spring
    flop: Spring
    hip_y: Spring  # the hip's height, and its m/s


class Motor(Record):
    mode: Mode
    place: Vec3  # the ground under the hip, or where that would be
    velocity: Vec3
    wanted: Vec3  # the velocity that it is changing to
    thrust: float  # m/s², for that
    to_go: float  # metres
    shove: float  # the m/s along x that it is staggering with
    yaw: float
    spin: float
    to_turn: float
    facing: float  # as it was last reported
    rooms: Pair[Room]  # to the screen's left, and to its right

    gait: int
    form: Form
    phase: float
    frequency: float  # cycles a second
    duty: float
    steepness: float  # that of the rooms, as far as its strides have been shortened for it
    bank: float  # how far it rolls with a side slope, in radians, with its left side up
    in_line: float  # from 0, where the feet of a pair are staggered as at a stand, to 1 with a long way to go
    is_moving: bool
    is_stepping: bool
    is_supported: bool  # a foot has stayed down since the last tick
    vigour: float  # from 0 at a stand to 1 on the move
    rhythm: float  # likewise, but it is 0 in the air too

    girdles: Pair[Girdle]
    arc: Arc
    wings: Wings
    bearing: Bearing  # the last, as it alone is kept when the creature is stood up afresh


class Errand(Record):
    """A creature's orders, beyond those that people have."""

    is_diverted: bool  # steering has given it a goal that it will not stop at
    jolt: float  # m/s along x
    flinch: float
    carried: Vec3  # by a platform, in this tick
    flies: bool  # the next eight are its Flight, on the stage
    waits: bool  # the rig has yet to say where its roost is
    to: Vec3
    to_velocity: Vec3
    m_s: float
    perches: bool
    hovers: bool
    roosts: bool  # on an actor
    yaw: float  # NaN for any
    borne: float  # from 0 to 1: how far a Perch has its trunk
    borne_hip: Vec3
    borne_yaw: float


class Creature(NamedTuple):
    """One of them, with all that its next tick depends on.

    `tempo` is √(leg / g) in seconds, and `unit` is √(g · leg) in m/s. They scale times and speeds to its size.
    """

    motor: Motor
    feet: Many[Foot]
    orders: Orders
    errand: Errand
    physique: Physique
    repertoire: Repertoire
    size: Size
    highest_step: float
    seed: float
    ground: Ground
    is_level: bool  # all of the ground is
    tempo: float
    unit: float
