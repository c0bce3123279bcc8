"""The lettering of a prop as it is seen in a moment: where each run is, how large, and on what. Needs no OpenGL."""

import math
from functools import reduce
from typing import NamedTuple

import numpy as np

from stickstage.formats.graphics.drawing import Drawing, Lettering, Shape, bounds, ink_box, legible, moved
from stickstage.formats.graphics.inks import Inks, contrast
from stickstage.formats.graphics.props.contents import graphic_of, text_of
from stickstage.formats.graphics.props.texts import text_drawing
from stickstage.formats.text.fonts.typefaces import typeface_or_usual
from stickstage.protocol.codec import Floats
from stickstage.protocol.scene.graphics import TextGraphic, TextStyle
from stickstage.protocol.schemas import Color
from stickstage.services.renderer.flat.props.followers import placed_follower
from stickstage.services.renderer.flat.props.graphics import PlacedDrawing, inks_of, placed_graphic
from stickstage.services.renderer.flat.props.placements import opacities, placements
from stickstage.services.renderer.flat.scenery.backdrops import colors_at
from stickstage.services.renderer.gl.palette import Palette, blend
from stickstage.services.renderer.graphics.canvas import Placement
from stickstage.services.renderer.state.moment import Moment
from stickstage.services.renderer.state.view import View

SAMPLE_EM = 0.5  # between the points along a run
SETTLED_FROM = 0.95  # the opacity of a run that is neither coming nor going
POOR_SHARE = 0.3  # of a run may be fainter than its contrast says


class SeenRun(NamedTuple):
    """In pixels: the `corners` of its ink, and `samples` along its middle. `contrast` is None where it is not known."""

    text: str
    corners: Floats
    samples: Floats
    em_px: float
    contrast: float | None


def seen_runs(moment: Moment, view: View, palette: Palette, row: int) -> list[SeenRun]:
    """Those of a prop that is wholly there, but for any that is fading in or out."""
    is_sign = graphic_of(moment.props.records[row]) is None
    placed = placed_follower(moment, view, row) if moment.props.follows[row] else _placed(moment, view, row, is_sign)
    if placed is None or not placed.opacity:
        return []
    inks, runs = inks_of(moment, palette, row, placed.drawing), []
    for index, mark in enumerate(legible(placed.drawing, inks).marks):
        if not (isinstance(mark, Lettering) and mark.run.text.strip() and mark.opacity >= SETTLED_FROM):
            continue
        left, bottom, right, top = ink_box(mark.run)
        across = np.linspace(left, right, max(round((right - left) / SAMPLE_EM), 1) * 2 + 1)[1::2].tolist()
        corners = [(x, y) for x in (left, right) for y in (bottom, top)]
        points = [
            placed.placement.to_px(mark.place(own)) for own in corners + [(x, (bottom + top) / 2) for x in across]
        ]
        samples, ratio = np.array(points[4:]), None
        if not (is_sign or all(glyph.face.is_color for glyph in mark.run.glyphs)):
            fills, backdrop = _fills_under(placed.drawing, index, inks), colors_at(moment, view, palette, samples)
            ratio = _contrast_of(mark, fills, inks, placed.opacity, backdrop)
        em_px = mark.em * min(map(abs, placed.placement.px_per_unit))
        runs.append(SeenRun(mark.run.text, np.array(points[:4]), samples, em_px, ratio))
    return runs


def _placed(moment: Moment, view: View, row: int, is_sign: bool) -> PlacedDrawing:
    rows, prop = np.array([row]), moment.props.records[row]
    poses, placed = moment.prop_poses[rows], placements(moment, view, rows)
    px_per_unit, angle, opacity = (
        poses.scale[0] * placed.px_per_unit[0],
        float(poses.angle[0]),
        float(opacities(poses)[0]),
    )
    if not is_sign:
        return placed_graphic(moment, row, placed.middle[0], moment.props.half_size[row] * px_per_unit, angle, opacity)
    left, bottom, right, top = prop.lettering or (0.0, 0.0, 0.0, 0.0)
    text = text_of(prop.text, moment.changes.get(moment.props.names[row]))
    font = typeface_or_usual(moment.settings.theme.font or TextStyle().font, moment.props.assets)
    drawing = text_drawing(TextGraphic(size=(right - left, top - bottom)), text, font)
    marks = moved(drawing.marks, (prop.facing * (left + right) / 2, (bottom + top) / 2))
    (x, y), (across, up) = placed.middle[0].tolist(), px_per_unit.tolist()
    return PlacedDrawing(Drawing(tuple(marks)), Placement((x, y), (across, up), angle), opacity)


def _fills_under(drawing: Drawing, index: int, inks: Inks) -> list[Color]:
    """The colours of any card or badge under the middle of that run, back to front.

    The halo of one that is lettered in the paper's colour is the bar that it is written on.
    """
    mark, fills = drawing.marks[index], []
    assert isinstance(mark, Lettering)
    left, bottom, right, top = bounds([mark])
    for under in drawing.marks[:index]:
        if isinstance(under, Shape) and under.keeps_fill and under.fill is not None:
            box, fill = bounds([under]), inks.color_of(under.fill)
            if box[0] < (left + right) / 2 < box[2] and box[1] < (bottom + top) / 2 < box[3]:
                fills.append((*fill[:3], fill[3] * under.fill_opacity))
    return fills if mark.halo in (None, "paper") else [*fills, inks.color_of(mark.halo or "paper")]


def _contrast_of(mark: Lettering, fills: list[Color], inks: Inks, opacity: float, backdrop: Floats) -> float:
    """Where it is poor, over the colours that the `backdrop` has along it. A halo makes up for half of any lack."""
    red, green, blue, alpha = inks.color_of(mark.ink)
    ink = red, green, blue, alpha * opacity

    def against(color: Color) -> float:
        behind = reduce(_over, fills, color)
        return contrast(_over(behind, ink), behind)

    ratios = sorted(against((r, g, b, 1.0)) for r, g, b in backdrop.tolist())
    poor = ratios[int(POOR_SHARE * len(ratios))]
    return max(poor, math.sqrt(poor * against(inks.paper))) if mark.halo == "paper" else poor


def _over(under: Color, color: Color) -> Color:
    return blend(under, (*color[:3], 1.0), color[3])
