"""What publishers and spreadsheets put in cells reads rightly, or is refused with its cause."""

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlsxwriter

from schoolpeers.folder.sheets import read_text


def as_workbook(folder, table, **cells):
    """openpyxl stores no value for a formula, and stores `#REF!` as an error."""
    book = openpyxl.Workbook()
    for row in folder.rows(f"{table}.csv"):
        book.active.append(row)
    for reference, value in cells.items():
        book.active[reference] = value
    book.save(folder.path / f"{table}.xlsx")
    (folder.path / f"{table}.csv").unlink()


@pytest.mark.parametrize(
    ("table", "cell", "place"),
    [("demographics", "E3", "row 3, column pct_english_learners"), ("schools", "F2", "region")],
)
def test_an_error_cell_in_a_workbook_is_refused(folder, table, cell, place):
    as_workbook(folder, table, **{cell: "#DIV/0!"})
    assert f'{place}: "#DIV/0!" is a spreadsheet\'s error' in folder.only_error()


def test_a_lookup_that_found_nothing_is_not_reported(folder, clean):
    as_workbook(folder, "demographics", E7="#N/A")
    folder.assert_reads_as(clean)


@pytest.mark.parametrize("row", [3, 9])
def test_a_formula_with_no_stored_value_is_refused(folder, row):
    as_workbook(folder, "demographics", **{f"E{row}": "=1+1"})
    assert f'row {row}, column pct_english_learners: "=..." is a formula' in folder.error()


def test_a_formula_that_gave_empty_text_is_blank(folder, clean):
    with xlsxwriter.Workbook(folder.path / "demographics.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(folder.rows("demographics.csv")):
            sheet.write_row(number, 0, row)
        sheet.write_formula("E7", '=" "', None, " ")
    (folder.path / "demographics.csv").unlink()
    folder.assert_reads_as(clean)


@pytest.mark.parametrize("name", ["schools.csv", "attendance.csv"])
@pytest.mark.parametrize("written", ['="007",', '"=""007""",', "7,"])
def test_an_id_keeps_its_zeros(folder, clean, name, written):
    folder.edit(name, "007,", written)
    folder.assert_reads_as(clean)


def test_a_number_that_two_schools_share_is_not_guessed(folder):
    folder.append("schools.csv", "07,Other,high,,,,,")
    folder.edit("attendance.csv", "007,2024-25", "7,2024-25")
    assert '"7" is not in schools.csv' in folder.only_error()


@pytest.mark.parametrize("mark", ["PrivacySuppressed", "TFS", "Too Few Students"])
def test_states_marks_are_suppressed(folder, clean, mark):
    folder.edit("attendance.csv", ",s,s,", f",{mark},{mark},")
    folder.assert_reads_as(clean)


def test_a_folder_declares_other_marks(folder, clean):
    folder.edit("attendance.csv", ",s,s,", ",Hid,HID,")
    folder.edit("demographics.csv", "61,\n", "61,-99\n")
    assert "[marks]" in folder.error()
    folder.append("dataset.toml", '[marks]\nsuppressed = "hid"\nnot_reported = [-99]')
    folder.assert_reads_as(clean)


def test_a_full_time_equivalent_is_read_unless_it_may_be_thousands(folder):
    folder.edit("demographics.csv", ",190,", ",190.125,")
    assert '"190.125"' in folder.only_error()
    folder.edit("demographics.csv", ",240,", ",240.5,")
    assert list(folder.read().tables.demographics["enrollment"][:2]) == [190.125, 240.5]


def test_a_rate_among_the_counts_of_absent_students_is_refused(folder):
    folder.edit("attendance.csv", "200,50", "200,25.5")
    assert 'chronically_absent: "25.5"' in folder.only_error()


def test_a_closed_school_s_zeros_are_not_reported(folder):
    folder.edit("demographics.csv", "190,80.5,12.5", "0,0,0")
    closed = folder.read().tables.demographics.iloc[0]
    assert closed[["enrollment", "pct_poverty", "pct_english_learners"]].isna().all()
    assert closed["pct_poverty_mark"] == "missing"


@pytest.mark.parametrize("place", ["40.7,73.3", "-40.7,-73.3", "-73.3,40.7"])
def test_a_school_on_another_continent_is_named_and_left_off_the_map(folder, place):
    folder.edit("schools.csv", "South,,", f"South,{place}")
    assert list(folder.read().tables.schools["latitude"].notna()) == [True, True, False]
    assert "O’Neil High (A9)" in folder.notices()


def test_rows_of_groups_get_one_message_that_names_their_column(folder):
    header, *rows = folder.rows("attendance.csv")
    by_group = [[*row, group] for row in rows for group in ("All", "Boys")]
    folder.write_rows("attendance.csv", [[*header, "Subgroup"], *by_group])
    assert 'They differ in the column "subgroup"' in folder.only_error()


def test_a_state_s_own_headers_are_told_which_columns_are_missing(folder):
    _, *rows = folder.rows("demographics.csv")
    sheets = {"Notes": [["Read me"]], "Data": [["Code", "SY", "Total", "FRL", "EL"], *rows]}
    folder.write_workbook("demographics", sheets)
    error = folder.only_error()
    assert 'lacks the columns school_id, year, enrollment, pct_poverty. Row 1 has "Code"' in error


def test_a_virtual_school_with_a_blank_sector_is_asked_about(folder):
    folder.append("schools.csv", "V1,Lake Online,high,,,,,\nV2,Cyber High,high,district,,,,")
    dataset = folder.read()
    assert list(dataset.tables.schools["sector"][-2:]) == ["district", "district"]
    assert sum("suggests the sector virtual" in notice for notice in dataset.notices) == 1


@pytest.mark.parametrize(("hidden_for_size", "mark"), [(True, "below"), (False, "suppressed")])
def test_a_share_hidden_for_being_small_is_a_bound(folder, hidden_for_size, mark):
    draw = np.random.default_rng(1)
    learners = draw.integers(1, 40, 400)
    hidden = learners < 10 if hidden_for_size else draw.random(400) < 0.25
    ids = [f"S{number:03d}" for number in range(400)]
    folder.append("schools.csv", "\n".join(f"{key},{key},high,,,,," for key in ids))
    shares = pd.Series(learners / 5).astype(str).mask(hidden, "*")
    rows = [f"{key},2024-25,500,50,{share}" for key, share in zip(ids, shares, strict=True)]
    folder.append("demographics.csv", "\n".join(rows))
    folder.edit("demographics.csv", "47.25,0.5", "47.25,5")
    read = folder.read().tables.demographics.tail(400)[hidden]
    assert set(read["pct_english_learners_mark"]) == {mark}
    assert set(read["pct_english_learners"].dropna()) == ({2} if hidden_for_size else set())


def test_a_hidden_share_is_no_bound_at_a_school_where_it_was_large(folder):
    ids = [f"S{number:03d}" for number in range(400)]
    folder.append("schools.csv", "\n".join(f"{key},{key},high,,,,," for key in ids))
    shares = ["*" if n < 100 else (10 + n % 30) / 5 for n in range(400)]
    rows = [f"{key},2024-25,500,50,{share}" for key, share in zip(ids, shares, strict=True)]
    folder.append("demographics.csv", "\n".join([*rows, "S000,2023-24,500,50,97"]))
    folder.edit("demographics.csv", "47.25,0.5", "47.25,5")
    read = folder.read().tables.demographics.query("year == '2024-25'").set_index("school_id")
    assert list(read.loc[["S000", "S001"], "pct_english_learners_mark"]) == ["suppressed", "below"]


@pytest.mark.parametrize(("given", "bound"), [("<10", 40), ("<10%", 10), ("<5", 5)])
def test_a_rate_that_repeats_its_counts_mark_is_bounded_by_the_count(folder, given, bound):
    folder.write(
        "attendance.csv",
        "school_id,year,students,chronically_absent,pct_chronically_absent\n"
        f"007,2023-24,25,<10,{given}\n008,2023-24,,,20\n008,2024-25,,,20\n",
    )
    row = folder.read().tables.attendance.iloc[0]
    assert (row["pct_chronically_absent"], row["pct_chronically_absent_mark"]) == (bound, "below")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "é", "Peña,O’Neil €5", '<meta charset="koi8-r">Zoë'])
def test_text_reads_the_same_in_each_encoding(tmp_path, encoding, text):
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file") == text
