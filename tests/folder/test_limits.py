"""What is too large is refused before it is loaded, and what only looks large is read."""

import pytest
import xlsxwriter

from schoolpeers.folder import files, limits, sheets, workbooks

LAST_ROW, LAST_COLUMN = 1_048_575, 16_383


def save_schools(folder, more=lambda book, sheet: None):
    rows = folder.rows("schools.csv")
    (folder.path / "schools.csv").unlink()
    with xlsxwriter.Workbook(folder.path / "schools.xlsx") as book:
        sheet = book.add_worksheet("schools")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        more(book, sheet)


@pytest.fixture
def no_sheet_is_loaded(monkeypatch):
    """Also keeps a broken guard from taking all of the machine's memory."""

    def fail(*_, **__):
        pytest.fail("the sheet was loaded")

    monkeypatch.setattr(workbooks.CalamineWorkbook, "get_sheet_by_name", fail)


@pytest.mark.parametrize(("column", "width"), [(0, "8"), (LAST_COLUMN, "16,384")])
def test_a_stray_value_far_from_the_table_is_named(folder, no_sheet_is_loaded, column, width):
    save_schools(folder, lambda book, sheet: sheet.write(LAST_ROW, column, "x"))
    assert f"its values reach row 1,048,576 and column {width}," in folder.error()


def test_an_empty_cell_with_a_format_in_the_far_corner_changes_nothing(folder, clean):
    def paint(book, sheet):
        sheet.write_blank(LAST_ROW, LAST_COLUMN, None, book.add_format({"bold": True}))

    save_schools(folder, paint)
    folder.assert_reads_as(clean)


def test_a_sheet_with_too_many_rows_is_not_loaded(folder, monkeypatch, no_sheet_is_loaded):
    monkeypatch.setattr(files, "MAX_SCHOOLS", 3)
    save_schools(folder, lambda book, sheet: sheet.write_column(4, 0, range(50)))
    assert folder.error().startswith("schools.xlsx has over 3 rows")


def test_a_small_workbook_that_unpacks_past_the_limit_is_refused(folder, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 20_000)
    save_schools(folder, lambda book, sheet: sheet.write(4, 0, "x" * 30_000))
    assert folder.error().startswith("Unpacked, schools.xlsx has a part")


def test_a_large_csv_file_with_too_many_rows_is_not_loaded(folder, monkeypatch):
    monkeypatch.setattr(limits, "LARGE_FILE_BYTES", 0)
    monkeypatch.setattr(files, "MAX_SCHOOLS", 3)
    monkeypatch.setattr(sheets, "read_text", lambda path: pytest.fail("the file was loaded"))
    folder.append("schools.csv", "1,A,high,,,,,\n" * 50)
    assert folder.error().startswith("schools.csv has over 3 rows")


def test_blank_rows_and_line_breaks_in_a_cell_are_not_counted(folder, monkeypatch):
    monkeypatch.setattr(limits, "LARGE_FILE_BYTES", 0)
    monkeypatch.setattr(files, "MAX_SCHOOLS", 3)
    folder.edit("schools.csv", "Adams, John", "Adams\n" * 50)
    folder.append("schools.csv", ",,,,,,,\n" * 50)
    assert len(folder.read().tables.schools) == 3


@pytest.mark.parametrize("name", ["groups.csv", "outcomes.xlsx", "boundaries.geojson"])
def test_a_file_that_is_too_large_is_refused_before_any_table_is_read(folder, monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 1_000_000)
    monkeypatch.setattr(sheets, "read_text", lambda path: pytest.fail("a table was read"))
    folder.write(name, "x" * 2_000_000)
    assert folder.error().startswith(f"{name} is 2 MB, and the limit is 1 MB")


@pytest.mark.parametrize(
    ("name", "header", "cells"),
    [
        ("groups.csv", "group,students,chronically_absent", "male,100,10"),
        ("outcomes.csv", "measure,pct", "math,40"),
    ],
)
def test_the_limit_on_years_holds_in_the_optional_tables(folder, name, header, cells):
    rows = [f"007,{year}-{year + 1},{cells}" for year in range(1994, 2025)]
    folder.write(name, "\n".join([f"school_id,year,{header}", *rows]))
    assert folder.error().startswith(f"{name} has 31 years, and the limit is 30")
