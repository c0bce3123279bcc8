"""Reads a table of any format. Its content decides the format, and not its file's name."""

import re
from collections.abc import Collection
from pathlib import Path

from stickstage.formats.document.decoding import decode
from stickstage.formats.table.delimited import delimited_grid
from stickstage.formats.table.grid import Grid
from stickstage.formats.table.json_rows import json_lines, json_list
from stickstage.formats.table.rows import EMPTY_TABLE, TableRow
from stickstage.formats.table.values import rows_of_values
from stickstage.protocol.errors import InputError, in_file
from stickstage.protocol.limits import FILE_BYTES, MIB

ZIP_SIGNATURE = b"PK\x03\x04"
COMPOUND_FILE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # Excel 97's format, which also wraps any encrypted workbook

_EMPTY = re.compile(r"(?:[\s,;|]++|(?://|# |#$|---).*+|\{\s*+\}|\[\s*+\])*+", re.MULTILINE)
_JSON_LINES = re.compile(r"\s*+(?:(?://|#).*+\s++)*+\{")
_JSON_LIST = re.compile(r"\s*+(?://.*+\s++)*+\[\s*+\{")
_MARKUP = re.compile(r"\s*+<(?:\?xml|!doctype|html|table)\b", re.IGNORECASE)


def read_table(path: Path, columns: Collection[str]) -> list[TableRow]:
    """The rows of values under the header that names `columns`. Titles, units, totals and notes are left out."""
    try:
        with path.open("rb") as file:
            data = file.read(FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file=str(path)) from None
    with in_file(str(path)):
        return parse_table(data, columns)


def parse_table(data: bytes, columns: Collection[str]) -> list[TableRow]:
    """`read_table`, for a file's bytes. At least one of the rows has no error."""
    table = grid_or_rows(data, columns)
    rows = rows_of_values(table) if isinstance(table, Grid) else table
    if not rows:
        raise InputError("the table has no rows of values under its header")
    if all(row.error for row in rows):
        raise InputError(str(rows[0].error), line=rows[0].line)
    return rows


def grid_or_rows(data: bytes, columns: Collection[str]) -> Grid | list[TableRow]:
    """The cells of a CSV file or a workbook, or the rows of a JSON file."""
    if len(data) > FILE_BYTES:
        raise InputError(f"the table is larger than the limit of {FILE_BYTES // MIB} MiB")
    if data.startswith(COMPOUND_FILE_SIGNATURE):
        raise InputError("this is an old .xls workbook, or has a password; save it as .xlsx without one, or as CSV")
    if data.startswith(ZIP_SIGNATURE):
        from stickstage.formats.table.workbook import workbook_grid  # openpyxl is slow to import

        return workbook_grid(data, columns)
    text = decode(data)
    if _EMPTY.fullmatch(text):
        raise InputError(EMPTY_TABLE)
    if _MARKUP.match(text):
        raise InputError("this is HTML or XML; open it in a spreadsheet, and save it as .xlsx or CSV")
    if _JSON_LIST.match(text):
        return list(json_list(text, columns))
    if _JSON_LINES.match(text):
        return list(json_lines(text, columns))
    return delimited_grid(text, columns)
