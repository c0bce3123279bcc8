"""What the compiled code that plays a creature's clips is given."""

from typing import NamedTuple

from stickstage.kinematics.compiling.records import Many, Record
from stickstage.kinematics.creature.pose import Body, Pose
from stickstage.kinematics.solver.ground import Ground
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.services.rig.joint_clips.channels import BoneKeys, Overall


class Cue(Record):
    """One creature that has a clip. Lengths are in metres, and places on the stage."""

    row: int
    kind: int
    height: float
    leg: float  # the clip's unit
    trunk_radius: float
    root: Vec3
    target: Vec3
    mouth: Vec3  # at rest, from where the neck's last bone starts


class Player(NamedTuple):
    """One creature as its clips are played. `pose` is changed in place, and `body` is room to work in."""

    cue: Cue
    overall: Overall
    keys: Many[BoneKeys]
    body: Body
    pose: Pose
    ground: Ground
