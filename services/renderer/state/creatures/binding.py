"""Ties points of the rest pose to bones, as rows of a matrix that one product then poses for any number of actors.

A row has four numbers for each bone: the point, and 1, times that bone's weight. A direction has 0 in place of the 1.
"""

import numpy as np

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.mounting.lumps import along_segments
from stickstage.protocol.codec import Floats
from stickstage.protocol.creature_looks import BodyPart
from stickstage.protocol.records.skeletons import Role

# How far from a joint the next bone still has a hold, in the part's bones.
SUPPLE, JOINTED = 0.9, 0.3
JOINTED_ROLES: tuple[Role, ...] = ("leg", "arm", "wing")


class Binder:
    """For the points of one part."""

    def __init__(self, layout: Layout, part: BodyPart) -> None:
        self._count, self._bones = len(layout.rest), np.array(part.bones)
        self._starts, self._ends = layout.rest[layout.parents[self._bones]], layout.rest[self._bones]
        self.is_jointed = any(part.bones[0] in rows[1:] for role in JOINTED_ROLES for rows in layout.chains(role))
        self.bends = len(part.bones) > 1
        bone_length = float(np.linalg.norm(self._ends - self._starts, axis=1).mean())
        self._hold = max(bone_length * (JOINTED if self.is_jointed else SUPPLE), 1e-9)

    @property
    def joints(self) -> Floats:
        """Those at which it bends."""
        joints: Floats = self._starts[1:]
        return joints

    def points(self, points: Floats) -> Floats:
        return self._rows(points, points, 1.0)

    def directions(self, directions: Floats, at: Floats) -> Floats:
        return self._rows(directions, at, 0.0)

    def _rows(self, vectors: Floats, at: Floats, last: float) -> Floats:
        _, distances = along_segments(at, self._starts, self._ends)
        past_joint = np.sqrt(distances**2 - distances.min(axis=1, keepdims=True) ** 2)
        weights = np.maximum(1 - past_joint / self._hold, 0) ** 2
        weights /= weights.sum(axis=1, keepdims=True)
        rows = np.zeros((len(vectors), self._count, 4))
        rows[:, self._bones] = weights[..., None] * np.column_stack([vectors, np.full(len(vectors), last)])[:, None]
        return rows.reshape(len(vectors), 4 * self._count)
