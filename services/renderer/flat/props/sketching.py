"""The lines of an SVG, as far as a pen has drawn them."""

import numpy as np

from stickstage.formats.scene.props.pen_paths import PenPath
from stickstage.formats.scene.props.sketches import OUTLINE, StrokePaint
from stickstage.kinematics.geometry.plane import direction, length, quarter_turn
from stickstage.protocol.codec import Floats
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.flat.sprites import PropLook, Quad
from stickstage.services.renderer.gl import mesh
from stickstage.services.renderer.gl.palette import blend

THINNEST_PX = 1.0


def sketched(path: PenPath, look: PropLook, share: float, quad: Quad) -> Floats:
    """Strokes in pixels, up to the pen's tip at that share. A theme that redraws props has all in its ink."""
    reached = int(np.searchsorted(path.times, share))
    points = np.vstack([path.points[:reached], path.tip_at(share)])[: len(path.points)] * 2 * quad.half
    across = direction(np.array(quad.angle))
    pixels = quad.middle + across * points[:, :1] + quarter_turn(across) * points[:, 1:]
    ends = np.flatnonzero(path.widths[: len(points)])
    widths = np.minimum(path.widths[ends], OUTLINE) if look.pen else path.widths[ends]
    radii = np.maximum(widths * length(quad.half), THINNEST_PX / 2)
    colors = {paint: _color_of(paint, look) for paint in {stroke.paint for stroke in path.strokes}}
    by_stroke = np.array([colors[stroke.paint] for stroke in path.strokes])
    return mesh.strokes(pixels[ends - 1], pixels[ends], radii, by_stroke[path.owners[ends]])


def _color_of(paint: StrokePaint, look: PropLook) -> Color:
    """Opaque, so that it is no darker where two of a line's pieces overlap."""
    if look.pen:
        return look.pen.ink
    color = paint if isinstance(paint, tuple) else (paint == "own" and look.prop.color) or look.ink
    return blend(look.paper, (*color[:3], 1.0), color[3])
