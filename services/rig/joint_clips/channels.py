"""What a clip asks of a skeleton at one moment: a row of an `Overall`, and then a `BoneKeys` for each joint.

Every number is a change from the gait's pose, so rows can be added, scaled and faded. Vectors are (left, up, ahead).
"""

import numpy as np

from stickstage.kinematics.compiling.records import Record
from stickstage.kinematics.solver.rotations import Quat
from stickstage.kinematics.solver.vectors import Vec3
from stickstage.protocol.codec import Floats, Ints


class Overall(Record):
    hip: Vec3  # in legs
    chest: float  # in heights: how much further than the hip the spine's end is raised
    yaw: float
    lean: float
    tilt: float
    to_ground: float  # from 0 to 1: how far the mouth has gone there
    to_target: float
    mouth: float  # for a face that has no jaw to turn
    expression: Vec3  # as in that column
    has_legs: float  # 1 while the clip needs them


class BoneKeys(Record):
    """For the bone that ends at a joint. The last four are for the end of a leg, and the shares are from 0 to 1."""

    turn: Vec3  # its axis, along those of the rest pose, as long as its angle
    free: float  # the share of the gait's turn that is left out
    aim: Quat  # its rotation from the trunk, times the share of the way that it goes there
    foot: Vec3  # in legs, from where it stands
    from_home: float  # the share by which that is where it stands at rest, and not where the gait has left it
    carried: float  # or where the trunk carries that place
    aimed: float  # or the action's target


def width_for(joint_count: int) -> int:
    """Of a row."""
    return Overall.width + joint_count * BoneKeys.width


def overall_in(channels: Floats, name: str) -> Floats:
    """A view of one field of the Overall in each row."""
    return Overall.field_in(channels, name)


def bones_in(channels: Floats, name: str) -> Floats:
    """A view of one field of every BoneKeys in each row, with the joints along a new axis."""
    return BoneKeys.field_in(channels[..., Overall.width :].reshape(*channels.shape[:-1], -1, BoneKeys.width), name)


def overall_places(name: str) -> Ints:
    """Where a field's numbers are in a row."""
    return np.ravel(Overall.field_in(np.arange(Overall.width, dtype=float), name)).astype(np.intp)


def bone_places(row: int, name: str) -> Ints:
    """Likewise, for the bone that ends at that row."""
    within = np.ravel(BoneKeys.field_in(np.arange(BoneKeys.width, dtype=float), name)).astype(np.intp)
    return width_for(row) + within
