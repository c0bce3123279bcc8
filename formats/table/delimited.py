"""CSV, with whichever separator puts the wanted columns' names in cells of their own, or else cuts rows most evenly."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice

from stickstage.formats.table.grid import HEADER_WITHIN_ROWS, Grid, GridRow, header_likeness
from stickstage.formats.table.rows import EMPTY_TABLE
from stickstage.protocol.errors import InputError

SEPARATORS = ",;\t|"
NO_SEPARATOR = "\x1f"  # text never holds it

# The csv module allows spaces before a quoted value, but not after it.
_SPACE_AFTER_QUOTE = r'("(?:[^"]|"")*+") *+(?=[{}\n])|"(?:[^"]|"")*+"'


def delimited_grid(text: str, columns: Collection[str]) -> Grid:
    """The cells of a CSV text. Raises InputError for a quote that is out of place."""

    def likeness(separator: str) -> tuple[int, ...]:
        first_rows = islice(_rows(text, separator, strict=False), HEADER_WITHIN_ROWS)
        if not columns:
            return _evenness(list(first_rows), separator)
        return max((header_likeness(row, columns) for row in first_rows), default=())

    separator = max((NO_SEPARATOR, *SEPARATORS), key=likeness)
    rows = list(_rows(text, separator, strict=True))
    if not rows:
        raise InputError(EMPTY_TABLE)
    return Grid(rows, columns, separator)


def _evenness(rows: list[GridRow], separator: str) -> tuple[int, ...]:
    """A sort key, greatest for the separator that cuts the most rows into one number of cells.

    The comma comes last among equals, since it may as well be part of the numbers.
    """
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(widths.values(), default=0), separator != ","


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[GridRow]:
    """The rows that are not empty. Unless `strict`, a bad quote ends them and is no error."""
    tidied = re.sub(_SPACE_AFTER_QUOTE.format(separator), lambda quoted: quoted[1] or quoted[0], text + "\n")
    reader = csv.reader(io.StringIO(tidied), delimiter=separator, skipinitialspace=True, strict=strict)
    line, after_gap = 1, False
    try:
        for written in reader:
            cells = [cell.strip() for cell in written]
            if any(cells):
                yield GridRow(line, cells, after_gap)
            line, after_gap = reader.line_num + 1, not any(cells)
    except csv.Error as error:
        if strict:
            cause = (
                'text follows a closing quote; inside a quoted value, write a quote as ""'
                if "expected after" in str(error)
                else "a quote opens in this row and is never closed"
            )
            raise InputError(cause, line=line) from None
