"""A style of walking, as numbers that say how it differs from the plain walk. Moods and loads are styles too.

A `Factor` multiplies what the plain walk does, and any other number is added to it. So several styles can be laid over
one another, each by a weight. docs/styles.md describes the file that a style is written in.
"""

from enum import IntEnum
from typing import Annotated

from msgspec import Meta, Struct

from stickstage.protocol.columns import Column
from stickstage.protocol.tables import Table

IN_DEGREES = Meta(description="in degrees")

Factor = Annotated[float, Meta(ge=0, le=4, description="a factor of the plain walk's")]
Proportion = Annotated[float, Meta(ge=0.3, le=2, description="a factor of the plain walk's")]
Angle = Annotated[float, Meta(ge=-60, le=60), IN_DEGREES]
ArmAngle = Annotated[float, Meta(ge=-90, le=170), IN_DEGREES]
Length = Annotated[float, Meta(ge=0, le=0.5, description="in lengths of the leg")]
Depth = Annotated[float, Meta(ge=0, le=0.25, description="in lengths of the leg")]
Offset = Annotated[float, Meta(ge=-0.3, le=0.3, description="in lengths of the leg")]


class Trunk(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How the body is held, and how much it swings. Leans are forward, and tilts to its own left."""

    crouch: Depth = 0.0
    lean: Angle = 0.0
    curl: Angle = 0.0  # of the spine, from end to end
    tilt: Angle = 0.0
    head: Angle = 0.0  # bowed
    head_tilt: Angle = 0.0
    head_turn: Angle = 0.0
    glance: Angle = 0.0  # how far the head looks about, to either side
    sway: Factor = 1.0  # of the hip, from side to side
    hip_turn: Factor = 1.0
    hip_drop: Factor = 1.0  # on the side of the foot that is in the air
    chest_turn: Factor = 1.0


class ArmStyle(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How one arm is held, and how it swings."""

    forward: ArmAngle = 0.0  # of the upper arm
    out: Angle = 0.0
    elbow: ArmAngle = 0.0
    elbow_out: ArmAngle = 0.0
    wrist: ArmAngle = 0.0  # the way that the elbow bends
    swing: Factor = 1.0
    elbow_swing: Factor = 1.0
    wrist_swing: Factor = 1.0
    lag: Annotated[float, Meta(ge=-0.1, le=0.2, description="in seconds")] = 0.0  # behind the legs


class LegStyle(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What one leg does: first in the step that it takes, and then while it bears the weight."""

    step: Proportion = 1.0
    time: Proportion = 1.0  # of this leg's step against the other's
    support: Annotated[float, Meta(ge=-0.1, le=0.3, description="a share of the step")] = 0.0  # before the foot lifts
    push_off: Factor = 1.0
    lift: Factor = 1.0  # of the heel, behind
    knee: Length = 0.0  # how far the foot is raised as it passes
    reach: Offset = 0.0  # and how far it is then ahead
    swing_out: Offset = 0.0  # and to the side
    point: Angle = 0.0  # and how far its toes point down
    track: Offset = 0.0  # how much further out it lands
    toe_out: Angle = 0.0
    strike: Angle = 0.0  # toes up as it lands
    sink: Depth = 0.0  # of the hip, as it lands
    linger: Annotated[float, Meta(ge=0, le=0.8, description="a share of the speed")] = 0.0  # lost as it lands

    heel: Annotated[float, Meta(ge=0, le=45), IN_DEGREES] = 0.0  # kept off the ground
    dip: Depth = 0.0  # of the hip, half way through
    hop: Annotated[float, Meta(ge=0, le=0.2, description="in lengths of the leg")] = 0.0
    lean: Angle = 0.0
    tilt: Angle = 0.0  # towards this leg
    nod: Angle = 0.0


class Style(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`speed` is a factor of the usual one. A style that `only_walks` hurries in its own steps when told to run."""

    speed: float = 1.0
    backward: bool = False
    only_walks: bool = False
    body: Trunk = Trunk()
    left_arm: ArmStyle = ArmStyle()
    right_arm: ArmStyle = ArmStyle()
    left_leg: LegStyle = LegStyle()
    right_leg: LegStyle = LegStyle()


class NamedStyle(Struct, frozen=True):
    """A style as it is on the move and at a stand."""

    name: str
    moving: Style = Style()
    standing: Style = Style()


class Load(IntEnum):
    """Where a weight is carried. Each has a style of its name in library/loads."""

    LEFT_HAND = 0
    RIGHT_HAND = 1
    BOTH_ARMS = 2


class Unstyled(IntEnum):
    """The values of SHOWN_STYLE that are not keys of STYLES."""

    PLAIN = 0
    LADEN = -1
    CROUCHED = -2


# The action runner's.
STYLES: Table[NamedStyle] = Table("styles", NamedStyle)  # those that actions have asked for, by a number from 1 up
STYLE = Column("style", (3,))  # its key in STYLES or 0, the last one's, and the tick at which that gave way
LOADS = Column("loads", (len(Load),))  # the weight of each Load's style: 0 for none, and 1 for a heavy one

# Locomotion's.
SHOWN_STYLE = Column("shown_style")  # a key of STYLES, or an Unstyled
