"""The stroke of a highlighter behind a prop or a part of one, which sweeps across and later fades."""

from typing import NamedTuple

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
PART = 4  # which of a tween's numbers is the part


class Strokes(NamedTuple):
    """For some props: the share of its width that each has `swept`, and its colour, with its opacity now."""

    swept: Floats
    color: Floats


def highlighted(moment: Moment, rows: Ints, *, in_part: bool = False) -> Ints:
    """The places, among those rows, of the props that are being highlighted: as a whole, or else only in a part."""
    if (tweens := moment.tweens.get(Channel.HIGHLIGHT)) is None:
        return rows[:0]
    elapsed = moment.tick - tweens.start[rows]
    is_lit = (tweens.in_force[rows] > 0) & (elapsed > 0) & (elapsed < tweens.ticks[rows])
    return np.flatnonzero(is_lit & ((tweens.to[rows, PART] > 0) == in_part))


def lit_part(moment: Moment, row: int) -> int | None:
    """The index, among a prop's parts, of the one that is being highlighted."""
    if Channel.HIGHLIGHT not in moment.tweens or not len(highlighted(moment, np.array([row]), in_part=True)):
        return None
    return int(moment.tweens[Channel.HIGHLIGHT].to[row, PART]) - 1


def strokes_of(moment: Moment, palette: Palette, rows: Ints) -> Strokes:
    tweens = moment.tweens[Channel.HIGHLIGHT][rows]
    elapsed, longest = moment.tick - tweens.start, LONGEST_PHASE * tweens.ticks
    swept = smoothstep(elapsed / np.minimum(SWEEP_S * TICK_RATE, longest))
    left = smoothstep((tweens.ticks - elapsed) / np.minimum(FADE_S * TICK_RATE, longest))
    alpha = tweens.to[:, 3] * left * (ON_DARK if is_dark(palette.paper) else ON_LIGHT)
    return Strokes(swept, np.column_stack([tweens.to[:, :3], alpha]))


def draw_highlights(moment: Moment, view: View, palette: Palette, rows: Ints, boxes: Floats, opacity: Floats) -> None:
    """`boxes` has each one's middle, angle and half size, in pixels."""
    swept, color = strokes_of(moment, palette, rows)
    margin = np.clip(MARGIN * boxes[:, 3:].min(axis=1), *np.multiply(MARGINS, view.short_side_px))
    half = boxes[:, 3:] + margin[:, None]
    corner = np.where(moment.props.ball[rows], half.min(axis=1), margin)
    instances = np.column_stack([boxes[:, :3], half, swept, corner, color[:, :3], color[:, 3] * opacity])
    device.quads("prop", "highlight", **ATTRIBUTES).draw(instances, view.size)
