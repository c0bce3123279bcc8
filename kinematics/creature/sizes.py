"""How large a creature is, and the speeds and steps that suit that size."""

import math
from typing import NamedTuple

import numpy as np

from stickstage.kinematics.body.layout import Layout
from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.protocol.codec import Floats

# A speed is told by its Froude number, v² / (g · leg), at which animals of all sizes move alike.
STROLL_FROUDE, WALK_FROUDE, RUN_FROUDE = 0.11, 0.2, 4.5
FLIGHT_FROUDE = 9.0
EASY_STEP, HIGHEST_STEP = 0.5, 0.95  # in legs. Only a stair is worth more than an easy step.
STAIR_M = 0.21
LEGLESS_LEG = 0.5  # in heights: what sets the tempo of one who has none
LEAST_BASE_HEIGHT = 0.25  # of a leg's own span, however low it is slung


class Size(NamedTuple):
    """In metres, from the ground under the hip.

    `leg` sets the scale of strides. For an upright leg it is the height of its base, and for a sprawled one more.
    """

    height: float
    leg: float
    ahead: float  # to its foremost joint
    behind: float  # to its hindmost that is not a tail's or a wing's
    fore_feet: float  # ahead
    hind_feet: float  # ahead too, so that it is mostly negative
    half_width: float  # with any wings folded

    def speed_at(self, froude: float) -> float:
        """In m/s."""
        return math.sqrt(froude * GRAVITY_M_S2 * self.leg)

    @property
    def highest_step(self) -> float:
        """It walks up or down this, and must leap anything more."""
        return max(EASY_STEP * self.leg, min(HIGHEST_STEP * self.leg, STAIR_M))


def size_of(layout: Layout, height: float = 1.0) -> Size:
    rest, legs = layout.rest * height, layout.chains("leg")
    rest = rest - (rest[0, 0], 0.0, rest[0, 2])
    yielding = [row for chain in layout.chains("tail") + layout.chains("wing") for row in chain[1:]]
    firm = np.delete(rest, yielding, axis=0)
    feet = [float(rest[leg[-1], 2]) for leg in legs] or [0.0]
    scales = [_scale_of(rest[leg[0]], rest[leg[-1]]) for leg in legs] or [LEGLESS_LEG * height]
    return Size(
        height=height,
        leg=sum(scales) / len(scales),
        ahead=float(firm[:, 2].max()),
        behind=float(-firm[:, 2].min()),
        fore_feet=max(feet),
        hind_feet=min(feet),
        half_width=float(np.abs(firm[:, 0]).max()),
    )


def _scale_of(base: Floats, foot: Floats) -> float:
    span = max(float(np.linalg.norm(base - foot)), 1e-3)
    return math.sqrt(span * max(base[1] - foot[1], LEAST_BASE_HEIGHT * span))
