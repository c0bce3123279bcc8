"""Redraws a graphic, such as a chart, with a pen: each filled shape gets a line round it."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from stickstage.formats.graphics import paths
from stickstage.formats.graphics.drawing import Drawing, Lettering, Mark, Shape
from stickstage.formats.graphics.inks import Inks
from stickstage.services.renderer.gl.pen import SHADING_BELOW_ALPHA, Pen, as_color

SOLID_BELOW = 4.0  # line widths: a shape that is smaller, such as a bullet or an arrow's head, stays solid


@lru_cache(maxsize=1024)
def redrawn(drawing: Drawing, pen: Pen, inks: Inks, line_width: float) -> Drawing:
    """`line_width` is in the drawing's unit. What is filled with the ink, as a formula is, stays as it is."""
    inks = inks.with_main(drawing.main)
    return replace(drawing, marks=tuple(_outlined(mark, pen, inks, line_width) for mark in drawing.marks))


def _outlined(mark: Mark, pen: Pen, inks: Inks, line_width: float) -> Mark:
    if isinstance(mark, Lettering) and mark.ink == "paper" and mark.halo is not None:  # which is the fill under it
        return replace(mark, halo=as_color(pen.fill(inks.color_of(mark.halo), chosen=True)))
    if not isinstance(mark, Shape) or mark.fill is None or mark.keeps_fill or mark.fill_opacity <= 0:
        return mark
    color, (left, bottom, right, top) = inks.color_of(mark.fill), paths.bounds(mark.contours)
    is_small = max(right - left, top - bottom) < SOLID_BELOW * line_width
    if is_small or color in (pen.ink, pen.paper) or color[3] * mark.fill_opacity < SHADING_BELOW_ALPHA:
        return mark
    outline = pen.line if pen.is_washed else pen.outline
    return replace(
        mark,
        fill=as_color(pen.fill(color, chosen=True)),
        stroke=as_color(outline(np.array(color), chosen=True)),
        width=line_width,
        stroke_opacity=mark.fill_opacity,
    )
