"""What the action runner and steering tell each other. It is apart from the compiled code, and so needs no numba.

A thing is known by a number: an actor's is its row, and those of the props follow on from the last actor's.
"""

from enum import IntEnum

from stickstage.kinematics.compiling.records import Record
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import Column
from stickstage.protocol.tables import Table

NOTHING = -1


class Aim(IntEnum):
    """How much it matters to a walker that it ends at its very goal."""

    NEAR = 0  # if the place is taken, it stands beside that
    EXACT = 1  # it has to reach something from there, so it waits, and then squeezes in
    IDLE = 2  # it keeps well clear of others, and gives up if it is held up


class Leeway(Record):
    """How a walker may depart from the straight way to its goal."""

    left: float  # the least x to which its ground goes
    right: float
    target: int  # the thing that it is making for, and so does not avoid
    aim: Aim


class Obstacle(IntEnum):
    FURNITURE = 0
    BODY = 1  # of one who sits, lies or has fallen
    SOLID = 2  # a prop that is terrain to those at its own depth


class Footprint(Record):
    """The floor that a thing takes up, in stage metres. Its `back` and `front` are values of z."""

    left: float
    right: float
    back: float
    front: float
    bottom: float
    top: float
    thing: int
    kind: Obstacle


# The action runner's. Footprints are kept up to date only while somebody has a goal.
LEEWAY = Leeway.column("leeway")
FOOTPRINTS: Table[Floats] = Table("footprints", Floats)

# Locomotion's: the thing because of which a walker ends somewhere other than at its goal.
DISPLACED_BY = Column("displaced_by", default=NOTHING)
