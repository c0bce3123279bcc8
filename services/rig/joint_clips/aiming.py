"""Finds the rotations that point a chain's bones as a clip's `toward` says, however many bones it has."""

import math

import numpy as np

from stickstage.kinematics.geometry import space
from stickstage.kinematics.geometry.space import X, norm, unit
from stickstage.protocol.codec import Floats

FLAT_ENOUGH = 0.15  # of a direction: with less than this in the plane of bending, that plane says nothing of it


def directions_of(bones: Floats, ways: Floats, *, keeps_corners: bool) -> Floats:
    """A unit vector for each of the `bones`, which lays them along the line that the `ways` make end to end.

    With as many ways as bones, each has its own. A limb `keeps_corners`: its joints go to the line's nearest ones.
    """
    if len(ways) == len(bones):
        return unit(ways)
    corners, joints = _shares_along(ways), _shares_along(bones)
    if keeps_corners and len(set(nearest := np.abs(joints[:, None] - corners).argmin(axis=1))) == len(joints):
        joints = corners[nearest]
    line = np.vstack([np.zeros(3), np.cumsum(ways, axis=0)])
    points = np.column_stack([np.interp(joints, corners, axis) for axis in line.T])
    return unit(np.diff(points, axis=0), unit(bones))


def rotation_to(bone: Floats, way: Floats, bend_axis: Floats) -> Floats:
    """The quaternion that points a bone along a unit vector.

    One that bends about the body's left does so first, so that it does not roll over on its way round half a turn.
    """
    bent, in_plane = space.IDENTITY, math.hypot(way[1], way[2])
    if (bend_axis == X).all() and in_plane > 0:
        bent = space.about_x(space.angle_about(X, bone, way) * min(in_plane / FLAT_ENOUGH, 1.0))
    return space.quaternion(space.arc(bent @ unit(bone), way) @ bent)


def _shares_along(vectors: Floats) -> Floats:
    """From 0 to 1, how far along their line each of their ends is."""
    lengths = np.concatenate([[0.0], np.cumsum(norm(vectors))])
    return np.array(lengths / lengths[-1])
