"""Rows of cells as a spreadsheet shows them, and the header among them."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from types import MappingProxyType
from typing import NamedTuple

from stickstage.formats.document.keys import fold
from stickstage.formats.table.numbers import amount

HEADER_WITHIN_ROWS = 50  # under a title, say
SAMPLED_ROWS = 200  # enough to tell what a column holds

_UNIT_IN_HEADING = re.compile(r"[(\[][^()\[\]]*+[)\]]$")
_NO_VALUE = re.compile(r"[-–—]*|[(\[]?(?:n/?a|none|null|blank|unknown|-)[)\]]?", re.IGNORECASE)


class GridRow(NamedTuple):
    """A row that is not empty. Columns count from 0."""

    line: int
    cells: list[str]
    after_gap: bool = False  # whether the row above is empty
    merged: Collection[int] = ()  # columns whose cell is a part of the one to its left
    errors: Mapping[int, str] = MappingProxyType({})  # by column, why a cell has no value

    def filled(self) -> dict[int, str]:
        """The cells that are not empty, by column."""
        return {column: cell for column, cell in enumerate(self.cells) if cell}

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass
class Grid:
    """A CSV file or a sheet. `columns` are the names that the scene uses. `separator` is None for a sheet.

    The header is the row that is most like one, unless its line is given.
    """

    rows: list[GridRow]
    columns: Collection[str]
    separator: str | None = None
    header_line: int | None = None

    @cached_property
    def header(self) -> GridRow:
        if self.header_line is not None:
            return next(row for row in self.rows if row.line == self.header_line)
        return max(self.rows[:HEADER_WITHIN_ROWS], key=lambda row: header_likeness(row, self.columns))

    @cached_property
    def headings(self) -> list[str]:
        return headings(self.header, self.columns)

    @cached_property
    def body(self) -> list[GridRow]:
        """The rows under the header."""
        return [row for row in self.rows if row.line > self.header.line]

    @cached_property
    def named(self) -> set[int]:
        """The columns that have a heading."""
        return set(self.header.filled())

    @cached_property
    def wanted(self) -> list[int]:
        """The columns that the scene uses."""
        names = set(map(fold, self.columns))
        return [column for column, heading in enumerate(self.headings) if fold(heading) in names]


def headings(row: GridRow, columns: Collection[str]) -> list[str]:
    """The row's cells as names of columns. `Time (s)` is `Time`, if that is wanted and no other cell is called so."""
    missing = set(map(fold, columns)) - set(map(fold, row.cells))
    bare = [_UNIT_IN_HEADING.sub("", cell) for cell in row.cells]
    return [short if fold(short) in missing else cell for short, cell in zip(bare, row.cells, strict=True)]


def header_likeness(row: GridRow, columns: Collection[str]) -> tuple[int, ...]:
    """A sort key, greatest for the first row that names the most `columns`. A title may name one, but is narrower."""
    named = len(set(map(fold, columns)) & set(map(fold, headings(row, columns))))
    return named, len(row.filled()) if named else 0, -row.line, len(row.cells)


def is_no_value(cell: str) -> bool:
    """Whether it is empty, or is what people type to say so, such as a dash."""
    return _NO_VALUE.fullmatch(cell) is not None


def sampled_cells(rows: Iterable[GridRow], column: int) -> list[str]:
    """The values of a column in the first rows."""
    return [row.cell(column) for row in islice(rows, SAMPLED_ROWS) if not is_no_value(row.cell(column))]


def holds_numbers(rows: Iterable[GridRow], column: int) -> bool:
    """Whether most of a column's values are amounts, times or dates."""
    cells = sampled_cells(rows, column)
    return 2 * sum(cell[0].isdigit() or amount(cell) is not None for cell in cells) > len(cells)
