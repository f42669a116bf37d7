"""The workbook, as another library reads it."""

import io
import time

import openpyxl
import pytest

from schoolpeers.pages import downloads
from schoolpeers.pages.downloads import workbook
from tests.pages import all_pages, view_of


def saved(site):
    return all_pages(site, downloads)[workbook.PATH]()


def sheets(site):
    return {sheet.name: sheet for sheet in downloads.pages(site)[workbook.PATH]().sheets}


@pytest.fixture(scope="module")
def book(town):
    return openpyxl.load_workbook(io.BytesIO(saved(town)))


def test_ids_and_names_are_text_and_nothing_is_a_formula(book):
    rows = book["Directory of schools"].iter_rows(min_row=2, max_row=3, max_col=2, values_only=True)
    assert [(key, name.strip()) for key, name in rows] == [
        ("0042", "=1+1 <b>Academy</b>"),
        ("1E5", "<r>Peña</r>"),
    ]
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n", "b"}


def test_each_sheet_is_its_csv_and_has_a_key(town, book, read):
    def as_in_csv(cell):
        return str(cell).lower() if isinstance(cell, bool) else str("" if cell is None else cell)

    key_rows = list(book["Key"].values)
    for key in view_of(town, downloads, downloads.PATH).bulk:
        header, *rows = book[key.title].values
        table = read(town, key.path.removeprefix("data/").removesuffix(".csv"))
        assert list(header) == list(table)
        for column, cells in zip(header, zip(*rows, strict=True), strict=True):
            assert column == "name" or list(map(as_in_csv, cells)) == table[column].tolist()
        explained = [names for sheet, names, _ in key_rows if sheet == key.title]
        assert ", ".join(explained) == ", ".join(header)


def test_a_large_workbook_is_written_row_by_row_with_the_same_cells(town, book, monkeypatch):
    monkeypatch.setattr("schoolpeers.render.workbook.MOST_CELLS_HELD", 0)
    large = openpyxl.load_workbook(io.BytesIO(saved(town)))
    assert [list(sheet.values) for sheet in large] == [list(sheet.values) for sheet in book]


def test_a_preview_adds_no_sheet_or_column(town, town_preview):
    public, preview = (
        {n: s.widths for n, s in sheets(site).items()} for site in (town, town_preview)
    )
    assert preview == public


def test_another_day_gives_the_same_bytes(town, monkeypatch):
    first = saved(town)
    monkeypatch.setattr(time, "time", lambda: 2e9)
    assert saved(town) == first
    assert openpyxl.load_workbook(io.BytesIO(first)).properties.created.year == 2000


@pytest.mark.parametrize(
    ("room", "most", "years"),
    [(130, 1000, {"2023-24", "2024-25"}), (10, 1000, {"2024-25"}), (1000, 59, set())],
)
def test_a_long_table_gives_whole_latest_years_and_names_its_csv(
    town, monkeypatch, room, most, years
):
    for name, value in {"ROWS_A_SCHOOL": 0, "FEWEST_ROWS": room, "MOST_ROWS": most}.items():
        monkeypatch.setattr(workbook, name, value)
    found = sheets(town)
    given = found["Absence by school"].columns[6] if "Absence by school" in found else []
    assert (set(given), len(given)) == (years, 60 * len(years))
    assert (
        "data/absence-by-school.csv"
        in dict(zip(*found["About"].columns, strict=True))["Absence by school"]
    )
