"""The bones of some creatures that wear one figure. Lengths are in each one's height, from its hip."""

from typing import NamedTuple

import numpy as np

from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.kinematics.geometry.space import rejected, rotation_of, unit
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.columns import BODY, HEIGHT, ROTATIONS
from stickstage.services.renderer.state.creatures.model import CreatureModel
from stickstage.services.renderer.state.moment import Moment

# A wing is drawn along its bones until its tip has come in to the first of these shares of its span, and at the second
# as one shape on the flank. That shape is the spread one, shortened, with its feathers swept towards its tip.
TUCKS_BETWEEN = (0.85, 0.62)
TUCKED_SPAN = 0.54
TUCKED_CHORD_DOWN, TUCKED_CHORD_BACK = 0.42, 0.6
ON_THE_FLANK = 0.85  # of the trunk's radius, from its middle


class CreaturePose(NamedTuple):
    """By actor, and then by joint. A bone's `transform` is 3 by 4, and takes the rest pose to where it is now."""

    model: CreatureModel
    rows: Ints
    joints: Floats
    transforms: Floats

    def moved(self, matrix: Floats) -> Floats:
        """(xyz, actor, row), for a matrix of bound points or directions."""
        by_axis = self.transforms.transpose(2, 0, 1, 3).reshape(3 * len(self.rows), -1).astype(matrix.dtype)
        return (by_axis @ matrix.T).reshape(3, len(self.rows), len(matrix))

    def axes(self, bone: int) -> Floats:
        """(its left, up and ahead; xyz; actor)"""
        return self.transforms[:, bone, :, :3].transpose(2, 1, 0)


def creature_pose(moment: Moment, model: CreatureModel, rows: Ints) -> CreaturePose:
    rest, parents = model.layout.rest, model.layout.parents
    joints = moment[BODY][rows, : len(rest)]
    joints = (joints - joints[:, :1]) / moment[HEIGHT][rows, None, None]
    rotations = rotation_of(moment[ROTATIONS][rows, : len(rest)])
    origins = joints[:, parents] - np.vecdot(rotations, rest[parents, None])
    pose = CreaturePose(model, rows, joints, np.concatenate([rotations, origins[..., None]], axis=3))
    for wing in model.wings:
        _tuck_wing(pose, wing)
    return pose


def _tuck_wing(pose: CreaturePose, rows: list[int]) -> None:
    """Bones that fold back on each other would tangle the feathers."""
    root, tip = pose.model.layout.rest[[rows[0], rows[-1]]]
    reach, side = pose.joints[:, rows[-1]] - pose.joints[:, rows[0]], np.sign(tip[0] - root[0])
    spread = np.linalg.norm(reach, axis=1) / max(float(np.linalg.norm(tip - root)), 1e-9)
    tucked = smoothstep((spread - TUCKS_BETWEEN[0]) / (TUCKS_BETWEEN[1] - TUCKS_BETWEEN[0]))
    if not tucked.any():
        return
    left, _, ahead = pose.axes(rows[0]).transpose(0, 2, 1)
    spine = pose.joints[:, 0] - pose.joints[:, pose.model.layout.spine[-1]]
    back = unit(rejected(unit(spine) - 2 * ahead, left), -ahead)  # it lies along the back, but nearer to level
    chord = TUCKED_CHORD_DOWN * np.cross(back, left) + TUCKED_CHORD_BACK * back
    axes = np.stack([side * TUCKED_SPAN * back, side * left, -chord], axis=2)
    shoulder = pose.joints[:, rows[0]] + side * left * max(ON_THE_FLANK * pose.model.trunk_radius - abs(root[0]), 0)
    on_flank = np.concatenate([axes, (shoulder - axes @ root)[..., None]], axis=2)
    pose.transforms[:, rows[1:]] += (on_flank[:, None] - pose.transforms[:, rows[1:]]) * tucked[:, None, None, None]


def jaw_angles(pose: CreaturePose) -> Floats:
    """How far each jaw is open, in radians."""
    if not pose.model.jaw_rows:
        return np.zeros(len(pose.rows))
    (_, head_up, head_ahead), jaw_ahead = pose.axes(pose.model.jaw_hinge), pose.axes(pose.model.jaw_rows[0])[2]
    angles: Floats = np.arctan2(-(jaw_ahead * head_up).sum(axis=0), (jaw_ahead * head_ahead).sum(axis=0))
    return np.maximum(angles, 0)


def open_jaws(pose: CreaturePose, radians: Floats) -> None:
    """Opens each jaw that far, unless its pose has it wider already."""
    hinge, rows = pose.model.jaw_hinge, pose.model.jaw_rows
    if not rows or not radians.any():
        return
    further = np.maximum(radians - jaw_angles(pose), 0)
    opening, at = np.tile(np.eye(4), (len(further), 1, 1)), pose.model.layout.rest[hinge]
    opening[:, 1, 1] = opening[:, 2, 2] = np.cos(further)
    opening[:, 2, 1], opening[:, 1, 2] = np.sin(further), -np.sin(further)
    opening[:, :3, 3] = at - opening[:, :3, :3] @ at
    pose.transforms[:, rows] = pose.transforms[:, rows] @ opening[:, None]
