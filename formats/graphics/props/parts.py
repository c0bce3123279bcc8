"""The parts of a prop that can be targets: a chart's bars, points or slices, and a list's items, numbered from 1."""

from collections.abc import Mapping

from stickstage.formats.graphics.props.contents import data_of
from stickstage.protocol.scene.graphics import PART_SEPARATOR, Change, ChartGraphic, Graphic, ListGraphic
from stickstage.protocol.scene.values import Box


def part_names(graphic: Graphic | None, change: Change | None) -> list[str]:
    """Those that it has, or that its script will give it."""
    if isinstance(graphic, ListGraphic):
        return [str(index + 1) for index in range(len(graphic.items))]
    if not isinstance(graphic, ChartGraphic):
        return []
    data = data_of(graphic, change)
    named = [series.name for series in data.series if len(data.series) > 1]
    of_series = (f"{label}{PART_SEPARATOR}{name}" for label in data.labels for name in named)
    return list(dict.fromkeys([*data.labels, *of_series, *graphic.later_parts]))


def part_box(
    graphic: Graphic, part: str, change: Change | None, tick: float, assets: Mapping[str, bytes]
) -> Box | None:
    """Where it is at a tick, from the prop's middle, or None while the chart has no such value."""
    # Most scenes have no parts, and need no fonts.
    from stickstage.formats.graphics.charts.blending import phase_of
    from stickstage.formats.graphics.charts.drawings import part_boxes
    from stickstage.formats.graphics.props.lists import item_box
    from stickstage.formats.text.fonts.typefaces import typeface_or_usual

    font = typeface_or_usual(graphic.style.font, assets)
    if isinstance(graphic, ChartGraphic):
        return part_boxes(graphic, phase_of(graphic, change, tick), font).get(part)
    return item_box(graphic, int(part) - 1, font) if isinstance(graphic, ListGraphic) else None
