"""A figure's skeleton as compiled code reads it, and a body that is posed on it."""

from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np

from stickstage.kinematics.body.layout import ArmRows, Layout, LegRows
from stickstage.kinematics.compiling.jit import compiled
from stickstage.kinematics.compiling.records import Many, Pair, Record
from stickstage.kinematics.skeleton import Joint as SideJoint
from stickstage.kinematics.solver.rotations import IDENTITY, Quat, arc, rotate
from stickstage.kinematics.solver.vectors import DOWN, Vec3, unit
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.skeletons import MOST_JOINTS

LEFT, RIGHT = 0, 1


class Part(IntEnum):
    """What turns a bone."""

    CARRIED = 0  # nothing: it goes with the bone before it, as a heel or a tail does
    SPINE = 1
    NECK = 2
    ARM = 3
    LEG = 4
    COLLARBONE = 5


class Bone(Record):
    """The bone that ends at a joint. The root's has no length, and its rotation is that of the pelvis."""

    parent: int
    part: Part
    leader: int  # the bone whose rotation it has: itself, unless it is carried
    offset: Vec3  # from the parent at rest, in heights
    length: float  # likewise
    hanging: Quat  # turns a limb's bone from how it rests to straight down
    share: float  # how far along its chain its middle is, from 0 to 1
    least_bend: float
    most_bend: float


class Rigging(Record):
    joint_count: int
    spine_end: int
    head: int
    arms: Pair[ArmRows]
    legs: Pair[LegRows]
    side_view: Annotated[Many[int], len(SideJoint)]
    bones: Annotated[Many[Bone], MOST_JOINTS]


class Body(NamedTuple):
    """One actor's pose on the stage. A bone's rotation takes it from the rest pose, which faces the viewer.

    `give` is how far a knee may fold beyond its skeleton's limit, as under the body's weight in a squat.
    """

    rigging: Rigging
    height: float
    positions: Many[Vec3]
    rotations: Many[Quat]
    give: float


def rig(rigging: Rigging, layout: Layout, rest: Floats) -> None:
    """Fills in a blank `rigging` for a figure with that rest pose."""
    rigging.joint_count, rigging.spine_end, rigging.head = len(rest), layout.spine[-1], layout.neck[-1]
    for index, row in enumerate(layout.side_view):
        rigging.side_view[index] = row
    offsets = rest - rest[layout.parents]
    lengths = np.linalg.norm(offsets, axis=1)
    for row, joint in enumerate(layout.skeleton.joints.values()):
        bone = rigging.bones[row]
        bone.parent, bone.offset, bone.length = layout.parents[row], Vec3(*offsets[row]), lengths[row]
        bone.least_bend, bone.most_bend = np.radians(joint.bend)
        bone.hanging, bone.leader = IDENTITY, bone.parent

    for part, chain in ((Part.SPINE, layout.spine), (Part.NECK, layout.neck[1:])):
        middles = (lengths[chain].cumsum() - lengths[chain] / 2) / lengths[chain].sum()
        _drive(rigging, part, chain)
        for row, share in zip(chain, middles, strict=True):
            rigging.bones[row].share = share
    for side, (arm, leg) in enumerate(zip(layout.arms, layout.legs, strict=True)):
        rigging.arms[side], rigging.legs[side] = arm, leg
        if rigging.bones[arm.shoulder].part == Part.CARRIED:
            _drive(rigging, Part.COLLARBONE, [arm.shoulder])
        _drive(rigging, Part.ARM, [arm.elbow, arm.wrist, arm.hand])
        _drive(rigging, Part.LEG, [leg.knee, leg.ankle, leg.ball, leg.toe])
        rigging.bones[leg.heel].leader = leg.ball
        for row in (arm.elbow, arm.wrist, arm.hand, leg.knee, leg.ankle):
            rigging.bones[row].hanging = arc(unit(rigging.bones[row].offset, DOWN), DOWN)


def _drive(rigging: Rigging, part: Part, rows: list[int]) -> None:
    for row in rows:
        rigging.bones[row].part, rigging.bones[row].leader = part, row


@compiled
def outward(side: int) -> float:
    """Which way along a body's x is away from its midline on that side."""
    return 1.0 if side == LEFT else -1.0


@compiled
def bone_length(body: Body, joint: int) -> float:
    return body.rigging.bones[joint].length * body.height


@compiled
def place(body: Body, joint: int, rotation: Quat) -> None:
    """Turns a bone, and puts its joint at its end."""
    bone = body.rigging.bones[joint]
    body.rotations[joint] = rotation
    body.positions[joint] = body.positions[bone.parent] + rotate(rotation, bone.offset) * body.height


@compiled
def place_all(body: Body) -> None:
    """Forward kinematics: every joint's position, from the hip's and the bones' rotations."""
    for joint in range(1, body.rigging.joint_count):
        place(body, joint, body.rotations[body.rigging.bones[joint].leader])
