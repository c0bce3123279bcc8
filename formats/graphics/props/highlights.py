"""The stroke of a highlighter behind one part of a chart or a list."""

from collections.abc import Mapping

from msgspec.structs import replace

from stickstage.formats.graphics import paths
from stickstage.formats.graphics.charts import pies
from stickstage.formats.graphics.charts.blending import phase_of
from stickstage.formats.graphics.drawing import Drawing, Shape
from stickstage.formats.graphics.paths import Contour
from stickstage.formats.graphics.props.parts import part_box
from stickstage.formats.text.fonts.typefaces import typeface_or_usual
from stickstage.protocol.scene.graphics import Change, ChartGraphic, Graphic
from stickstage.protocol.schemas import Color

MARGIN_EM, CHART_MARGIN_EM = 0.15, 0.55  # round an item, and round a bar, a point or a slice


def outline_of(
    graphic: Graphic, part: str, swept: float, *, change: Change | None, tick: float, assets: Mapping[str, bytes]
) -> tuple[Contour, ...]:
    """Of a stroke that has `swept` that share of its way. There is none while a chart has no such value."""
    margin = graphic.style.font_size * (CHART_MARGIN_EM if isinstance(graphic, ChartGraphic) else MARGIN_EM)
    if isinstance(graphic, ChartGraphic) and graphic.kind == "pie":
        phase = phase_of(graphic, change, tick)
        centre, radius, _ = pies.disc_of(graphic, phase, typeface_or_usual(graphic.style.font, assets))
        pen = paths.Pen()
        for own in pies.slices_of(graphic, phase):
            if own.datum.label == part and own.sweep:
                pen.move_to(centre).arc(centre, radius + margin, own.start, -own.sweep * swept).close()
        return pen.contours
    if (box := part_box(graphic, part, change, tick, assets)) is None:
        return ()
    left, bottom, right, top = box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin
    corner = min(margin, (right - left) * swept / 2)
    return (paths.rectangle((left, bottom, left + (right - left) * swept, top), corner, corner),)


def with_stroke(drawing: Drawing, graphic: Graphic, outline: tuple[Contour, ...], color: Color) -> Drawing:
    """A graphic's drawing, with the stroke over its card and under all else."""
    stroke, cards = Shape(outline, fill=color, keeps_fill=True), int(graphic.fill is not None)
    return replace(drawing, marks=(*drawing.marks[:cards], stroke, *drawing.marks[cards:])) if outline else drawing
