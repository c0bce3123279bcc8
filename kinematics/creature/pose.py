"""A creature's pose. Gait states one, clips and physics change it in that order, and it is then solved once."""

from typing import NamedTuple

from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many, Record, rows
from stickstage.kinematics.creature.physique import Physique
from stickstage.kinematics.solver.rotations import Quat, normalised, signed_like
from stickstage.kinematics.solver.scalars import lerp
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.protocol.codec import Floats


class Trunk(Record):
    hip: Vec3  # the root joint, on the stage
    rotation: Quat  # of the whole body, from the rest pose, which faces the viewer
    yaw: float  # the way that it counts as facing, for the YAW column
    roosting: float  # from 0 to 1: how far it goes along with the actor that it lands on
    roost: Vec3  # and where locomotion took that one's perch to be
    is_posed: bool  # a clip has its hip or its legs, for the POSED column
    care: float  # from 0 to 1: how far it is picking its way over steep ground, or beside a wall


class Paw(Record):
    """A target for the end of a leg. With less `weight`, the leg is nearer to what the pose's `turns` say."""

    at: Vec3  # the leg's last joint, on the stage
    rotation: Quat  # of whatever hangs from that, from the rest pose
    curl: float  # from 0 to 1: how far a wrist takes the folding, as it does in the air
    weight: float


class Pose(NamedTuple):
    """`turns` is by joint: how the bone that ends there is turned against its parent's, about the rest pose's axes.

    The root's turn is added to the trunk's rotation. `paws` is by leg, in the order of the skeleton's soles.
    """

    trunk: Trunk
    turns: Many[Quat]
    paws: Many[Paw]


class Poses(NamedTuple):
    """`trunks` and `slots` have a row for every actor. A creature's slot is its row of the other two."""

    trunks: Many[Trunk]
    slots: Many[float]
    turns: Many[Many[Quat]]
    paws: Many[Many[Paw]]


class Body(NamedTuple):
    """One creature's joints on the stage, as in BODY and ROTATIONS."""

    physique: Physique
    height: float
    positions: Many[Vec3]
    rotations: Many[Quat]


def poses_in(trunks: Floats, slots: Floats, turns: Floats, paws: Floats) -> Poses:
    """Views of those arrays."""
    return Poses(rows(trunks, Trunk), rows(slots, float), rows(turns, Many[Quat]), rows(paws, Many[Paw]))


@compiled
def pose_at(poses: Poses, row: int) -> Pose:
    slot = int(poses.slots[row])
    return Pose(poses.trunks[row], poses.turns[slot], poses.paws[slot])


@compiled
def blend(start: Quat, end: Quat, share: float) -> Quat:
    """The rotation so far from one to the other, by the shorter way."""
    end = signed_like(end, start)
    x, y = lerp(start.x, end.x, share), lerp(start.y, end.y, share)
    return normalised(Quat(x, y, lerp(start.z, end.z, share), lerp(start.w, end.w, share)))
