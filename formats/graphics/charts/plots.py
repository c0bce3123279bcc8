"""The plot of a bar or a line chart: where it is, and its grid, axis and labels."""

from functools import lru_cache
from typing import NamedTuple

from stickstage.formats.graphics import panels, paths
from stickstage.formats.graphics.charts.axes import ticks_of
from stickstage.formats.graphics.charts.blending import Phase, format_of, places_during, places_of, value_text
from stickstage.formats.graphics.charts.data import values_of
from stickstage.formats.graphics.charts.headings import SMALL_SIZE, heading_of
from stickstage.formats.graphics.charts.labels import Labels, Room, fitted_labels
from stickstage.formats.graphics.drawing import Mark, Shape, faded, moved
from stickstage.formats.graphics.lettering.numbers import decimals_of
from stickstage.formats.graphics.lettering.typesetting import Paragraph, Setting, typeset
from stickstage.formats.text.fonts.typefaces import Typeface
from stickstage.formats.text.wrapping import LEADING
from stickstage.protocol.scene.graphics import ChartData, ChartGraphic
from stickstage.protocol.scene.values import Box

# In ems.
AXIS_GAP = 0.45  # between the numbers and the plot
LABEL_GAP = 0.3
HEAD_ROOM = 1.45  # for the value over the highest bar
LEAST_VALUE_SIZE = 0.68  # values that would have to be smaller are left out
VALUE_ROOM = 0.94  # of a bar's place
MOST_VALUES = 40
MOST_LABEL_SHARE = 0.42  # of the height
LEAST_PLOT_SHARE = 0.3  # of the width and the height, however large the letters are
SHORT_TICKS_FROM = 100_000
GRID_WIDTHS, GRID_OPACITY = 0.4, 0.45
PLINTH_OPACITY = 0.12


class Plot(NamedTuple):
    """The `box` that the values from `low` to `high` span. `value_em` is their font size, or 0 if there is no room.

    `floor` is the bottom of the labels, on which a solid chart stands.
    """

    box: Box
    low: float
    high: float
    value_em: float
    floor: float

    def x(self, share: float) -> float:
        return self.box[0] + share * (self.box[2] - self.box[0])

    def y(self, value: float) -> float:
        """A value beyond the axis stops at its end."""
        share = min(max((value - self.low) / (self.high - self.low), 0.0), 1.0)
        return self.box[1] + share * (self.box[3] - self.box[1])


class _Layout(NamedTuple):
    plot: Plot
    ticks: dict[float, Paragraph]
    labels: Labels
    labels_top: float


def plot_of(chart: ChartGraphic, phase: Phase, typeface: Typeface) -> Plot:
    old, new = (_laid_out(chart, data, typeface).plot for data in phase[:2])
    left, bottom, right, top = map(phase.mix, old.box, new.box)
    return Plot(
        (left, bottom, right, top), phase.mix(old.low, new.low), phase.mix(old.high, new.high), new.value_em, new.floor
    )


def grid_marks(chart: ChartGraphic, phase: Phase, typeface: Typeface) -> list[Mark]:
    """What is behind the values: the grid lines and their numbers, and the plinth of a solid chart."""
    plot, em = plot_of(chart, phase, typeface), chart.style.font_size
    (left, _, right, _), (old, new) = plot.box, (_laid_out(chart, data, typeface).ticks for data in phase[:2])
    lines, numbers = list[Mark](), list[Mark]()
    if chart.solid:
        plinth = paths.rectangle((left, plot.floor, right, plot.box[1]))
        lines.append(Shape((plinth,), fill="muted", fill_opacity=PLINTH_OPACITY, keeps_fill=True))
    margin = (plot.high - plot.low) * 1e-6
    for value, number in (old | new).items():
        if plot.low - margin <= value <= plot.high + margin:
            presence, y = phase.mix(value in old, value in new), plot.y(value)
            line = Shape(
                (paths.polyline([(left, y), (right, y)]),), stroke="muted", width=GRID_WIDTHS * chart.line_width
            )
            lines += faded([line], GRID_OPACITY * presence)
            numbers += faded(number.marks((left - AXIS_GAP * em, y), SMALL_SIZE * em, "muted", align="right"), presence)
    return lines + numbers


def label_marks(chart: ChartGraphic, phase: Phase, typeface: Typeface) -> list[Mark]:
    """What is in front of the values: the line of zero, and the labels under the plot."""
    plot, ink = plot_of(chart, phase, typeface), panels.inks_on(chart.fill).ink
    old, new = (_laid_out(chart, data, typeface) for data in phase[:2])
    was, now = places_during(chart, phase.before, phase.after)
    zero = paths.polyline([(plot.box[0], plot.y(0)), (plot.box[2], plot.y(0))])
    marks: list[Mark] = [Shape((zero,), stroke=ink, width=chart.line_width)]
    for label in new.labels.marks | old.labels.marks:
        x = plot.x(phase.mix(was[label][0], now[label][0]))
        before, after = old.labels.marks.get(label, []), new.labels.marks.get(label, [])
        crossing = faded(before, 1 - 2 * phase.share) + faded(after, 2 * phase.share - 1)
        marks += moved(after if before == after else crossing, (x, phase.mix(old.labels_top, new.labels_top)))
    return marks


def value_of(chart: ChartGraphic, data: ChartData, value: float, typeface: Typeface) -> Paragraph:
    """A value as it is written by its bar or its point."""
    return typeset(value_text(chart, data, value), Setting(typeface, tabular=True))


@lru_cache(maxsize=64)
def _laid_out(chart: ChartGraphic, data: ChartData, typeface: Typeface) -> _Layout:
    (left, floor, right, top), em = heading_of(chart, data, typeface).room, chart.style.font_size
    ticks = {value: typeset(text, Setting(typeface)) for value, text in _tick_texts(chart, data).items()}
    numbers_width = (max((own.width_em for own in ticks.values()), default=0) * SMALL_SIZE + AXIS_GAP) * em
    furthest = right - LEAST_PLOT_SHARE * (right - left)

    def labels_from(start: float) -> Labels:
        xs = [start + share * (right - start) for share in places_of(chart, data)]
        room = Room(xs, (right - start) / len(xs), MOST_LABEL_SHARE * (top - floor), em)
        ink = panels.inks_on(chart.fill).ink
        return fitted_labels(data.labels, room, Setting(typeface), ink, in_order=chart.kind == "line")

    start = min(left + numbers_width, furthest)
    labels = labels_from(start)
    if (overhang := left - (start + (right - start) / len(data.labels) / 2 - labels.left)) > 0:
        start = min(start + overhang, furthest)
        labels = labels_from(start)

    value_em = _value_em(chart, data, right - start, typeface)
    labels_top = floor + labels.height + LABEL_GAP * em * chart.solid
    lowest, highest = min(values_of(data), default=0.0), max(values_of(data), default=0.0)
    hangs_low = lowest < 0 and lowest - data.axis.low < data.axis.step / 2
    bottom = labels_top + LABEL_GAP * em + max(LEADING * value_em * hangs_low, LABEL_GAP * em * (lowest < 0))
    top -= HEAD_ROOM * em if chart.values and (highest > 0 or chart.kind == "line") else LEADING * em / 2
    bottom = min(bottom, top - LEAST_PLOT_SHARE * chart.size[1])
    plot = Plot((start, bottom, right, top), data.axis.low, data.axis.high, value_em, floor)
    return _Layout(plot, ticks, labels, labels_top)


def _tick_texts(chart: ChartGraphic, data: ChartData) -> dict[float, str]:
    """With only the decimals that the step needs, and shortened if they are long."""
    values, own = ticks_of(data.axis), format_of(chart, data)
    largest = max(map(abs, values), default=0.0)
    if largest >= SHORT_TICKS_FROM and not own.suffix.strip().isalpha():
        short = {value: own.short_text(value, largest) for value in values}
        if data.axis.step >= largest / 50 and len(set(short.values())) == len(values):
            return short
    own = own._replace(decimals=decimals_of(data.axis.step * own.factor)).settled(values)
    return {value: own.text(value) for value in values}


def _value_em(chart: ChartGraphic, data: ChartData, width: float, typeface: Typeface) -> float:
    values, em = list(values_of(data)), chart.style.font_size
    if not (chart.values and values) or len(values) > MOST_VALUES or (chart.kind == "line" and len(data.series) > 1):
        return 0.0
    room = VALUE_ROOM * width / len(data.labels) * (1 if len(data.series) == 1 else 0.8 / len(data.series))
    fitting = min(room / max(value_of(chart, data, value, typeface).width_em for value in values), em)
    return fitting if fitting >= LEAST_VALUE_SIZE * em else 0.0
