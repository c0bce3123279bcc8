"""The stroke of a highlighter behind a prop, which sweeps across and later fades."""

import numpy as np

from stickstage.kinematics.geometry.curves import smoothstep
from stickstage.protocol.codec import Floats, Ints
from stickstage.protocol.columns import TICK_RATE
from stickstage.protocol.records.tweens import Channel
from stickstage.services.renderer.gl import device
from stickstage.services.renderer.gl.palette import Palette, is_dark
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

ATTRIBUTES = {"middle": 2, "angle": 1, "half_size": 2, "ball": 1, "unit": 1, "color": 4}

SWEEP_S, FADE_S = 0.3, 0.3
LONGEST_PHASE = 0.35  # of the whole time, for either of those
MARGIN, MARGINS = 0.3, (0.012, 0.03)  # of its shorter half side, but within those shares of the picture's shorter side
ON_LIGHT, ON_DARK = 0.8, 0.45  # its opacity, so that letters can still be read against it


def highlighted(moment: Moment, rows: Ints) -> Ints:
    """The places, among those rows, of the props that are being highlighted."""
    if (tweens := moment.tweens.get(Channel.HIGHLIGHT)) is None:
        return rows[:0]
    elapsed = moment.tick - tweens.start[rows]
    return np.flatnonzero((tweens.in_force[rows] > 0) & (elapsed > 0) & (elapsed < tweens.ticks[rows]))


def draw_highlights(moment: Moment, view: View, palette: Palette, rows: Ints, boxes: Floats, opacity: Floats) -> None:
    """`boxes` has each one's middle, angle and half size, in pixels."""
    tweens = moment.tweens[Channel.HIGHLIGHT][rows]
    elapsed, longest = moment.tick - tweens.start, LONGEST_PHASE * tweens.ticks
    swept = smoothstep(elapsed / np.minimum(SWEEP_S * TICK_RATE, longest))
    left = smoothstep((tweens.ticks - elapsed) / np.minimum(FADE_S * TICK_RATE, longest))
    margin = np.clip(MARGIN * boxes[:, 3:].min(axis=1), *np.multiply(MARGINS, view.short_side_px))
    half = boxes[:, 3:] + margin[:, None]
    corner = np.where(moment.props.ball[rows], half.min(axis=1), margin)
    alpha = tweens.to[:, 3] * left * opacity * (ON_DARK if is_dark(palette.paper) else ON_LIGHT)
    instances = np.column_stack([boxes[:, :3], half, swept, corner, tweens.to[:, :3], alpha])
    device.quads("prop", "highlight", **ATTRIBUTES).draw(instances, view.size)
