"""How a figure stands on the ground: where its feet go, and how high that leaves its hip."""

import numpy as np

from stickstage.kinematics.geometry.plane import vector
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats

# Shares of a leg's length.
FRONTAL_BEYOND = 0.88  # the cosine of the yaw from which a body acts to the front or the back, and not to a side
STANDING_REACH = 0.9992  # a knee bent by 4.6°
STAGGER = 0.10  # seen from the side, one foot is this far ahead of the root and the other this far behind
STRADDLE = 0.13  # seen from the front, each is this far out
UNEVENNESS = 0.3  # the most by which a standing foot may be above or below the root
FOOT_MARGIN = 0.07  # a foot keeps this far from an edge, if it can

_DRAW_IN = np.array([1.0, 0.7, 1.3, 0.4, 0.0, -0.5, -1.0])  # shares of a foot's usual offset, in order of preference


def roughness(terrain: Terrain, x: Floats, ground: Floats, leg: Floats) -> Floats:
    """0 where the ground around a foothold is a straight line, rising to 1 beside a step, a wall or a drop."""
    margin = FOOT_MARGIN * leg
    beside = terrain.surface(x[..., None] + vector(-margin, margin), (ground + leg)[..., None])
    kink: Floats = np.abs(beside.sum(axis=-1) - 2 * ground) / margin
    return np.minimum(kink, 1.0) ** 2


def plant_feet(terrain: Terrain, root: Floats, offsets: Floats, leg: Floats, foot_offset: Floats) -> Floats:
    """The two ankles of each figure, at `offsets` from its root or as near to that as the ground allows."""
    leg, level = leg[:, None, None], root[:, 1, None, None]
    x = root[:, 0, None, None] + offsets[..., None] * _DRAW_IN
    ground = terrain.surface(x, level + leg)
    within = np.abs(ground - level) <= UNEVENNESS * leg
    ground = np.where(within, ground, level)
    cost = 10.0 * ~within + roughness(terrain, x, ground, leg) + 0.08 * np.arange(len(_DRAW_IN))
    best = cost.argmin(axis=-1)[..., None]
    x, ground = np.take_along_axis(x, best, -1)[..., 0], np.take_along_axis(ground, best, -1)[..., 0]
    return vector(x, ankle_height(terrain, x, ground, foot_offset[:, None]))


def ankle_height(terrain: Terrain, x: Floats, ground: Floats, foot_offset: Floats) -> Floats:
    """An ankle stands its foot offset clear of the ground, which on a slope is more than that above it."""
    return np.maximum(terrain.seat(x, ground + 1.5 * foot_offset, foot_offset), ground + foot_offset)


def hip_ceiling(x: Floats, ankle: Floats, reach: Floats) -> Floats:
    """The highest that a hip at x can be with a leg of this reach on the ankle."""
    return ankle[..., 1] + np.sqrt(np.maximum(reach * reach - (x - ankle[..., 0]) ** 2, 0))


def standing_hip(x: Floats, ankles: Floats, leg: Floats) -> Floats:
    """The hip at x, with the leg that has further to reach all but straight."""
    return vector(x, hip_ceiling(x[:, None], ankles, STANDING_REACH * leg[:, None]).min(axis=1))
