"""What goes above a chart: its title, and a legend if it has several series."""

from functools import lru_cache
from typing import NamedTuple

from stickstage.formats.graphics import panels, paths
from stickstage.formats.graphics.charts.blending import paint_of
from stickstage.formats.graphics.drawing import Mark, Shape, moved
from stickstage.formats.graphics.inks import Paint
from stickstage.formats.graphics.lettering.typesetting import Setting, shortened, typeset
from stickstage.formats.text.fonts.typefaces import Typeface
from stickstage.formats.text.wrapping import LEADING
from stickstage.protocol.scene.graphics import ChartData, ChartGraphic
from stickstage.protocol.scene.values import Box

# In ems.
CARD_MARGIN = 0.9
TITLE_SIZE, TITLE_GAP = 1.4, 0.4
SMALL_SIZE = 0.92  # of the legend and of the numbers along the axis
SWATCH, SWATCH_GAP, KEY_GAP = 0.75, 0.35, 1.1
LONGEST_KEY = 15.0
MOST_TITLE_ROWS, TITLE_SHRINKING = 2, 0.85

Keys = list[tuple[str, Paint]]
"""What each colour of a legend stands for."""


class Heading(NamedTuple):
    """The marks, with any panel behind the chart, and the `room` that they leave for the rest of it."""

    marks: list[Mark]
    room: Box


@lru_cache(maxsize=64)
def heading_of(chart: ChartGraphic, data: ChartData, typeface: Typeface) -> Heading:
    em, ink = chart.style.font_size, panels.inks_on(chart.fill).ink
    right, top = (side / 2 - CARD_MARGIN * em * bool(chart.fill) for side in chart.size)
    marks, bottom = panels.panel(chart.size, em, chart.fill), -top
    if chart.text:
        title_em, setting = TITLE_SIZE * em, Setting.of(chart.style, typeface)
        while (
            len((title := typeset(chart.text, setting, 2 * right / title_em)).rows) > MOST_TITLE_ROWS
            and title_em > em / 2
        ):
            title_em *= TITLE_SHRINKING
        marks += title.marks((0, top), title_em, ink, down=0)
        top -= title.height_em * title_em + TITLE_GAP * em
    if len(data.series) > 1:
        keys = [(series.name, paint_of(chart, number)) for number, series in enumerate(data.series)]
        legend, height = legend_of(chart, keys, 2 * right, typeface)
        marks += moved(legend, (0, top))
        top -= height
    return Heading(marks, (-right, bottom, right, max(top, bottom * 0.2)))


def legend_of(chart: ChartGraphic, keys: Keys, width: float, typeface: Typeface) -> tuple[list[Mark], float]:
    """The marks of a legend that is no wider than that, hanging from the origin, and its height."""
    em = SMALL_SIZE * chart.style.font_size
    rows = _legend_rows(chart, keys, Setting(typeface), width / em)
    marks = [mark for number, row in enumerate(rows) for mark in moved(row, (0, -(number + 0.5) * LEADING * em), em)]
    return marks, len(rows) * LEADING * em


def _legend_rows(chart: ChartGraphic, keys: Keys, setting: Setting, limit_em: float) -> list[list[Mark]]:
    """Each centred on the origin, in ems."""
    rows: list[tuple[list[Mark], float]] = [([], 0.0)]
    for text, paint in keys:
        name = shortened(text, setting, min(LONGEST_KEY, limit_em - SWATCH - SWATCH_GAP))
        width = SWATCH + SWATCH_GAP + name.width_em
        if rows[-1][0] and rows[-1][1] + width > limit_em:
            rows.append(([], 0.0))
        marks, x = rows[-1]
        swatch = paths.rectangle((x, -SWATCH / 2, x + SWATCH, SWATCH / 2), SWATCH / 4, SWATCH / 4)
        marks.append(Shape((swatch,), fill=paint))
        marks += name.marks((x + SWATCH + SWATCH_GAP, 0), 1.0, panels.inks_on(chart.fill).ink, align="left")
        rows[-1] = marks, x + width + KEY_GAP
    return [moved(marks, ((KEY_GAP - width) / 2, 0)) for marks, width in rows]
