"""The vector drawing of a text, a list, a number, a chart or a mark, placed as its prop's pose says."""

from typing import NamedTuple

import numpy as np

from stickstage.formats.graphics.drawing import Drawing, legible
from stickstage.formats.graphics.inks import Inks
from stickstage.formats.graphics.props import highlights
from stickstage.formats.graphics.props.contents import graphic_of
from stickstage.formats.graphics.props.drawings import drawing_of
from stickstage.formats.graphics.props.parts import part_names
from stickstage.formats.scene.graphics.sizing import SCREEN_PER_M
from stickstage.protocol.codec import Floats
from stickstage.protocol.records.tweens import Entrance
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.flat.props.highlights import lit_part, strokes_of
from stickstage.services.renderer.gl.palette import Palette
from stickstage.services.renderer.gl.pen import Pen, as_color
from stickstage.services.renderer.graphics.canvas import Canvas, Placement
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.themed.drawings import redrawn


class PlacedDrawing(NamedTuple):
    drawing: Drawing
    placement: Placement
    opacity: float


def placed_graphic(
    moment: Moment, row: int, middle_px: Floats, half_px: Floats, angle: float, opacity: float
) -> PlacedDrawing:
    """For a prop that has a place of its own, and is seen with that middle and half size. It is never mirrored."""
    graphic = graphic_of(moment.props.records[row])
    assert graphic is not None
    drawing = drawing_of(graphic, moment.changes.get(moment.props.names[row]), moment.tick, moment.props.assets)
    (x, y), (across, up) = middle_px.tolist(), half_px.tolist()
    px_per_unit = 2 * abs(across) / graphic.size[0], 2 * abs(up) / graphic.size[1]
    return PlacedDrawing(drawing, Placement((x, y), px_per_unit, angle), opacity)


def paint_graphic(canvas: Canvas, moment: Moment, palette: Palette, row: int, placed: PlacedDrawing) -> None:
    """In its prop's colour, and as far as it has been drawn on or typed."""
    effect, presence = moment.prop_poses.effect[row], float(moment.prop_poses.presence[row])
    drawn, typed = (presence if effect == own else 1.0 for own in (Entrance.DRAW, Entrance.TYPE))
    drawing, inks = placed.drawing, inks_of(moment, palette, row, placed.drawing)
    if (part := lit_part(moment, row)) is not None:
        drawing = _with_highlight(drawing, moment, palette, row, part)
    if pen := Pen.of(palette):
        unit = SCREEN_PER_M if moment.props.records[row].screen else 1.0
        drawing = redrawn(drawing, pen, inks, palette.theme.line_width * unit)
    if moment.props.records[row].solid:
        drawing = legible(drawing, inks)
    canvas.paint(drawing, placed.placement, inks, opacity=placed.opacity, drawn=drawn, typed=typed)


def _with_highlight(drawing: Drawing, moment: Moment, palette: Palette, row: int, part: int) -> Drawing:
    graphic, change = moment.props.records[row].graphic, moment.changes.get(moment.props.names[row])
    if graphic is None or part >= len(names := part_names(graphic, change)):  # since the chart's data was replaced
        return drawing
    [swept], [color] = strokes_of(moment, palette, np.array([row]))
    outline = highlights.outline_of(
        graphic, names[part], float(swept), change=change, tick=moment.tick, assets=moment.props.assets
    )
    return highlights.with_stroke(drawing, graphic, outline, as_color(color))


def inks_of(moment: Moment, palette: Palette, row: int, drawing: Drawing) -> Inks:
    """The theme's, with the prop's own colour as an animation has changed it."""
    inks = Inks(palette.ink, palette.paper, palette.muted, palette.accents, moment.props.records[row].color)
    inks, repainted = inks.with_main(drawing.main), float(moment.prop_poses.repainted[row])
    if not repainted:
        return inks
    red, green, blue, alpha = np.clip(
        np.multiply(inks.color_of("main"), 1 - repainted) + moment.prop_poses.paint[row], 0, 1
    )
    main: Color = float(red), float(green), float(blue), float(alpha)
    return inks._replace(main=main)
