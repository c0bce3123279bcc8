"""Rotations and angles with a value in every frame."""

import numpy as np

from stickstage.kinematics.geometry import space
from stickstage.protocol.codec import Floats, Mask

OUTWARD = {"left": 1.0, "right": -1.0}
UPSIDE_DOWN = -0.4  # the height of a unit up vector below which what has it faces no clear way


def heading_of(rotations: Floats) -> Floats:
    """The angle about the vertical by which each is turned, however it is tipped. It counts whole turns."""
    is_clear = rotations[:, 1, 1] >= min(UPSIDE_DOWN, rotations[:, 1, 1].max())
    clear = rotations[is_clear]
    angles = np.unwrap(np.arctan2(clear[:, 0, 2] - clear[:, 2, 0], clear[:, 0, 0] + clear[:, 2, 2]))
    return np.interp(np.arange(len(rotations)), np.flatnonzero(is_clear), angles)


def upright(yaw: Floats, lean: Floats, tilt: Floats, turn: Floats) -> Floats:
    """The rotation of a bone of the trunk, as the solver makes it."""
    return (
        space.about(space.Y, yaw)
        @ space.about(space.X, lean)
        @ space.about(space.Z, -tilt)
        @ space.about(space.Y, turn)
    )


def within(axes: Floats, vectors: Floats) -> Floats:
    """Vectors of the world, in these axes."""
    own: Floats = np.vecmat(vectors, axes)
    return own


def wrapped(angles: Floats) -> Floats:
    """Within half a turn of 0."""
    return np.mod(angles + np.pi, 2 * np.pi) - np.pi


def spells(mask: Mask) -> list[slice]:
    """The runs of frames in which something is so."""
    edges = np.flatnonzero(np.diff(mask.astype(int), prepend=0, append=0)).tolist()
    return [slice(start, stop) for start, stop in zip(edges[::2], edges[1::2], strict=True)]
