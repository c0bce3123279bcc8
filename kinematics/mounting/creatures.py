"""Measures a creature whose parts are on its skeleton."""

import math

import numpy as np

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.mounting import lumps
from stickstage.kinematics.mounting.mount import Mounted
from stickstage.kinematics.skeleton import BONE_END, BONE_START, Bone, Marker
from stickstage.protocol.codec import Floats
from stickstage.protocol.creature_looks import BodyPart, CreatureFace, CreatureLooks
from stickstage.protocol.figure import Figure
from stickstage.protocol.schemas import Color

# In heights.
LEAST_RADIUS = 0.012
LEAST_LENGTH = 0.001  # of a bone of the side view, for a creature that has nothing in its place

SAMPLES = 5  # along each bone, and along each link of a lump


def mount_on_skeleton(layout: Layout, parts: list[BodyPart], face: CreatureFace | None, coat: Color | None) -> Mounted:
    """The skeleton and the parts are in heights, and stand on the ground."""
    radii, rows = bone_radii(layout, parts), np.array(layout.side_view)
    lengths = np.linalg.norm(layout.rest[rows[BONE_END]] - layout.rest[rows[BONE_START]], axis=1)
    side_radii = radii[rows[BONE_END]]
    side_radii[Bone.TORSO] = radii[layout.spine].max()
    if face:
        side_radii[Bone.HEAD] = parts[face.part].lumps[face.lump].balls[:, 3].max()
    looks = CreatureLooks(parts=parts, radii=radii, face=face, coat=coat)
    return Mounted(
        figure=Figure(skeleton=layout.skeleton.name, rest=layout.rest, parts={}, creature=looks),
        layout=layout,
        arm_spread=0.0,
        bone_length=np.maximum(lengths, LEAST_LENGTH),
        bone_radius=side_radii,
        head_centre=float(lengths[Bone.HEAD]),
        foot_offset=0.0,
        spawn_pose=np.full((len(Marker), 2), math.nan),
        spawn_lean=math.nan,
    )


def bone_radii(layout: Layout, parts: list[BodyPart]) -> Floats:
    """By row: the mean radius of what is drawn round each bone. The root has that of the thickest bone from it."""
    radii = np.full(len(layout.rest), LEAST_RADIUS)
    for part in parts:
        balls = np.concatenate([lumps.sampled(lump, SAMPLES) for lump in part.lumps])
        for row in part.bones if len(balls) else ():
            points = np.linspace(layout.rest[layout.parents[row]], layout.rest[row], SAMPLES)
            distances = np.linalg.norm(points[:, None] - balls[:, :3], axis=2)
            nearest = (distances - balls[:, 3]).argmin(axis=1)
            radii[row] = max(radii[row], balls[nearest, 3].mean())
    radii[0] = radii[layout.parents == 0].max()
    return radii
