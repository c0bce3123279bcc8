"""A clip at one moment, as compiled code reads it, and the actor who performs it.

`retargeting` bakes a clip into one track of `Keys`, so a sample of that track is such a record. Angles are as in
Controls, and a clip's left and right are those of an actor who does not `swap` them.
"""

from enum import IntEnum
from typing import Annotated, NamedTuple

from stickstage.kinematics.clips import Origin
from stickstage.kinematics.compiling.records import Many, Pair, Record
from stickstage.kinematics.solver.build import Build, Offset
from stickstage.kinematics.solver.controls import Controls
from stickstage.kinematics.solver.ground import Ground
from stickstage.kinematics.solver.rigging import Body
from stickstage.kinematics.solver.rotations import Quat
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.protocol.records.acting import Layer

# The rig puts a layer of its own, for a speaker's gestures, in among the action runner's.
BODY_LAYER = int(Layer.BODY)
TALK_LAYER = BODY_LAYER + 1
CARRY_LAYER = Layer.CARRY + 1
LAYERS = len(Layer) + 1
# An arm goes to the last of these that has keys for it. Carrying is only what a full hand does when it has no others.
ARM_ORDER = (CARRY_LAYER, BODY_LAYER, TALK_LAYER, Layer.GESTURE + 1, Layer.SECOND_GESTURE + 1)

# Which of an arm's anchors is which. The shoulder needs none, since the arm swings from it.
BY_NECK, BY_HEAD, BY_HIP, BY_OTHER_HAND, BY_GROUND, BY_TARGET, ANCHORS = (int(origin) for origin in Origin)


class Frontal(IntEnum):
    """What becomes of a clip's forward when the actor is seen from the front."""

    OUTWARD = 0  # each arm opens to its own side
    INWARD = 1  # the hands meet in front of the body
    SAME = 2  # the whole clip plays to the body's left
    WHOLE_BODY = 3  # nothing, since it is a BodyClip, which has three dimensions of its own


class Anchor(Record):
    """Where a hand is from one Origin, as (out, up, ahead) in that origin's unit."""

    weight: float  # from 0 to 1: how far the hand goes there from where its arm's swing puts it
    place: Vec3


class ArmKeys(Record):
    """As for a left arm, in the torso's axes. A flat clip has `trails` and `swing` in place of `line`."""

    is_keyed: bool
    trails: bool  # it is mostly behind the body
    swing: float
    line: Quat  # as `arm_line`, but not quite of unit length
    fold: float
    swivel: float
    opens: float  # how far it turns outward when it is seen from the front
    closes: float  # and towards ahead, from the side
    anchors: Annotated[Many[Anchor], ANCHORS]


class HandKeys(Record):
    flex: float  # towards the palm
    wag: float  # towards the thumb
    roll: float
    line: Quat  # the arm's line and fold as they were a moment ago, which the hand trails behind
    fold: float


class FootKeys(Record):
    """Places are (out, up, ahead) in legs."""

    is_keyed: bool
    place: Vec3  # from where the clip began
    heading: float  # outwards, likewise
    carried: float  # from 0 to 1: how far it goes by the next two instead
    carried_place: Vec3  # from the ground under the hip, turning with the body
    turn: float  # outwards from the body's yaw
    rolls: float  # from 0 to 1: how far it pitches on its heel or its ball, and not about its ankle
    aimed: float
    knee_aimed: float  # from 0 to 1: how far the knee points along `knee_way`, which turns with the body
    knee_way: Vec3
    knee: float
    pitch: float
    twist: float


class HeadKeys(Record):
    """The first three are from upright. The rest are in the axes that those give."""

    lean: float
    tilt: float
    turn: float
    look: float  # to the left
    nod: float
    cock: float  # to the left


class Keys(Record):
    is_playing: bool
    frontal: Frontal
    needs_legs: bool
    is_fitted: bool  # to the terrain already. Its heights are from its origin, and nothing is to correct it.
    reclines: bool
    points: bool
    moves_hip: bool
    snap: float  # the share by which its hands and feet may change pace more sharply than `inertia` usually lets them
    strength: float  # of the arms, since the rest has its own baked in
    hip: Vec3  # (left, up, ahead) from where the clip began, in legs
    lowest_hip: Vec3
    yaw: float
    lean: float
    tilt: float
    curl: float
    stiffness: float
    bend: float
    hip_tilt: float
    hip_turn: float
    chest_turn: float
    shrugs: Pair[float]
    hunches: Pair[float]
    head: HeadKeys
    face_turn: float  # from -1 to 1: towards the viewer, and away
    face_tip: float
    mouth: float
    eyes_shut: float
    brows: float
    smile: float
    arms: Pair[ArmKeys]
    hands: Pair[HandKeys]
    feet: Pair[FootKeys]


class Performance(Record):
    """One actor's playing of one clip. All but the first two are as in `Playing`."""

    keys: Keys
    shapes: Pair[int]  # one more than each of the clip's hands' HandShape, or 0 for none
    swap: int
    origin: Vec3  # on the stage
    heading: float  # the actor's yaw as it began
    has_left: bool  # it travels, so that the origin's z and the heading count, and not where the actor now is
    seat: Offset
    has_seat: bool
    aim: Offset
    aim_depth: float


class Performances(Record):
    layers: Annotated[Many[Performance], LAYERS]


class Performer(NamedTuple):
    """An actor as it is being posed. `root` is the point of the ground that a clip is laid about."""

    body: Body
    build: Build
    controls: Controls
    ground: Ground
    root: Vec3
