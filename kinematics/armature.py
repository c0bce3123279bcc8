"""A tree of bones in three dimensions, and animations of it.

A pose is a row for each bone, from its parent: a translation, a quaternion (x, y, z, w) and a scale.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stickstage.protocol.codec import Floats, Ints

TRANSLATION, ROTATION, SCALE = slice(0, 3), slice(3, 7), slice(7, 10)


@dataclass(frozen=True, eq=False)
class Armature:
    """Parents come before their children. `fixed` is for a bone that is placed by a matrix instead of by its row."""

    names: list[str]
    parents: list[int]  # −1 for a root
    rest: Floats
    fixed: Floats  # (bone, 4, 4)

    def world(self, pose: Floats) -> Floats:
        """(bone, 4, 4), or for a stack of poses (pose, bone, 4, 4)."""
        matrices = self.fixed @ matrices_of(pose.reshape(-1, pose.shape[-1])).reshape(*pose.shape[:-1], 4, 4)
        for bones, parents in self._generations:
            matrices[..., bones, :, :] = matrices[..., parents, :, :] @ matrices[..., bones, :, :]
        return matrices

    @cached_property
    def at_rest(self) -> Floats:
        return self.world(self.rest)

    def line(self, bone: int) -> list[int]:
        """From its root down to itself."""
        line = [bone]
        while self.parents[line[-1]] >= 0:
            line.append(self.parents[line[-1]])
        return line[::-1]

    @cached_property
    def _generations(self) -> list[tuple[Ints, Ints]]:
        depths = np.array([len(self.line(bone)) - 1 for bone in range(len(self.names))])
        generations = (np.flatnonzero(depths == depth) for depth in range(1, depths.max(initial=0) + 1))
        return [(bones, np.array(self.parents)[bones]) for bones in generations]


@dataclass(frozen=True, eq=False)
class Animation:
    """Poses at even steps from 0 to `duration`."""

    duration: float
    poses: Floats

    def at(self, time: float) -> Floats:
        place = min(max(time / self.duration, 0.0), 1.0) * (len(self.poses) - 1) if self.duration else 0.0
        before = int(place)
        return blend(self.poses[before], self.poses[min(before + 1, len(self.poses) - 1)], place - before)

    def looped(self, time: float) -> Floats:
        return self.at(time % self.duration if self.duration else 0.0)


def blend(start: Floats, end: Floats, share: float) -> Floats:
    """Rotations go the short way round."""
    end = end.copy()
    end[:, ROTATION] *= np.where(np.vecdot(start[:, ROTATION], end[:, ROTATION]) < 0, -1.0, 1.0)[:, None]
    return start + (end - start) * share


def matrices_of(pose: Floats) -> Floats:
    """The quaternions need not be of unit length."""
    quaternions = pose[:, ROTATION]
    x, y, z, w = (quaternions * np.sqrt(2 / np.maximum(np.vecdot(quaternions, quaternions), 1e-24))[:, None]).T
    turns = np.array(
        (
            (1 - y * y - z * z, x * y - z * w, x * z + y * w),
            (x * y + z * w, 1 - x * x - z * z, y * z - x * w),
            (x * z - y * w, y * z + x * w, 1 - x * x - y * y),
        )
    )
    matrices = np.zeros((len(pose), 4, 4))
    matrices[:, :3, :3] = turns.transpose(2, 0, 1) * pose[:, None, SCALE]
    matrices[:, :3, 3], matrices[:, 3, 3] = pose[:, TRANSLATION], 1
    return matrices
