"""A table of values: CSV as any spreadsheet saves it, an Excel workbook, JSON Lines, or a JSON list.

`reading` tells them apart. `json_rows` gives rows directly. `delimited` and `workbook` give a `grid` of cells as they
are shown, in which `values` finds the rows of values among the `units`, `totals` and `notes` that people add. `series`
reads one as a chart's data.
"""

from stickstage.formats.table.reading import parse_table, read_table
from stickstage.formats.table.rows import TableRow

__all__ = ["TableRow", "parse_table", "read_table"]
