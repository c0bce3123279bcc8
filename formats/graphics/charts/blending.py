"""Each of a chart's values, at a moment on its way from one set of data to the next."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from stickstage.formats.graphics.inks import Paint
from stickstage.formats.graphics.lettering.numbers import NumberFormat, read_format
from stickstage.protocol.easing import progress_of
from stickstage.protocol.scene.graphics import Change, ChartData, ChartGraphic, Series

STAGGER = 0.4  # of the time in which a chart grows in, by which its last bar starts after its first
SHORTENED_FROM = 1e6  # without a format, numbers from here on are written as in 1.2M
SLIT = 1e-4  # of the plot's width: the place of a label that is not there

Places = dict[str, tuple[float, float]]
"""By label, its `x` and its `width`."""


class Phase(NamedTuple):
    """A chart is that `share` of the way from `before` to `after`, and has `grown` in so far.

    The first has been eased. The second has not, since each kind of chart grows in its own way.
    """

    before: ChartData
    after: ChartData
    share: float = 1.0
    grown: float = 1.0

    def mix(self, before: float, after: float) -> float:
        return after if self.share == 1 else before + (after - before) * self.share


class Datum(NamedTuple):
    """One value. `x` is the middle of its label's place and `width` that place's, in shares of the plot's width.

    It takes up the `lane` of that place, from one share of it to another. Its `presence` is below 1 as it comes or
    goes.
    """

    label: str
    series: str
    value: float
    x: float
    width: float
    lane: tuple[float, float]
    paint: Paint
    presence: float = 1.0


def phase_of(chart: ChartGraphic, change: Change | None, tick: float) -> Phase:
    if change is None or not isinstance(change.after, ChartData):
        return Phase(chart.data, chart.data)
    share = change.share_at(tick)
    if not isinstance(change.before, ChartData):
        return Phase(change.after, change.after, grown=share)
    return Phase(change.before if share < 1 else change.after, change.after, progress_of("smooth", share))


def data_in(chart: ChartGraphic, phase: Phase) -> list[Datum]:
    """Series by series. One that only the old data has shrinks away, and one that only the new has grows."""
    after = _at_rest(chart, phase.after)
    if phase.share == 1:
        return list(after.values())
    before, blended = _at_rest(chart, phase.before), []
    was, now = places_during(chart, phase.before, phase.after)
    for key in after | before:
        old = before.get(key) or _absent(chart, after[key], was[after[key].label])
        new = after.get(key) or _absent(chart, before[key], now[before[key].label])
        value, x, width = phase.mix(old.value, new.value), phase.mix(old.x, new.x), phase.mix(old.width, new.width)
        lane = phase.mix(old.lane[0], new.lane[0]), phase.mix(old.lane[1], new.lane[1])
        blended.append(
            Datum(new.label, new.series, value, x, width, lane, new.paint, phase.mix(old.presence, new.presence))
        )
    return blended


def grown(datum: Datum, phase: Phase) -> float:
    """How much of its height a bar has, as the chart grows in from the left."""
    return progress_of("out", (phase.grown - STAGGER * datum.x) / (1 - STAGGER)) if phase.grown < 1 else 1.0


def frozen(chart: ChartGraphic, phase: Phase) -> ChartData:
    """Data that looks as the chart now does, for a change that breaks in on another to start from."""
    values = {(own.label, own.series): own.value * grown(own, phase) for own in data_in(chart, phase)}
    data, old, new = phase.after, phase.before.axis, phase.after.axis
    series = (Series(own.name, tuple(values.get((label, own.name)) for label in data.labels)) for own in data.series)
    axis = replace(new, low=phase.mix(old.low, new.low), high=phase.mix(old.high, new.high))
    return replace(data, series=tuple(series), axis=axis)


def paper_of(chart: ChartGraphic) -> Paint:
    """What is behind it."""
    return chart.fill or "paper"


def paint_of(chart: ChartGraphic, number: int) -> Paint:
    """Of a series, or of a slice. The first is the prop's own colour."""
    return chart.colors[number % len(chart.colors)] if chart.colors else number or "main"


@lru_cache(maxsize=64)
def format_of(chart: ChartGraphic, data: ChartData) -> NumberFormat:
    """The chart's own, or one with the unit of its file."""
    return read_format(chart.format) if chart.format else NumberFormat(*data.unit)


def value_text(chart: ChartGraphic, data: ChartData, value: float) -> str:
    """A value, spelt as all those of that data are."""
    settled, largest = _settled_format(chart, data)
    if largest >= SHORTENED_FROM and not chart.format:
        return settled.short_text(value, value)
    return settled.text(value)


@lru_cache(maxsize=64)
def places_of(chart: ChartGraphic, data: ChartData) -> list[float]:
    """Each label's `x`. Those of a line keep their proportions, if they are numbers in order, such as years."""
    count = len(data.labels)
    if chart.kind == "line" and count > 1 and all(label.replace(".", "", 1).isdecimal() for label in data.labels):
        numbers = list(map(float, data.labels))
        if numbers == sorted(set(numbers)):
            return [(0.5 + (count - 1) * (own - numbers[0]) / (numbers[-1] - numbers[0])) / count for own in numbers]
    return [(number + 0.5) / count for number in range(count)]


@lru_cache(maxsize=64)
def places_during(chart: ChartGraphic, before: ChartData, after: ChartData) -> tuple[Places, Places]:
    """The places of all the labels of both, at each end of a change. None overlaps another on the way.

    One that comes opens up just before the next that stays, and one that goes closes just after the last that does.
    """
    was, now = (
        {label: (x, 1 / len(data.labels)) for label, x in zip(data.labels, places_of(chart, data), strict=True)}
        for data in (before, after)
    )
    coming, going = _closed(was, reversed(after.labels), -1), _closed(now, before.labels, 1)
    return was | coming, now | going


def _closed(places: Places, labels: Iterable[str], way: int) -> Places:
    """For each of the labels that has no place, a slit at the edge of the last one before it that has."""
    edge, closed = (1 - way) / 2, {}
    for label in labels:
        if label in places:
            edge = places[label][0] + way * places[label][1] / 2
        else:
            closed[label] = edge, SLIT
    return closed


@lru_cache(maxsize=64)
def _settled_format(chart: ChartGraphic, data: ChartData) -> tuple[NumberFormat, float]:
    values = [value for series in data.series for value in series.values if value is not None]
    return format_of(chart, data).settled(values), max(map(abs, values), default=0.0)


@lru_cache(maxsize=64)
def _at_rest(chart: ChartGraphic, data: ChartData) -> dict[tuple[str, str], Datum]:
    """By label and series. An only series is the same one whatever it is called."""
    count, places, found = len(data.series), places_of(chart, data), {}
    is_by_label = chart.kind == "pie" or (chart.kind == "bar" and count == 1 and bool(chart.colors))
    for number, series in enumerate(data.series):
        lane = number / count, (number + 1) / count
        for index, (label, value) in enumerate(zip(data.labels, series.values, strict=True)):
            if value is not None:
                paint = paint_of(chart, index if is_by_label else number)
                datum = Datum(label, series.name, value, places[index], 1 / len(places), lane, paint)
                found[label, series.name * (count > 1)] = datum
    return found


def _absent(chart: ChartGraphic, datum: Datum, place: tuple[float, float]) -> Datum:
    """As it is in data that lacks it, in which its label has that place. A line's point only fades."""
    return datum._replace(value=datum.value if chart.kind == "line" else 0.0, x=place[0], width=place[1], presence=0.0)
