"""What the compiled code of a creature's ragdoll works on. Lengths are in metres, along the axes of the rest pose."""

from typing import Annotated, NamedTuple

from stickstage.kinematics.compiling.records import Many, Pair, Record
from stickstage.kinematics.solver.rotations import Quat
from stickstage.kinematics.solver.vectors import Vec3


class Span(NamedTuple):
    """Of an angle."""

    least: float
    most: float


class Link(Record):
    """The bone that ends at a joint. A hinged one starts a segment, and any other is rigid with its parent."""

    parent: int
    offset: Vec3
    segment: int
    is_hinged: bool
    mass: float  # of the segment that has its middle in this bone's, as a share of the body's; or 0
    axes: Annotated[Many[Vec3], 3]  # of its bend, its sway and its twist
    limits: Annotated[Many[Span], 3]  # about each of those
    lying: Pair[Quat]  # its turn in a body that lies relaxed, with the left side towards the viewer or the right


class Keel(Record):
    """How a body is to go over, as it is planned at the hand-off."""

    seconds: float
    entry: Quat  # the trunk's rotation then
    entry_yaw: float
    yaw_turn: float  # which brings it side-on
    long_axis: Vec3
    roll: float  # about that
    shown: Vec3  # the direction in the body that ends up towards the viewer
    side: int  # which of the lying poses goes with that


class Tumble(Record):
    """What is kept of a fall between ticks, besides the pose and the velocities."""

    keel: Keel
    fallen_s: float
    still_s: float
    grounded_s: float
    topples: float  # the way that it is being tipped over, or 0
    is_supported: bool
    is_braced: bool
    is_lost: bool  # it has fallen out of the world
    root: Vec3  # while it gets up: where it is to stand


class Frame(NamedTuple):
    """One body's joints on the stage, as in BODY and ROTATIONS."""

    links: Many[Link]
    positions: Many[Vec3]
    rotations: Many[Quat]
