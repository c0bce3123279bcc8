"""A star that bursts where a blow lands, and the needles that fly from it."""

import math

import numpy as np

from stickstage.kinematics.geometry.noise import noise
from stickstage.kinematics.geometry.plane import direction
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.effects import Impact, ImpactKind
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.state.view import View

# The rim, the body and the core. A rim that is dark enough and a core that is white show on any background.
COLORS: dict[ImpactKind, tuple[Color, Color, Color]] = {
    ImpactKind.HIT: ((0.98, 0.42, 0.09, 1.0), (1.0, 0.82, 0.2, 1.0), (1.0, 1.0, 0.96, 1.0)),
    ImpactKind.BLOCK: ((0.16, 0.52, 0.95, 1.0), (0.62, 0.86, 1.0, 1.0), (1.0, 1.0, 1.0, 1.0)),
}
RADIUS = (0.1, 0.18)  # in heights, at the weakest and the strongest. Other lengths are in that radius.

SPIKES = 8
STAR_SIZE = ((0.0, 0.12, 0.3, 0.5), (0.8, 1.0, 0.85, 0.0))  # by the spark's age, from 0 to 1
LAYER_SIZES = (1.0, 0.74, 0.42)
SPIKE_LENGTHS = (0.55, 1.0)
NOTCH = 0.27  # how far out the star's edge is between two spikes
ACROSS = 0.35  # the share by which it is longer across the blow than along it

NEEDLES = 7
NEEDLE_REACH = (1.5, 2.3)
NEEDLE_START, NEEDLE_HALF_WIDTH = 0.5, 0.075


def spark(impact: Impact, age: float, view: View) -> Floats:
    """Its mesh in pixels, at an `age` from 0 to 1. `view` is that of its depth."""
    centre = view.to_px(np.array(impact.at))
    radius = float(np.interp(impact.strength, (0, 1), RADIUS)) * impact.height * view.px_per_m
    rim, size = COLORS[impact.kind][0], radius * float(np.interp(age, *STAR_SIZE))
    layers = zip(LAYER_SIZES, COLORS[impact.kind], strict=True) if size > 1 else ()
    stars = [mesh.area(centre + _star(impact) * size * share, [], color, 1.0) for share, color in layers]
    return mesh.join([_needles(impact, age, centre, radius, rim), *stars])


def _star(impact: Impact) -> Floats:
    """Its corners, about the origin: a spike, and then a notch."""
    corners = np.arange(2 * SPIKES)
    turns = (corners + 0.7 * (noise(impact.tick, corners, 0) - 0.5)) * math.pi / SPIKES
    lengths = np.where(corners % 2, NOTCH, np.interp(noise(impact.tick, corners, 1), (0, 1), SPIKE_LENGTHS))
    lengths *= 1 + ACROSS * np.sin(turns) ** 2
    return direction(impact.way + turns) * lengths[:, None]


def _needles(impact: Impact, age: float, centre: Floats, radius: float, color: Color) -> Floats:
    """Each shoots out and slows, while its tail catches up with its point."""
    each = np.arange(NEEDLES)
    ways = direction(impact.way + (each + 0.2 + 0.6 * noise(impact.tick, each, 2)) * math.tau / NEEDLES)
    flights = np.interp(noise(impact.tick, each, 3), (0, 1), NEEDLE_REACH) - NEEDLE_START
    point, tail = 1 - (1 - age) ** 3, age
    points, tails = (centre + ways * (NEEDLE_START + flights * share)[:, None] * radius for share in (point, tail))
    half_width = NEEDLE_HALF_WIDTH * radius * min(1 - age, 4 * (point - tail))
    return mesh.strokes(tails, points, 0.0, color, half_width, -half_width) if point > tail else mesh.join([])
