"""The parts of a prop that open, such as a door's leaf, a lid or a drawer."""

import math
from typing import Literal

import numpy as np
from msgspec import Struct

from stickstage.protocol.codec import Floats

Pair = tuple[float, float]


class MovingPart(Struct, frozen=True, kw_only=True):
    """Places are in metres from the prop's middle, as if it faced right. A hand holds it by its `grip`.

    Wide open, one that `swings` has come round by `angle` towards the viewer, about an upright through its `hinge`.
    One that `turns` has gone anticlockwise about that point, and one that `slides` has moved by `shift`.
    """

    name: str
    motion: Literal["swings", "turns", "slides"]
    grip: Pair
    hinge: Pair = (0.0, 0.0)
    angle: float = 0.0  # radians
    shift: Pair = (0.0, 0.0)

    def moved(self, points: Floats, amount: float) -> Floats:
        """Where its own (..., xy) are while it is that far open, from 0 to 1: as x, y and depth."""
        x, y = np.moveaxis(points - self.hinge, -1, 0)
        cos, sin = math.cos(self.angle * amount), math.sin(self.angle * amount)
        if self.motion == "swings":
            x, depth = x * cos, -x * sin * math.copysign(1, self.grip[0] - self.hinge[0])
        else:
            x, y, depth = x * cos - y * sin, x * sin + y * cos, np.zeros_like(x)
        across, up = np.add(self.hinge, np.multiply(self.shift, amount))
        return np.stack([x + across, y + up, depth], axis=-1)


def on_stage(points: Floats, pose: Floats | tuple[float, ...], depth: float) -> Floats:
    """From what `moved` gives, for a prop at that `depth` whose `pose` is its x, y, angle and side."""
    x, y, angle, side = pose[:4]
    across, up, deeper = np.moveaxis(points * (side, 1, 1), -1, 0)
    cos, sin = math.cos(angle), math.sin(angle)
    return np.stack([x + across * cos - up * sin, y + across * sin + up * cos, depth + deeper], axis=-1)
