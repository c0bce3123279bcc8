"""A table as a chart's data."""

import io

import pytest
from openpyxl import Workbook

from stickstage.formats.table.series import parse_series
from stickstage.protocol.errors import InputError

SALES = {"Sales": {"Jan": 1200.5, "Feb": -30}}


def read(text, *columns):
    data = parse_series(text if isinstance(text, bytes) else text.encode(), *columns)
    return {series.name: dict(zip(data.labels, series.values, strict=True)) for series in data.series}


@pytest.mark.parametrize(
    "text",
    [
        "Month,Sales\nJan,1200.5\nFeb,-30\n",
        "Month;Sales\r\nJan;1.200,5\r\nFeb;−30\r\n",
        "Month\tSales\nJan\t1,200.50\nFeb\t(30)\n".encode("utf-16"),
        'Our sales\n\nMonth,Sales\n,$\nJan,"$1,200.50"\nFeb,-$30\nTotal,"$1,170.50"\n\nSource: the books\n',
        ",Sales\nJan,1.2005e3\nFeb,-30\n",
        ",Month,Sales\n0,Jan,1200.5\n1,Feb,-30\n",
        "Sales,Month,Remarks\n1200.5,Jan,checked\n-30,Feb,\n",
        "Month,Jan,Feb\nSales,1200.5,-30\n",
    ],
)
def test_tables_as_people_save_them(text):
    assert read(text) == SALES


def test_a_table_may_have_no_header_several_series_years_for_names_and_gaps():
    assert read("Jan,3\nFeb,4\n") == {"series 1": {"Jan": 3, "Feb": 4}}
    assert read("Region,2023,2024\nN,1,\nS,n/a,4\n") == {"2023": {"N": 1, "S": None}, "2024": {"N": None, "S": 4}}
    assert read('[{"month": "Jan", "sales": 3}, {"month": "Feb", "sales": 4}]') == {"sales": {"Jan": 3, "Feb": 4}}


def test_columns_can_be_chosen():
    assert read("Id,Month,Note,Sales\n1,Jan,cold,1200.5\n2,Feb,,-30\n", "month", ["SALES"]) == SALES


def test_a_workbook_keeps_its_percentages():
    book = Workbook()
    for row in (["Year", "Rate"], [2023, 0.125], [2024, 0.07]):
        book.active.append(row)
    for cell in book.active["B"]:
        cell.number_format = "0.0%"
    book.save(saved := io.BytesIO())
    assert read(saved.getvalue()) == {"Rate": {"2023": 12.5, "2024": 7}}
    assert parse_series(saved.getvalue()).unit == ("", "%")


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("Month,Sales,Costs\nJan,1,\nFeb,2,\n", 1, 'the column "Costs" is empty'),
        ("Month,Sales\nJan,1\nFeb,lots\nMar,3\n", 3, 'expected a number in "Sales", not "lots"'),
        ("Month,Sales\nJan,900k\nFeb,1.2M\n", 3, "not in the unit"),
        ("Month,Sales\nJan,1\nJan,2\n", 3, "also the label of line 2"),
        ("Month,Sales\nJan,1\n,2\nMar,7\n", 3, "has no label"),
        ("Month,Sales\nJan,1\nFeb,#DIV/0!\n", 3, "spreadsheet error"),
        ("Month,Sales\nJan,1\nFeb,1e99\n", 3, "not a number within"),
        ("Month,Sales\nJan,1\nFeb,NaN\n", 3, "expected a number"),
        ("Month,Sales\nJan,1\nFeb,1,200\n", 3, "double quotes"),
        ("Month,Sales\nJan,ten\nFeb,two\n", 2, "name the columns to use"),
        ("Month\nJan\nFeb\n", 1, "at least one of numbers"),
        ("Month,Sales\n", 1, "no rows"),
    ],
)
def test_bad_data_is_an_error_with_its_line(text, line, message):
    with pytest.raises(InputError, match=message) as refusal:
        read(text)
    assert refusal.value.line == line
