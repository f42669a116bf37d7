"""A table as people save it reads the same as a clean one."""

import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from schoolpeers.folder.sheets import read_text

TABLES = ["schools.csv", "attendance.csv", "demographics.csv"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_the_encoding_changes_nothing(folder, clean, encoding):
    for name in [*TABLES, "dataset.toml"]:
        folder.write(name, folder.text(name).replace("\n", "\r\n"), encoding)
    folder.assert_reads_as(clean)


@given(st.text("Peñaé’–€É½ ,019", min_size=1))
@example("sc€hool_id,name,sector")
def test_utf_8_is_never_taken_for_another_encoding(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "text.csv"
    path.write_bytes(text.encode("utf-8"))
    assert read_text(path) == text


@pytest.mark.parametrize("separator", [";", "\t", "|"])
def test_the_separator_and_decimal_commas_change_nothing(folder, clean, separator):
    for name in TABLES:
        rows = [[re.sub(r"(\d)\.", r"\1,", cell) for cell in row] for row in folder.rows(name)]
        folder.write_rows(name, [["Riverton, all schools, by year"], [], *rows], separator)
    folder.assert_reads_as(clean)


@pytest.mark.parametrize(
    "respell",
    [
        lambda rows: [["School data"], ["Year", "2024"], [], *rows],
        lambda rows: [rows[0], [], *rows[1:3], [""] * len(rows[0]), *rows[3:], [], []],
        lambda rows: [[name.replace("_", " ").title() for name in rows[0]], *rows[1:]],
        lambda rows: [[f" {cell} " for cell in row] for row in rows],
        lambda rows: [["", *row, "", ""] for row in rows],
        lambda rows: [row[::-1] for row in rows],
        lambda rows: [rows[0], *rows[:0:-1]],
        lambda rows: [*rows[:2], rows[0], *rows[2:]],
        lambda rows: [*rows, [], ["Source: the state"], ["* means too few, or none"]],
        lambda rows: [[*row, "Comment" if row is rows[0] else "x"] for row in rows],
    ],
    ids="title blanks case padding margins columns rows pasted footnotes extra".split(),  # noqa: SIM905
)
def test_the_layout_changes_nothing(folder, clean, respell):
    for name in TABLES:
        folder.write_rows(name, respell(folder.rows(name)))
    folder.assert_reads_as(clean)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("attendance.csv", "1204", '"1,204"'),
        ("attendance.csv", "2023-24", "2023-2024"),
        ("attendance.csv", "2023-24", "SY 2023–24"),
        ("attendance.csv", ",all,", ",All Grades,"),
        ("attendance.csv", ",state", ",State"),
        ("demographics.csv", "12.5", "12.5%"),
        ("demographics.csv", ">95", "Above 95%"),
        ("demographics.csv", "pct_poverty", "% Poverty"),
        ("schools.csv", ",district,", ",District,"),
        ("schools.csv", ",district,", ",,"),
        ("schools.csv", ",district,", ",\uff44istrict,"),
        ("schools.csv", ",high,", ",High School,"),
        ("schools.csv", "5,North", "5,NORTH"),
        ("schools.csv", "Peña", "Pen\u0303a"),
        ("schools.csv", "Adams, John", "Adams,\nJohn"),
    ],
)
def test_the_spelling_changes_nothing(folder, clean, name, old, new):
    folder.edit(name, old, new)
    folder.assert_reads_as(clean)


def test_a_dot_marks_thousands_between_semicolons(folder, clean):
    folder.edit("attendance.csv", ",", ";")
    folder.edit("attendance.csv", "1204", "1.204")
    folder.assert_reads_as(clean)


def test_a_file_name_may_be_in_any_case(folder, clean):
    (folder.path / "schools.csv").rename(folder.path / "Schools.CSV")
    folder.assert_reads_as(clean)


def typed(rows, percent_format, scale):
    """The demographics as a spreadsheet holds them."""

    def cell(column, text):
        if column < 2 or not text[:1].isdigit():
            return text
        return float(text) if column == 2 else (float(text) / scale, percent_format)

    return [[cell(column, text) for column, text in enumerate(row)] for row in rows]


@pytest.mark.parametrize(
    ("shown", "scale"), [("General", 1), ("0%", 100), ("0.0%", 100), ('0.0"%"', 1), (r"0\%", 1)]
)
def test_a_workbook_reads_as_it_is_shown(folder, clean, shown, scale):
    rows = [["", *row] for row in typed(folder.rows("demographics.csv"), shown, scale)]
    sheets = {"Notes": [["Year", "is the school year"]], "Data": [[], ["", "Riverton"], *rows]}
    folder.write_workbook("demographics", sheets)
    folder.assert_reads_as(clean)


def test_an_error_in_a_workbook_names_the_row_that_a_person_sees(folder):
    folder.edit("demographics.csv", "80.5", "180.5")
    folder.write_workbook("demographics", {"Data": [[], [], *folder.rows("demographics.csv")]})
    assert 'demographics.xlsx, row 4, column pct_poverty: "180.5"' in folder.only_error()


def test_a_table_split_over_sheets_is_refused_rather_than_half_read(folder):
    header, *rows = folder.rows("attendance.csv")
    folder.write_workbook(
        "attendance", {"2024": [header, *rows[::2]], "2025": [header, *rows[1::2]]}
    )
    assert 'the sheets "2024", "2025"' in folder.only_error()
