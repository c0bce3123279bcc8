"""Reads a table whose columns are not known beforehand, as a chart's data: a column of labels, and some of numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from stickstage.formats.document.keys import fold
from stickstage.formats.document.scalars import SCALARS, is_number, show
from stickstage.formats.table.grid import (
    HEADER_WITHIN_ROWS,
    SAMPLED_ROWS,
    Grid,
    GridRow,
    holds_numbers,
    is_no_value,
    sampled_cells,
)
from stickstage.formats.table.numbers import NumberCell, amount, plain_number
from stickstage.formats.table.reading import grid_or_rows
from stickstage.formats.table.rows import EMPTY_TABLE, TableRow
from stickstage.formats.table.values import rows_of_values
from stickstage.protocol import limits
from stickstage.protocol.errors import InputError, unknown
from stickstage.protocol.scene.graphics import ChartData, Series

UNNAMED = "(labels)"  # stands for the heading of the labels, in a table whose corner is empty

_YEAR = re.compile(r"(?:1[5-9]|2[01])\d\d")
_DIGIT = re.compile(r"\d")
_AROUND_NUMBER = re.compile(r"[+\-−(]?([$€£¥₹]?).*\d[.)]?(.*)")
_PLAIN_MINUS = str.maketrans("−–", "--")


class _Number(NamedTuple):
    value: float
    unit: tuple[str, str]  # what is written before it, and after it


def parse_series(data: bytes, labels: str = "", series: Sequence[str] = ()) -> ChartData:
    """The columns of those names. By default the labels are the first, and each other is a series, but for
    one that holds only words.

    Titles, units, totals and notes are left out, as in any table. Raises InputError with the line of what is wrong.
    """
    table = grid_or_rows(data, [name for name in (labels, *series) if name])
    grid = _with_header(table) if isinstance(table, Grid) else _grid_of(table)
    headings = [heading for heading in grid.headings if heading]
    labels = _heading(labels, headings, grid) if labels else _labels_heading(grid)
    others = [own for own in headings if own != labels]
    series = [_heading(name, headings, grid) for name in series] or _without_remarks(others, grid)
    if not series:
        raise InputError("a chart needs a column of labels, and at least one of numbers", line=grid.header.line)
    rows = rows_of_values(Grid(grid.rows, [labels, *series], grid.separator, grid.header.line))
    if not rows:
        raise InputError("the table has no rows of values under its header", line=grid.header.line)
    if faulty := next((row for row in rows if row.error), None):
        raise InputError(str(faulty.error), line=faulty.line)
    if len(rows) == 1 and len(series) > 1:
        return _across(rows[0], labels, series)
    return _down(rows, labels, series, grid.header.line)


def _heading(name: str, headings: list[str], grid: Grid) -> str:
    if found := next((heading for heading in headings if fold(heading) == fold(name)), None):
        return found
    raise InputError(unknown("column", name, headings), line=grid.header.line)


def _labels_heading(grid: Grid) -> str:
    """That of the first column. If that has numbers other than years, a column of distinct words comes before it."""
    first, *others = sorted(grid.named)
    if not holds_numbers(grid.body, first) or all(map(_YEAR.fullmatch, sampled_cells(grid.body, first))):
        return grid.headings[first]
    rows = len(sampled_cells(grid.body, first))
    words = (own for own in others if _is_words(grid, own) and len(set(sampled_cells(grid.body, own))) >= rows > 1)
    return grid.headings[next(words, first)]


def _without_remarks(headings: list[str], grid: Grid) -> list[str]:
    """Those of the columns that are not all words, unless that would leave none."""
    return [own for own in headings if not _is_words(grid, grid.headings.index(own))] or headings


def _is_words(grid: Grid, column: int) -> bool:
    """Whether it has text, and nothing that was meant as a number."""
    cells = sampled_cells(grid.body, column)
    return bool(cells) and not any(_DIGIT.search(cell) or cell.startswith("#") for cell in cells)


def _with_header(grid: Grid) -> Grid:
    """The same cells, under a header that names each column of values, even if the file has none or leaves a corner."""
    if grid.columns:
        number = grid.rows.index(grid.header)
    else:
        widths = Counter(len(row.filled()) for row in grid.rows[:SAMPLED_ROWS])
        usual = max(widths, key=lambda width: (width > 1, widths[width], width))
        candidates = enumerate(grid.rows[:HEADER_WITHIN_ROWS])
        number = next((number for number, row in candidates if _may_be_header(row, usual)), 0)
    header, below = grid.rows[number], grid.rows[number + 1 :]
    first = min(column for row in grid.rows[number : number + SAMPLED_ROWS] for column in row.filled())
    if not grid.columns and _is_values(header, first, below):
        names = [f"series {column - first}" if column > first else "" for column in range(len(header.cells))]
        header, below = GridRow(header.line - 1, names), [header, *below]
    if not header.cell(first) and not _is_index(below, first):
        header = header._replace(cells=[*header.cells[:first], UNNAMED, *header.cells[first + 1 :]])
    return Grid([header, *below], grid.columns, grid.separator, header.line)


def _may_be_header(row: GridRow, usual_width: int) -> bool:
    """It is as wide as the values, or lacks only the corner. A title or a line such as "Exported:, today" is not."""
    filled = row.filled()
    is_remark = next(iter(filled.values())).endswith(":") or next(iter(filled.values())).startswith(("# ", "//"))
    return len(filled) >= usual_width - (min(filled) > 0) and not is_remark


def _is_values(row: GridRow, first: int, below: list[GridRow]) -> bool:
    """Whether the row that would be the header is already one of values. Years are the names of series."""
    cells = [cell for column, cell in row.filled().items() if column > first]
    if not (cells and row.cell(first) and all(is_number(cell) or amount(cell) is not None for cell in cells)):
        return False
    are_years = all(map(_YEAR.fullmatch, cells))
    return not are_years or all(_YEAR.fullmatch(own.cell(first + 1)) for own in below[:SAMPLED_ROWS])


def _is_index(rows: list[GridRow], column: int) -> bool:
    """Whether a column only numbers the rows, before one of labels, as pandas and R write it."""
    counts = [row.cell(column) for row in rows]
    is_counting = any(counts == list(map(str, range(start, start + len(rows)))) for start in (0, 1))
    return is_counting and not holds_numbers(rows, column + 1)


def _grid_of(rows: list[TableRow]) -> Grid:
    """From the objects of a JSON file, whose lines are their numbers unless they are known."""
    if faulty := next((row for row in rows if row.error), None):
        raise InputError(str(faulty.error), line=faulty.line)
    if not (names := list(dict.fromkeys(name for row in rows for name in row.values))):
        raise InputError(EMPTY_TABLE)

    def cell(value: object) -> str:
        return "" if value is None else str(value) if isinstance(value, SCALARS) else show(value)

    body = [
        GridRow(row.line or number, [cell(row.values.get(name)) for name in names])
        for number, row in enumerate(rows, 1)
    ]
    return Grid([GridRow(0, names), *(row for row in body if row.filled())], (), None, 0)


def _down(rows: list[TableRow], labels: str, series: Sequence[str], header_line: int) -> ChartData:
    """A label in each row, and a series in each column."""
    if len(rows) > limits.CHART_LABELS or len(series) > limits.CHART_SERIES:
        limit = f"{limits.CHART_LABELS:,} rows and {limits.CHART_SERIES} series"
        raise InputError(f"{len(rows):,} rows of {len(series)} series are over a chart's limit of {limit}")
    lines: dict[str, int] = {}
    for row in rows:
        if not (label := " ".join(str(row.values[fold(labels)]).split())):
            raise InputError(f"this row has no label in {show(labels)}", line=row.line)
        if lines.setdefault(label, row.line) != row.line:
            raise InputError(f"{show(label)} is also the label of line {lines[label]}", line=row.line)
    columns = [_column([(row, name) for row in rows], name, header_line) for name in series]
    units = {unit for _, unit in columns}
    all_series = tuple(Series(name, values) for name, (values, _) in zip(series, columns, strict=True))
    return ChartData(tuple(lines), all_series, unit=units.pop() if len(units) == 1 else ("", ""))


def _across(row: TableRow, first: str, others: Sequence[str]) -> ChartData:
    """A table of one row has its labels in the header. Its first cell may name the series."""
    name = str(row.values[fold(first)])
    is_named = first == UNNAMED or _number(name) is None or _YEAR.fullmatch(name)
    labels = list(others) if is_named else [first, *others]
    if len(labels) > limits.CHART_LABELS:
        raise InputError(f"{len(labels):,} labels are over a chart's limit of {limits.CHART_LABELS:,}")
    values, unit = _column([(row, label) for label in labels], name, row.line)
    return ChartData(tuple(labels), (Series(name if is_named else "", values),), unit=unit)


def _column(
    cells: list[tuple[TableRow, str]], name: str, header_line: int
) -> tuple[tuple[float | None, ...], tuple[str, str]]:
    """The numbers of a series and their unit, from each cell's row and heading. An empty cell is a gap."""
    written = [
        (row.line, heading, own if isinstance(own := row.values[fold(heading)], str) else "") for row, heading in cells
    ]
    filled = [(line, heading, cell, _number(cell)) for line, heading, cell in written if not is_no_value(cell)]
    advice = "name the columns to use, as in `labels: Month` and `series: [Sales]`"
    if not filled:
        raise InputError(f"the column {show(name)} is empty; fill it, or {advice}", line=header_line)
    unit, numbers = ("", ""), dict[tuple[int, str], float]()
    for line, heading, cell, number in filled:
        if number is None:
            is_all_text = not any(own for *_, own in filled)
            cause = f"expected a number in {show(heading)}, not {show(cell)}"
            raise InputError(f"{cause}; {advice}" if is_all_text else cause, line=line)
        if not abs(number.value) <= limits.AMOUNT:
            raise InputError(f"{show(cell)} in {show(heading)} is not a number within ±{limits.AMOUNT:g}", line=line)
        is_unlike = number.unit[1] != unit[1] or len({number.unit[0], unit[0]} - {""}) > 1
        if number.value and any(numbers.values()) and is_unlike:
            cause = f"{show(cell)} in {show(heading)} is not in the unit of the numbers before it; write all alike"
            raise InputError(cause, line=line)
        unit = (number.unit[0] or unit[0], number.unit[1]) if number.value else unit
        numbers[line, heading] = number.value
    return tuple(numbers.get((line, heading)) for line, heading, _ in written), unit


def _number(cell: str) -> _Number | None:
    """A percentage is as it is shown, and not a share of 1."""
    if isinstance(cell, NumberCell) and cell.endswith("%"):
        return _Number(round(100 * float(cell.number.translate(_PLAIN_MINUS)), 9), ("", "%"))
    around = _AROUND_NUMBER.fullmatch(cell)
    unit = (around[1], around[2]) if around else ("", "")
    try:
        return _Number(float(plain_number(cell).translate(_PLAIN_MINUS)), unit) if around else None
    except ValueError:
        value = None if ":" in cell else amount(cell)
        return None if value is None else _Number(float(value), unit)
