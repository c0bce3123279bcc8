"""The record of a `chart`."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from stickstage.formats.document.values import coerce
from stickstage.formats.graphics.charts import axes
from stickstage.formats.graphics.charts.data import EXAMPLE, check_data, next_data, read_data, values_of
from stickstage.formats.graphics.lettering.numbers import read_format
from stickstage.formats.graphics.props.parts import part_names
from stickstage.formats.scene.graphics import sizing
from stickstage.formats.scene.graphics.source import Source, within
from stickstage.protocol.errors import InputError
from stickstage.protocol.scene import graphics as g

# By default.
CHART_SIZE_M, SOLID_SIZE_M, UPRIGHT_SIZE_M = (4.4, 2.9), (6.0, 3.4), (3.6, 3.4)
CHART_FONT_SHARE = (0.056, 0.074)  # of its width and of its height, whichever is less
SOLID_FONT = 0.82  # of that, for a chart that is large only so as to be climbed
CHART_LINE_FONT_M = 0.2  # the font size at which its lines are as wide as the theme's


def read_chart(source: Source) -> g.Graphic:
    entry, style = source.entry, source.style
    kind: g.ChartKind = coerce(entry.kind or "bar", g.ChartKind)
    if entry.data is None:
        raise InputError(f"say what it shows, as in data: {EXAMPLE} or data: sales.csv")
    if (entry.labels or entry.series) and not isinstance(entry.data, str):
        raise InputError(
            "this names columns of a file, and the data is not one", ("labels" if entry.labels else "series",)
        )
    if entry.range and (kind == "pie" or entry.range[0] >= entry.range[1]):
        raise InputError(
            "a pie has no axis" if kind == "pie" else "give the lower end first, as in [0, 100]", ("range",)
        )
    with within(("format",)):
        read_format(entry.format)
    with within(("data",)):
        data = read_data(entry.data, (entry.labels, entry.series), source.assets)
        check_data(data, kind)
    is_upright = source.settings.size[0] < source.settings.size[1]
    usual = SOLID_SIZE_M if entry.solid else UPRIGHT_SIZE_M if is_upright else CHART_SIZE_M
    size = sizing.sized(entry, usual)
    em = entry.font_size or min(side * share for side, share in zip(size, CHART_FONT_SHARE, strict=True))
    em *= SOLID_FONT if entry.solid and not entry.font_size else 1
    chart = g.ChartGraphic(
        size=size,
        text=entry.text.strip(),
        style=replace(style, font_size=em),
        fill=entry.fill,
        line_width=entry.line_width or source.settings.theme.line_width * em / CHART_LINE_FONT_M,
        kind=kind,
        data=data,
        format=entry.format,
        colors=entry.colors,
        values=entry.values,
        grows=entry.grows and not (entry.solid or source.settings.loop),
        solid=entry.solid,
        fixed_axis=entry.range is not None,
        columns=(entry.labels, entry.series),
    )
    coming = list(_all_data(source, chart))
    parts = dict.fromkeys(part for own in coming[1:] for part in part_names(replace(chart, data=own), None))
    axis = (
        axes.axis_between(*entry.range)
        if entry.range
        else axes.axis_for((v for own in coming for v in values_of(own)), kind)
    )
    return replace(chart, data=replace(data, axis=axis), later_parts=tuple(parts))


def _all_data(source: Source, chart: g.ChartGraphic) -> Iterator[g.ChartData]:
    """Its own, and what the script turns that into. Any that is wrong is its action's to report."""
    yield (data := chart.data)
    for told in source.told("set_data", "data"):
        with suppress(InputError):
            written: Any = coerce(told.main, g.WrittenValues | str)
            replaces = isinstance(written, str) or bool(told.args.get("replace"))
            data = next_data(chart, data, read_data(written, chart.columns, source.assets), replaces=replaces)
            yield data
