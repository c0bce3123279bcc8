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
AHEAD = 2  # the axis


class Binder:
    """For the points of one part."""

    def __init__(self, layout: Layout, part: BodyPart) -> None:
        self._count, self._bones = len(layout.rest), np.array(part.bones)
        self._starts, self._ends = layout.rest[layout.parents[self._bones]], layout.rest[self._bones]
        chains = [(role, rows) for role in JOINTED_ROLES for rows in layout.chains(role) if part.bones[0] in rows[1:]]
        self.is_jointed, self.bends = bool(chains), len(part.bones) > 1
        bone_length = float(np.linalg.norm(self._ends - self._starts, axis=1).mean())
        self._hold = max(bone_length * (JOINTED if chains else SUPPLE), 1e-9)
        # Feathers trail behind the body, however the wing that bears them is folded.
        self._trails_from = next((rows[0] for role, rows in chains if role == "wing" and self.bends), None)

    @property
    def joints(self) -> Floats:
        """Those at which it bends."""
        return self._starts[1:]

    def points(self, points: Floats) -> Floats:
        if self._trails_from is None:
            return self._rows(self._weights(points, self._starts, self._ends)[0], points, 1.0)
        spanwise = np.arange(3) != AHEAD
        weights, nearest = self._weights(points[:, spanwise], self._starts[:, spanwise], self._ends[:, spanwise])
        on_bone = np.where(spanwise, points, nearest)
        rows = self._rows(weights, on_bone, 1.0).reshape(len(points), self._count, 4)
        rows[:, self._trails_from, :3] += points - on_bone
        return rows.reshape(len(points), 4 * self._count)

    def directions(self, directions: Floats, at: Floats) -> Floats:
        return self._rows(self._weights(at, self._starts, self._ends)[0], directions, 0.0)

    def _weights(self, points: Floats, starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
        """(point, bone), and the nearest point on any bone."""
        shares, distances = along_segments(points, starts, ends)
        past_joint = np.sqrt(distances**2 - distances.min(axis=1, keepdims=True) ** 2)
        weights, bone = np.maximum(1 - past_joint / self._hold, 0) ** 2, distances.argmin(axis=1)
        nearest = self._starts[bone] + shares[np.arange(len(points)), bone, None] * (self._ends - self._starts)[bone]
        return weights / weights.sum(axis=1, keepdims=True), nearest

    def _rows(self, weights: Floats, vectors: Floats, last: float) -> Floats:
        rows = np.zeros((len(vectors), self._count, 4))
        rows[:, self._bones] = weights[..., None] * np.column_stack([vectors, np.full(len(vectors), last)])[:, None]
        return rows.reshape(len(vectors), 4 * self._count)
