"""The shape that a fast limb or weapon leaves behind it: what it has swept, tapering to a point, and speed lines."""

import numpy as np

from stickstage.kinematics.clips import Ease, Track
from stickstage.kinematics.geometry.plane import TINY, length, quarter_turn
from stickstage.protocol.codec import Floats
from stickstage.protocol.columns import HEIGHT
from stickstage.protocol.records.effects import SMEAR_TICKS, Smear
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.palette import Palette
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

SAMPLES = 14
# In heights.
LONGEST = 0.36  # for a limb, or a lunge would leave it trailing behind the body
HALF_WIDTH = 0.04  # of what a limb sweeps when it goes straight along itself
SHOWS_OVER = (0.04, 0.12)  # a path that is shorter than the first is not seen, and one as long as the second fully
LINE_GAP, LINE_HALF_WIDTH = 0.014, 0.0045

OPACITY, LINE_OPACITY = 0.42, 0.8
TAPER = 1.3  # the power by which it narrows towards its tail
LINES = ((0.0, 0.95), (0.25, 0.9))  # along the path: the one outside the tip, and the one inside


def smear(own: Smear, moment: Moment, view: View, palette: Palette) -> Floats:
    """Its mesh in pixels. `view` is that of its depth."""
    ticks = own.tick + np.arange(1.0 - len(own.path), 1)
    first, last = max(ticks[0], moment.tick - SMEAR_TICKS), min(own.tick, moment.tick)
    if first >= last:
        return mesh.join([])
    eases = [Ease.LINEAR, *[Ease.SMOOTH] * (len(ticks) - 2), Ease.LINEAR]
    track = Track.through(ticks, view.to_px(own.path).reshape(len(ticks), -1), eases)
    height_px = moment[HEIGHT][moment.cast.rows[own.actor]] * view.px_per_m
    inner, tips, travelled = _sampled(track, first, last)
    if not own.prop and (excess := travelled[-1] - LONGEST * height_px) > 0:
        first = float(np.interp(excess, travelled, np.linspace(first, last, SAMPLES)))
        inner, tips, travelled = _sampled(track, first, last)
    if not (strength := float(np.interp(travelled[-1] / height_px, SHOWS_OVER, (0, 1)))):
        return mesh.join([])
    along, forward = travelled / travelled[-1], np.gradient(tips, axis=0)
    inward = quarter_turn(forward) / np.maximum(length(forward), TINY)[:, None]
    inward *= np.copysign(1, np.vecdot(inner - tips, inward).sum())
    swept, half_width = np.maximum(np.vecdot(inner - tips, inward), 0), HALF_WIDTH * height_px * np.sqrt(along)
    outside = tips - inward * half_width[:, None]
    inside = tips + inward * np.maximum(swept * along**TAPER, half_width)[:, None]

    red, green, blue, alpha = _color(own, moment, palette)
    body = mesh.area(np.vstack([outside, inside[:0:-1]]), [], (red, green, blue, alpha * strength * OPACITY), 1.0)
    gap, ink = inward * LINE_GAP * height_px, (red, green, blue, alpha * strength * LINE_OPACITY)
    edges = zip((outside - gap, inside + gap), LINES, strict=True)
    return mesh.join([body, *(_line(edge, along, span, LINE_HALF_WIDTH * height_px, ink) for edge, span in edges)])


def _sampled(track: Track, first: float, last: float) -> tuple[Floats, Floats, Floats]:
    """The inner end and the tip at even times between two ticks, and how far the tip has come by each."""
    inner, tips = track.sample(np.linspace(first, last, SAMPLES)).reshape(SAMPLES, 2, 2).transpose(1, 0, 2)
    return inner, tips, np.append(0, length(np.diff(tips, axis=0)).cumsum())


def _line(edge: Floats, along: Floats, span: tuple[float, float], half_width_px: float, color: Color) -> Floats:
    """A stroke along that span of an edge, which comes to a point at both ends."""
    places = np.linspace(*span, SAMPLES)
    points = np.column_stack([np.interp(places, along, axis) for axis in edge.T])
    radii = half_width_px * np.sin(np.linspace(0, np.pi, SAMPLES + 1)[1:-1])
    return mesh.merged(mesh.strokes(points[:-1], points[1:], radii, color))


def _color(own: Smear, moment: Moment, palette: Palette) -> Color:
    """The actor's. A weapon's is half way from that to its own, which alone may be too pale to see."""
    color = moment.cast.color[moment.cast.rows[own.actor]]
    color = np.where(np.isnan(color), palette.actor, color)
    if own.prop:
        color = (color + moment.props.color[moment.props.names.index(own.prop)]) / 2
    red, green, blue, alpha = color.tolist()
    return red, green, blue, alpha
