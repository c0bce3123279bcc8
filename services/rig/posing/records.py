"""What the rig's compiled code is given for each actor, and what it gives back."""

from typing import Annotated, NamedTuple

from stickstage.kinematics.compiling.records import Many, Pair, Record
from stickstage.kinematics.skeleton import Joint, Marker
from stickstage.kinematics.solver.build import Build, Offset
from stickstage.kinematics.solver.controls import Controls, Drive
from stickstage.kinematics.solver.ground import Ground
from stickstage.kinematics.solver.rigging import Rigging
from stickstage.kinematics.solver.rotations import Quat
from stickstage.kinematics.solver.side_view import Physics, Shown
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.protocol.columns import Motion
from stickstage.services.rig.posing.blending import Blend
from stickstage.services.rig.posing.inertia import (
    Inertia,
)
from stickstage.services.rig.posing.keys import (
    Performances,
)

NOTHING = 0  # the first of the performances plays no clip


class Cue(Record):
    """What the rig has found out about an actor in this tick."""

    is_creature: bool  # `creatures/` poses it instead
    rigging: int  # which of them is its figure's
    playing: int  # which of the performances is its own
    played: int  # and which was, if its clips have just changed. The next two are those two a tick ago.
    has_changed: bool
    blend_s: float  # for that change
    is_footloose: bool  # it is upright on the ground
    was_footloose: bool  # a tick ago
    is_footed: bool  # it is so now, and would get up into this pose
    motion: Motion  # locomotion's
    is_limp: bool  # physics has it, and it is not yet getting up
    root: Offset


class InUse(Record):
    """Whether an actor's row means anything, in each of the columns that are mostly idle."""

    footed: bool
    blend: bool
    inertia: bool


class Solved(Record):
    """Each field is the column of its name."""

    yaw: float
    posed: bool
    face_tip: float
    mouth: float
    expression: Vec3
    hand_shapes: Pair[int]
    in_use: InUse
    joints: Annotated[Many[Offset], len(Joint)]
    markers: Annotated[Many[Offset], len(Marker)]


class Scratch(Record):
    """Room to work in."""

    standing: Controls
    other: Controls
    last: Controls
    earlier_gap: Controls


class Actors(NamedTuple):
    """A row of each for every actor."""

    builds: Many[Build]
    drives: Many[Drive]
    physics: Many[Physics]
    cues: Many[Cue]
    blends: Many[Blend]
    inertias: Many[Inertia]
    shown: Many[Shown]
    footed: Many[Controls]
    positions: Many[Many[Vec3]]
    rotations: Many[Many[Quat]]
    solved: Many[Solved]


class Stage(NamedTuple):
    """What all the actors share in a tick."""

    riggings: Many[Rigging]
    performances: Many[Performances]
    scratch: Many[Scratch]
    ground: Ground
    seconds: float
