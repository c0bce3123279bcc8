"""The drawing of any graphic that has a place of its own, from the prop's middle."""

from collections.abc import Mapping
from functools import partial

from stickstage.formats.graphics.charts.blending import phase_of
from stickstage.formats.graphics.charts.drawings import chart_drawing
from stickstage.formats.graphics.drawing import Drawing
from stickstage.formats.graphics.props import counters, lists, shapes, texts
from stickstage.formats.graphics.props.contents import number_at, text_of
from stickstage.formats.text.fonts.typefaces import Typeface, typeface_or_usual
from stickstage.protocol.scene.graphics import (
    Change,
    ChartGraphic,
    CounterGraphic,
    FormulaGraphic,
    Graphic,
    ListGraphic,
    ShapeGraphic,
    TextGraphic,
    TimerGraphic,
)


def drawing_of(graphic: Graphic, change: Change | None, tick: float, assets: Mapping[str, bytes]) -> Drawing:
    """As it is at a tick, after its latest `change`. One that only follows other things has none here."""
    font = typeface_or_usual(graphic.style.font, assets)
    match graphic:
        case TextGraphic() | FormulaGraphic() | ShapeGraphic():
            with_text = partial(_with_text, graphic, font)
            if change is None:
                return with_text(graphic.text)
            return texts.changing(with_text, str(change.before), text_of(graphic.text, change), change.share_at(tick))
        case ListGraphic():
            return lists.list_drawing(graphic, number_at(graphic, change, tick), font)
        case CounterGraphic():
            text = counters.counter_text(graphic, change, number_at(graphic, change, tick))
            return counters.number_drawing(graphic, text, font)
        case TimerGraphic():
            return counters.timer_drawing(graphic, number_at(graphic, change, tick), font)
        case ChartGraphic():
            return chart_drawing(graphic, phase_of(graphic, change, tick), font)
    return Drawing()


def _with_text(graphic: TextGraphic | FormulaGraphic | ShapeGraphic, font: Typeface, text: str) -> Drawing:
    if isinstance(graphic, FormulaGraphic):
        return texts.formula_drawing(graphic, text)
    if isinstance(graphic, ShapeGraphic):
        return shapes.shape_drawing(graphic, text, font)
    return texts.text_drawing(graphic, text, font)
