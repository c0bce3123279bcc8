"""Actor state: a table of float64 columns with a row for each actor.

These are the columns that more than one service uses. Positions are in stage metres with y up, and angles in radians,
anticlockwise. BODY has the joints of an actor's own skeleton. JOINTS, MARKERS and the columns by bone are of the side
view that all skeletons share, in the orders of `kinematics.skeleton`.
"""

import math
from enum import IntEnum
from typing import TYPE_CHECKING, Annotated, ClassVar, Self

import numpy as np
from msgspec import Meta, Struct

from stickstage.protocol.codec import Floats, Ints, Mask

TICK_RATE = 60

PER_JOINT = -1
"""As the first size of a column's shape: as many as the largest skeleton on the stage has joints."""


class Column(Struct, frozen=True):
    """`shape` is that of one actor's value, and `default` is what a new actor starts with."""

    name: str
    shape: tuple[int, ...] = ()
    default: float = 0.0

    def fits(self, shape: tuple[int, ...]) -> bool:
        """Whether one actor's value may have that shape."""
        if len(shape) != len(self.shape):
            return False
        return all(own in (size, PER_JOINT) for own, size in zip(self.shape, shape, strict=True))


class State(IntEnum):
    ANIMATED = 0
    RAGDOLL = 1
    RECOVERING = 2


class Facing(IntEnum):
    LEFT = -1
    FORWARD = 0
    RIGHT = 1


class Motion(IntEnum):
    STANDING = 0
    WALKING = 1
    RUNNING = 2
    TURNING = 3
    AIRBORNE = 4
    LANDING = 5
    POSED = 6


class Rise(IntEnum):
    """When a ragdoll gets up."""

    AT_REST = 0
    NEVER = 1
    ON_THE_GROUND = 2


class BodyPart(IntEnum):
    """Where a blow lands."""

    HEAD = 0
    TRUNK = 1  # the chest
    LEGS = 2
    BELLY = 3


class HandShape(IntEnum):
    """The studio's, in its order."""

    RELAXED = 0
    FLAT = 1
    FIST = 2
    SPREAD = 3
    GRIP = 4
    POINT = 5
    PEACE = 6
    THUMBS_UP = 7
    OK = 8


class Mood(IntEnum):
    NEUTRAL = 0
    HAPPY = 1
    SAD = 2
    ANGRY = 3
    SURPRISED = 4
    SCARED = 5
    CONFUSED = 6
    TIRED = 7
    PROUD = 8
    DISGUSTED = 9
    BORED = 10
    SMUG = 11
    IN_LOVE = 12
    EMBARRASSED = 13
    ASLEEP = 14


STRONGEST_MOOD = 2.0
MoodStrength = Annotated[float, Meta(ge=0, le=STRONGEST_MOOD)]


# The facade's.
STATE = Column("state")
FACING = Column("facing")
HEIGHT = Column("height")
SEED = Column("seed")  # in [0, 1), from the scene's seed and the actor's name

# The action runner's.
GOAL = Column("goal", (2,))  # where to stand
GOAL_DEPTH = Column("goal_depth")
GOAL_SPEED = Column("goal_speed")  # m/s; 0 when there is nowhere to go
GOAL_RUN = Column("goal_run")  # 1 to run even at a speed that could be walked
GOAL_LEAP = Column("goal_leap", (3,))  # the LEAP to make from there without stopping, if the stride allows
GOAL_FACING = Column("goal_facing")  # its yaw when not on the way, in quarter turns: a Facing, or any other
GOAL_KEEPS_YAW = Column("goal_keeps_yaw")  # 1 to go there sideways or backwards, instead of turning
TWIST = Column("twist", (3,))  # how far the hips, the chest and the head are each turned from the yaw
RISE = Column("rise")
MOOD = Column("mood")
MOOD_BEFORE = Column("mood_before", (2,))  # the last mood, and the tick at which it gave way
MOOD_STRENGTH = Column("mood_strength", (2,), 1.0)  # of MOOD and of the last mood, from 0 to 2; 1 is the usual
GAZE = Column("gaze", (2,))  # the point to look at
GAZE_DEPTH = Column("gaze_depth")
GAZING = Column("gazing")  # 1 while there is one
GAZE_BY_EYES = Column("gaze_by_eyes")  # the share of its usual turn towards it that the head leaves out
TALKING = Column("talking")  # the seconds that a line has still to run

# Locomotion's while an actor is ANIMATED, otherwise the ragdoll's.
ROOT = Column("root", (2,))  # the point on the ground under the hip
SETTLED = Column("settled")  # 1 while it has nothing left to do: it stands as near its goal as it can, or lies still

# Locomotion's.
MOTION = Column("motion")
DEPTH = Column("depth")  # how far behind the front line it stands: its z, negated
LEAPING = Column("leaping", (3,))  # the LEAP under way, from the crouch to the landing
FOOTFALL = Column("footfall", (2,))  # the x at which a runner's step will land, and its m/s then; else zeros
PROBES = Column(
    "probes", (9, 2)
)  # where the rays of its last look at the ground ended; the middle one is under the hip

# Locomotion's input, for one that is SETTLED: the root's landing point, and how far above its higher end the arc peaks.
LEAP = Column("leap", (3,))
# And for one that a clip or a fall has taken away from its root: 1, and the root to stand on from now on.
RELOCATE = Column("relocate", (3,))
# With that, from a clip: how much deeper it is to stand, and how far it is to turn.
REALIGN = Column("realign", (2,))
# And for one that has been struck: the m/s that the blow would give its whole body.
JOLT = Column("jolt", (2,))
FLINCH = Column("flinch", (len(BodyPart), 2))  # the same by BodyPart, which only bends it there

# The ragdoll's.
PROXIED = Column("proxied")  # 1 while capsules follow its bones, for things to hit

# The ragdoll's inputs.
PUSH = Column("push", (2,))  # m/s to add to every body this tick
BRACE = Column("brace")  # 1 has one who falls in this tick fight the fall, and -1 has any ragdoll go limp
STRUCK = Column("struck", (len(BodyPart),))  # the m/s of this tick's blows, by BodyPart
TRIP = Column("trip")  # 1 catches a foot of one who falls in this tick

# The rig's.
BONE_LENGTH = Column("bone_length", (10,))
BONE_RADIUS = Column("bone_radius", (10,))  # half the thickness of the mounted part
HEAD_CENTRE = Column("head_centre")  # how far along its bone the middle of the mounted head is
FOOT_OFFSET = Column("foot_offset")  # how far an ankle stands above the ground
BODY = Column("body", (PER_JOINT, 3))  # every joint of the actor's skeleton, in its order; z is towards the viewer
# The bone that ends at each joint, as a quaternion (x, y, z, w) from the rest pose, which faces the viewer.
ROTATIONS = Column("rotations", (PER_JOINT, 4))
YAW = Column("yaw")  # 0 faces the viewer, and a quarter turn the screen's right
HAND_SHAPES = Column("hand_shapes", (2,))  # the left hand's HandShape, and the right's
JOINTS = Column("joints", (11, 2))  # the x and y of those joints of BODY that a side view has
JOINT_VELOCITY = Column("joint_velocity", (11, 2))  # m/s
MARKERS = Column("markers", (6, 2))  # the handles of JOINTS: the hip, a point above the head, the wrists and the ankles
POSED = Column("posed")  # 1 while a clip has the hip or the legs, whatever MOTION says
FACE = Column("face", (2,))  # what a clip does to the face: tips a flat one up, and opens its mouth
EXPRESSION = Column("expression", (3,))  # and over the mood: shuts the eyes, raises the brows, and smiles


class Part:
    """Declares one value of this shape for each row. It reads as a view, and assigning to it writes into the column."""

    def __init__(self, *shape: int) -> None:
        self.shape = shape

    def __set_name__(self, owner: type["Packed"], name: str) -> None:
        self.name, size = name, math.prod(self.shape)
        self.place = slice(owner.width, owner.width + size) if self.shape else owner.width
        owner.width += size

    def __get__(self, packed: "Packed", owner: type["Packed"] | None = None) -> Floats:
        """The view is left on the instance, where later reads find it without a call."""
        view = packed.array[:, self.place]
        view = packed.__dict__[self.name] = view.reshape(len(view), *self.shape) if len(self.shape) > 1 else view
        return view

    if TYPE_CHECKING:  # Packed.__setattr__ does this

        def __set__(self, packed: "Packed", value: Floats | Mask | Ints | float) -> None: ...


class Packed:
    """A column with named parts, for the state that a service keeps in the facade between ticks.

    Its `array` is (rows, width), and the values are reached through the Parts that a subclass declares.
    """

    width: ClassVar[int] = 0

    array: Floats

    def __init__(self, array: Floats) -> None:
        self.__dict__["array"] = array

    if not TYPE_CHECKING:  # or any name would pass

        def __setattr__(self, name, value):
            if (view := getattr(self, name)) is not value:  # as after +=
                view[...] = value

    @classmethod
    def zeros(cls, rows: int) -> Self:
        return cls(np.zeros((rows, cls.width), order="F"))

    @classmethod
    def copy_of(cls, array: Floats) -> Self:
        """Each part's values lie together in the copy, which makes arithmetic on pairs some three times as fast."""
        return cls(np.array(array, order="F"))

    @classmethod
    def column(cls, name: str) -> Column:
        return Column(name, (cls.width,))

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, rows: Mask | Ints) -> Self:
        """A copy of those rows."""
        return type(self)(self.array[rows])

    def __setitem__(self, rows: Mask | Ints, part: Self) -> None:
        self.array[rows] = part.array
