"""From a creature's file to a figure that is ready for the stage: standing on the ground, and 1 tall."""

import numpy as np
from msgspec.structs import replace

from stickstage.formats.figure.creature.bones import Bones, built_in, moved, read_bones
from stickstage.formats.figure.creature.entries import BUILT_IN_HEIGHT_PX, CreatureFile
from stickstage.formats.figure.creature.face import mount_face
from stickstage.formats.figure.creature.parts import drawn_parts
from stickstage.formats.figure.creature.strokes import bridges, stroked_parts
from stickstage.formats.picture.color import read_color
from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.mounting import lumps
from stickstage.kinematics.mounting.creatures import mount_on_skeleton
from stickstage.kinematics.mounting.mount import Mounted
from stickstage.protocol.codec import Floats
from stickstage.protocol.creature_looks import BodyPart
from stickstage.protocol.errors import InputError
from stickstage.protocol.records.skeletons import Skeleton

FEET_LEVELLED_WITHIN = 0.15  # of the height. A foot that is drawn no higher than that is meant to be on the ground.
FLATTEST = 0.01  # the least height, in lengths


def mount_creature(file: CreatureFile, label: str) -> Mounted:
    """`label` names a skeleton that has no name. Raises InputError, with a path in the file, if it makes no body."""
    bones = read_bones(file.skeleton, label)
    drawn = drawn_parts(bones, file.parts)
    parts = stroked_parts(bones, file.width, {row for part in drawn for row in part.bones}) + drawn
    parts = bridges(bones.layout, parts) + parts
    if not parts:
        raise InputError("nothing is drawn; give the figure a `width`, or some `parts`")
    if isinstance(file.skeleton, str):
        skeleton, origin, scale = built_in(file.skeleton), np.zeros(3), 1 / BUILT_IN_HEIGHT_PX
    else:
        origin, scale = _footing(bones, parts)
        skeleton = _with_feet_down(moved(bones.layout.skeleton, origin, scale))
    parts = [replace(part, lumps=[lumps.moved(lump, origin, scale) for lump in part.lumps]) for part in parts]
    face = None if file.face is None else mount_face(file.face, Layout(skeleton), parts, origin, scale)
    coat = None if file.color is None else read_color(file.color, ("color",))
    return mount_on_skeleton(Layout(skeleton), parts, face, coat)


def _footing(bones: Bones, parts: list[BodyPart]) -> tuple[Floats, float]:
    """The point on the ground under the root, and the scale that makes it 1 from there to the top of what is drawn."""
    rest = bones.layout.rest
    corners = np.concatenate([rest, *(lumps.box(lump) for part in parts for lump in part.lumps)])
    (_, ground, _), (_, height, length) = corners.min(axis=0), np.ptp(corners, axis=0)
    if height < FLATTEST * length:
        raise InputError(f"a figure must be at least {FLATTEST:.0%} as tall as it is long", ("skeleton",))
    return np.array([rest[0, 0], ground, rest[0, 2]]), 1 / float(height)


def _with_feet_down(skeleton: Skeleton) -> Skeleton:
    joints = dict(skeleton.joints)
    for name in (name for leg in skeleton.chains_of("leg") for name in leg.sole):
        x, y, z = joints[name].at
        if y < FEET_LEVELLED_WITHIN:
            joints[name] = replace(joints[name], at=(x, 0.0, z))
    return replace(skeleton, joints=joints)
