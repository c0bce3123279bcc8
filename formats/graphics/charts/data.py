"""A chart's data, from a map or a file: checked, merged with what the chart has, and given an axis."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec.structs import replace

from stickstage.formats.document.scalars import show
from stickstage.formats.graphics.charts.axes import axis_for
from stickstage.protocol import limits
from stickstage.protocol.errors import InputError, in_file
from stickstage.protocol.scene.graphics import ChartData, ChartGraphic, ChartKind, Series, WrittenValues

EXAMPLE = "{Jan: 12, Feb: 18}"


def read_data(
    written: WrittenValues | str, columns: tuple[str, tuple[str, ...]], assets: Mapping[str, bytes]
) -> ChartData:
    """From a map, or from those `columns` of a file among the `assets`. An error's path starts at the data."""
    if not isinstance(written, str):
        return _from_map(written)
    if written not in assets:
        if "." not in written:
            raise InputError(f"expected a map such as {EXAMPLE}, or the name of a CSV file, not {show(written)}")
        raise InputError(f'the stage has no table "{written}"; a file must exist, and be uploaded by a client')
    try:
        with in_file(written):
            return _from_file(assets[written], *columns)
    except InputError as error:
        raise InputError(str(error)) from None


def values_of(data: ChartData) -> Iterator[float]:
    return (value for series in data.series for value in series.values if value is not None)


def check_data(data: ChartData, kind: ChartKind) -> None:
    """Raises InputError for what a chart of that kind cannot show."""
    if len(data.labels) > limits.CHART_LABELS or len(data.series) > limits.CHART_SERIES:
        raise InputError(f"a chart's limit is {limits.CHART_LABELS:,} labels and {limits.CHART_SERIES} series")
    for series in data.series:
        if all(value is None for value in series.values):
            raise InputError(
                f"the series {show(series.name)} has no numbers" if series.name else "there are no numbers"
            )
    if kind != "pie":
        return
    if len(data.series) > 1:
        names = ", ".join(series.name for series in data.series)
        raise InputError(f"a pie shows one series, and this has {len(data.series)}: {names}")
    for label, value in zip(data.labels, data.series[0].values, strict=True):
        if value is not None and value < 0:
            raise InputError(f"a pie cannot show a negative number, and {show(label)} is {value:g}", (label,))
    if not any(values_of(data)):
        raise InputError("a pie needs a number above 0")


def next_data(chart: ChartGraphic, now: ChartData, given: ChartData, *, replaces: bool) -> ChartData:
    """What `set_data` leads to. Unless it `replaces` all, a map of known labels, or of one new one, changes only those.

    The chart keeps its own axis if that has room, so that a bar which grows is seen to.
    """
    if len(now.series) == len(given.series) == 1 and not given.series[0].name:
        given = replace(given, series=(Series(now.series[0].name, given.series[0].values),))
    is_partial = len(given.labels) == 1 or set(given.labels) <= set(now.labels)
    data = _merged(now, given) if is_partial and not replaces else given
    check_data(data, chart.kind)
    own, values = chart.data.axis, list(values_of(data))
    has_room = chart.fixed_axis or own.low <= min(values) <= max(values) <= own.high
    axis = own if has_room else axis_for([*values, own.low, own.high], chart.kind)
    return replace(data, axis=axis, unit=data.unit if any(data.unit) else now.unit)


def _merged(now: ChartData, given: ChartData) -> ChartData:
    if bool(now.series[0].name and len(now.series) > 1) and not given.series[0].name:
        example = ", ".join(f"{series.name}: 1" for series in now.series[:2])
        raise InputError(f"this chart has several series; say which, as in {{{given.labels[0]}: {{{example}}}}}")
    by_series = {series.name: dict(zip(now.labels, series.values, strict=True)) for series in now.series}
    if given.series[0].name and "" in by_series:
        return given
    for series in given.series:
        news = zip(given.labels, series.values, strict=True)
        by_series.setdefault(series.name, {}).update((label, value) for label, value in news if value is not None)
    labels = tuple(dict.fromkeys(now.labels + given.labels))
    return ChartData(labels, tuple(Series(name, tuple(map(own.get, labels))) for name, own in by_series.items()))


def _from_map(written: WrittenValues) -> ChartData:
    if not written:
        raise InputError(f"a chart needs some data, as in {EXAMPLE}")
    maps = [own for own in written.values() if isinstance(own, dict)]
    rows: list[Mapping[str, float | None]] = []
    for label, own in written.items():
        if maps and isinstance(own, int | float):
            example = ", ".join(f"{name}: {own:g}" for name in list(maps[0])[:2])
            raise InputError(f"the other labels have a number for each series; write {{{example}}}", (label,))
        rows.append(own if isinstance(own, dict) else {} if own is None else {"": own})
    names = dict.fromkeys(name for row in rows for name in row) or {"": None}
    return ChartData(tuple(written), tuple(Series(name, tuple(row.get(name) for row in rows)) for name in names))


@lru_cache(maxsize=32)
def _from_file(data: bytes, labels: str, series: tuple[str, ...]) -> ChartData:
    from stickstage.formats.table.series import parse_series  # most charts have no file

    return parse_series(data, labels, series)
