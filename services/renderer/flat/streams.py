"""What is poured: the stream from the spout, the drops where it lands, and the puddle that it leaves on the ground."""

import numpy as np

from stickstage.kinematics.geometry.arcs import GRAVITY_M_S2
from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.kinematics.geometry.noise import noise
from stickstage.kinematics.geometry.plane import vector
from stickstage.kinematics.terrain import Terrain
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.holds import DRIES_S, TIPPING_S, Pour
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.state.view import View

PIECES = 14
RADIUS_M = (0.014, 0.009)  # at the spout, and where it lands
RIPPLE, RIPPLE_HZ = 0.2, 7.0  # of its radius
LEAST_PX = 0.8
DROPS, DROP_S, DROP_RADIUS_M = 7, 0.3, 0.01
DROP_M_S = (0.45, 1.3)  # the most sideways and upwards. In a vessel they go half as fast.
PUDDLE_M = (0.22, 0.014)  # half its width after a second's pouring, and half its thickness
DRYING_S = 2.0


def stream(pour: Pour, tick: float, terrain: Terrain, view: View) -> Floats:
    """Its mesh in pixels. `view` is that of its depth."""
    since_first = (tick - pour.since) / TICK_RATE - TIPPING_S
    flows_s = (pour.until - pour.since) / TICK_RATE - TIPPING_S
    if min(since_first, flows_s) <= 0:
        return mesh.join([])
    fall_s = float(np.sqrt(2 * max(pour.spout[1] - pour.landing[1], 1e-3) / GRAVITY_M_S2))
    landed_s = since_first - fall_s
    return mesh.join(
        [
            _puddle(pour, landed_s, flows_s, terrain, view),
            _falling(pour, since_first, flows_s, fall_s, view),
            _drops(pour, landed_s, flows_s, view),
        ]
    )


def _falling(pour: Pour, since_first: float, flows_s: float, fall_s: float, view: View) -> Floats:
    """From what left the spout last to what left it first, or has just landed."""
    youngest, oldest = max(since_first - flows_s, 0.0), min(since_first, fall_s)
    if youngest >= oldest:
        return mesh.join([])
    ages = np.linspace(youngest, oldest, PIECES + 1)
    way = np.subtract(pour.landing, pour.spout)
    points = view.to_px(pour.spout + way * vector(ages / fall_s, (ages / fall_s) ** 2))
    ripple = 1 + RIPPLE * np.sin(2 * np.pi * RIPPLE_HZ * (since_first - ages[1:])) * ages[1:] / fall_s
    radii = np.interp(ages[1:], (0, fall_s), RADIUS_M) * ripple * view.px_per_m
    return mesh.merged(mesh.strokes(points[:-1], points[1:], np.maximum(radii, LEAST_PX), pour.color))


def _drops(pour: Pour, landed_s: float, flows_s: float, view: View) -> Floats:
    """Each of a few leaps again and again, a different way each time."""
    each = np.arange(DROPS)
    leaps, shares = np.divmod(landed_s / DROP_S - each / DROPS, 1)
    leapt_at, seconds = landed_s - shares * DROP_S, shares * DROP_S
    across = (2 * noise(pour.since, each, leaps) - 1) * DROP_M_S[0]
    up = (1 + noise(pour.until, each, leaps)) / 2 * DROP_M_S[1]
    rise = up * seconds - GRAVITY_M_S2 * seconds**2 / 2
    seen = (leapt_at >= 0) & (leapt_at < flows_s) & (rise > 0)
    places = view.to_px(pour.landing + vector(across * seconds, rise)[seen] * (1.0 if pour.pools else 0.5))
    return mesh.strokes(
        places, places, np.maximum(DROP_RADIUS_M * (1 - shares[seen] / 2) * view.px_per_m, LEAST_PX), pour.color
    )


def _puddle(pour: Pour, landed_s: float, flows_s: float, terrain: Terrain, view: View) -> Floats:
    left = 1 - float(smoothstep(np.array((landed_s - flows_s - DRIES_S + 2 * DRYING_S) / DRYING_S)))
    if not pour.pools or landed_s <= 0 or not left:
        return mesh.join([])
    (x, y), half_width = pour.landing, PUDDLE_M[0] * min(landed_s, flows_s) ** 0.4 * left
    across = x + np.linspace(-half_width, half_width, PIECES)
    ground = terrain.at_depth(pour.depth).floor(across, y + half_width)
    lies = np.abs(ground - y) <= np.abs(across - x) + PUDDLE_M[1]  # not over a step
    if not lies.any():
        return mesh.join([])
    return mesh.line(
        view.to_px(vector(across, ground)[lies]), max(PUDDLE_M[1] * left * view.px_per_m, LEAST_PX), pour.color
    )
