"""A way of getting up as compiled code reads it, and the state of one who is getting up."""

from enum import IntEnum
from typing import Annotated

from stickstage.kinematics.compiling.records import Many, Pair, Record
from stickstage.kinematics.solver.build import Offset
from stickstage.kinematics.solver.side_view import SideView
from stickstage.services.ragdoll.poses.linkage import Pose

MOST_KEYS = 20


class Hurt(IntEnum):
    """What an actor clutches as it gets up."""

    NOTHING = 0
    HEAD = 1
    BELLY = 2
    BACK = 3
    KNEE = 4


class HandKey(Record):
    place: Offset  # in legs from where the clip began if it is planted, and else in arms from the shoulder
    planted: float  # 1 or 0
    clutches: float  # likewise
    leaves_at: float  # the time of the last key in a row that has it in this place


class FootKey(Record):
    place: Offset  # in legs from where the clip began
    pitch: float
    leaves_at: float
    is_home: bool  # it stays here to the end


class Key(Record):
    time: float
    hip: Offset
    lean: float
    curl: float
    nod: float
    hands: Pair[HandKey]
    feet: Pair[FootKey]


class Routine(Record):
    """A clip of library/recoveries. Its loop is where one who is hurt stops to recover."""

    key_count: int
    duration: float
    loop_start: float
    loop_end: float
    keys: Annotated[Many[Key], MOST_KEYS]


class Recovery(Record):
    """Places and poses are in the body's own frame. The first six fields are given, and `planning` fills the next."""

    way: float
    fallen: Pose
    drift: Pose  # how fast that was changing, per second
    hurt: Hurt
    pace: float  # of the clip
    loops: int  # how many more times it is to play the loop

    routine: int
    origin: float  # the x on which the clip's own would go, to start where the body lies
    support: Offset  # a point of the patch
    stands_at: Offset
    gather_s: float

    ticks: int
    time: float  # in the clip
    waited_s: float
    let_go: float  # from 0 to 1, when it stands
    pose: Pose
    lag: Pose  # what the terrain has added to the clip's
    step: Pose  # its change in the last tick
    side_view: SideView
    root_x: float  # on the stage


RECOVERY = Recovery.column("recovery")
