"""What a prop shows at a tick, from its record and its latest change."""

from stickstage.protocol.easing import progress_of
from stickstage.protocol.scene.graphics import (
    Change,
    ChartData,
    ChartGraphic,
    CounterGraphic,
    FormulaGraphic,
    Graphic,
    ListGraphic,
    TextGraphic,
    TimerGraphic,
)
from stickstage.protocol.scene.props import Prop


def graphic_of(prop: Prop) -> Graphic | None:
    """A prop's record. A text that has none, since it has no style, is fitted to its size."""
    if prop.graphic is None and prop.kind == "text":
        return TextGraphic(size=(prop.size[0] / prop.scale[0], prop.size[1] / prop.scale[1]), text=prop.text)
    return prop.graphic


def text_of(written: str, change: Change | None) -> str:
    """The text that it has, or is changing to. `written` is the scene's."""
    return change.after if change and isinstance(change.after, str) else written


def texts_of(prop: Prop, change: Change | None) -> dict[str, str]:
    """All the words that it may show in its font, by the key that gives them. A formula has a font of its own."""
    graphic = prop.graphic
    if isinstance(graphic, FormulaGraphic):
        return {}
    texts = {"text": text_of(graphic.text if graphic else prop.text, change), "format": getattr(graphic, "format", "")}
    if isinstance(graphic, ListGraphic):
        texts["items"] = " ".join(graphic.items)
    if isinstance(graphic, ChartGraphic):
        data = data_of(graphic, change)
        texts["data"] = " ".join([*data.labels, *(series.name for series in data.series), *data.unit])
    return texts


def data_of(chart: ChartGraphic, change: Change | None) -> ChartData:
    """The data that it has, or is moving to."""
    return change.after if change and isinstance(change.after, ChartData) else chart.data


def number_at(graphic: CounterGraphic | TimerGraphic | ListGraphic, change: Change | None, tick: float) -> float:
    """A counter's value, a timer's seconds, or how many of a list's items are shown."""
    if change and isinstance(change.before, int | float) and isinstance(change.after, int | float):
        share = change.share_at(tick)
        eased = progress_of(change.ease or ("smooth" if isinstance(graphic, CounterGraphic) else "linear"), share)
        return change.after if share == 1 else change.before + (change.after - change.before) * eased
    if isinstance(graphic, ListGraphic):
        return len(graphic.items) if graphic.shown is None else graphic.shown
    return graphic.value
