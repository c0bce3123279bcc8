"""The facing that a yaw has, and what a facing means for mirroring."""

import numpy as np

from stickstage.protocol.codec import Floats


def nearest_facing(yaw: Floats) -> Floats:
    """For yaws in radians, within half a turn of 0. One who faces straight away is taken to face right."""
    return np.where(np.abs(yaw) < np.pi / 4, 0.0, np.where(yaw < 0, -1.0, 1.0))


def mirror_sign(facing: Floats) -> Floats:
    """-1 where the canonical figure is mirrored, which is only when it faces left."""
    return np.where(facing < 0, -1.0, 1.0)
