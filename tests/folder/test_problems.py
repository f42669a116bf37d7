"""A broken folder gets errors that name the place and the mend."""

import pytest

from schoolpeers.folder import files, limits

ATTENDANCE, DEMOGRAPHICS, SCHOOLS = "attendance.csv", "demographics.csv", "schools.csv"


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        (DEMOGRAPHICS, "pct_poverty", "x", "row 1: there is no column pct_poverty. Add it"),
        (DEMOGRAPHICS, "enrollment", "enrolment", '"enrolment" is nearly enrollment. Rename'),
        (DEMOGRAPHICS, "pct_poverty", "Poverty %", '"poverty_pct" is nearly pct_poverty'),
        (DEMOGRAPHICS, "learners", "learner", "is nearly pct_english_learners"),
        (DEMOGRAPHICS, "pct_english_learners", "pct_poverty", "pct_poverty is there 2 times"),
        (DEMOGRAPHICS, "80.5", "180.5", 'row 2, column pct_poverty: "180.5" is not between 0'),
        (DEMOGRAPHICS, "80.5", "-1", '"-1" is not between 0 and 100'),
        (DEMOGRAPHICS, "80.5", "80-89", '"80-89" is not a number'),
        (DEMOGRAPHICS, "80.5", "80,5", 'row 2: "007,2023-24,190,80,5,12.5" has 6 cells'),
        (DEMOGRAPHICS, "80.5,", "", "has 4 cells, and the header has 5"),
        (DEMOGRAPHICS, "A9,2024-25,380,61,", "A9; 2024-25; 380; 61;", "has 1 cell, and"),
        (DEMOGRAPHICS, "80.5", '"80.5', "row 2: a quotation mark"),
        (ATTENDANCE, "chronically_absent", "truant", "Add chronically_absent, or else pct_"),
        (ATTENDANCE, "school_id", "DBN", "there is no column school_id"),
        (ATTENDANCE, "200,50", "200,201", 'row 2, column chronically_absent: "201" is more than'),
        (ATTENDANCE, "200,50", "-200,50", 'row 2, column students: "-200" is negative'),
        (ATTENDANCE, "200,50", '"200,000",50', "or over 100,000"),
        (ATTENDANCE, "1204", "1.204", '"1.204" is not a whole number'),
        (
            ATTENDANCE,
            "007,2024-25",
            "007,2023-2024",
            'row 3, column school_id: "007" repeats row 2',
        ),
        (ATTENDANCE, "007,2024-25", "007,2024", '"2024" could mean 2023-24 or 2024-25'),
        (ATTENDANCE, "007,2024-25", "007,Dec-11", '"Dec-11" is a date'),
        (ATTENDANCE, "007,2024-25,all", "007,2024-25,13", '"13" is not a grade'),
        (ATTENDANCE, "007,2024-25", "B2,2024-25", '"B2" is not in schools.csv. Add the school'),
        (ATTENDANCE, "007,2024-25", "07,2024-25", "dropped the leading zeros"),
        (ATTENDANCE, "A9,2024-25", "a9,2024-25", 'which has "A9"'),
        (ATTENDANCE, "007,2024-25", "1.71E+11,2024-25", "a spreadsheet has rounded"),
        (ATTENDANCE, "007,2024-25", ",2024-25", "row 3, column school_id: a blank"),
        (ATTENDANCE, "125,state", "125,stat", 'Did you mean "state"?'),
        (SCHOOLS, "9 to 12", "12-Sep", 'row 4, column grades: "12-Sep" is a date'),
        (SCHOOLS, "9 to 12", "9/12/2025", "is a date"),
        (SCHOOLS, "O’Neil High", "", "row 4, column name: a blank"),
        (SCHOOLS, '"Adams, John"', "Adams, John", "row 3: "),
        (SCHOOLS, "40.5", "140.5", '"140.5" is not a latitude'),
    ],
)
def test_one_fault_gives_one_error_at_its_place(folder, name, old, new, said):
    folder.edit(name, old, new)
    error = folder.only_error()
    assert f"- {name}" in error
    assert said in error


@pytest.mark.parametrize(
    "school_id",
    ["../x", "..", "a/b", "a\\b", "a:b", "a?", "a#b", "x.", "CON", "nul.txt", "index.html", "a9"],
)
def test_an_id_that_is_unsafe_as_a_folder_or_address_is_refused(folder, school_id):
    folder.append(SCHOOLS, f"{school_id},New School,high,,,,,")
    error = folder.only_error()
    assert f'row 5, column school_id: "{school_id}"' in error
    assert "in every table" in error


@pytest.mark.parametrize("school_id", ["15-016-2990-25-0001", "PS 15", "1E5", "a.b_c", "NA"])
def test_an_unusual_but_safe_id_is_kept(folder, school_id):
    folder.append(SCHOOLS, f"{school_id},New School,high,,,,,")
    assert school_id in set(folder.read().tables.schools["school_id"])


def test_ids_that_round_alike_are_not_called_repeats(folder):
    for name in (SCHOOLS, ATTENDANCE, DEMOGRAPHICS):
        folder.edit(name, "007,", "1.00E+13,")
        folder.edit(name, "008,", "1.00E+13,")
    error = folder.error()
    assert error.count("a spreadsheet has rounded") == 2
    assert "repeats" not in error


def test_all_the_problems_come_in_one_run(folder):
    folder.edit("dataset.toml", "[years]", "[method]\npeer = 5\n[years]\nbaseline = '2018-19'")
    folder.edit(SCHOOLS, "9 to 12", "12-Sep")
    folder.edit(ATTENDANCE, "200,50", "200,201")
    folder.append(ATTENDANCE, "B2,2024-25,all,10,1,state\n008,2024-25,all,10,1,state")
    folder.edit(DEMOGRAPHICS, "enrollment", "size")
    folder.write("outcomes.csv", "school_id,year,measure,pct\n007,2023-24,science,50\n")
    folder.write("boundaries.geojson", "{")
    assert "has 9 problems:" in folder.error()


def test_many_errors_of_a_kind_are_capped_and_counted(folder):
    folder.append(ATTENDANCE, "\n".join(f"X{n},2024-25,all,10,1,state" for n in range(1000)))
    error = folder.error()
    assert "has 1,000 problems" in error
    assert error.count("is not in schools.csv") == 5
    assert "995 more like this, down to row 1007" in error


def test_a_value_cannot_send_codes_to_the_terminal(folder):
    folder.edit(DEMOGRAPHICS, "80.5", "\x1b[2J")
    assert '"\\x1b[2J"' in folder.only_error()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "is empty"),
        (b"1,2,3\n", "lacks the columns school_id, name, grade_band"),
        (b"school_id,name,grade_band\n", "there are no rows"),
        (b"PK\x03\x04\x00\x00\x81\x8d", "is not a text file"),
    ],
)
def test_a_file_that_is_no_table_is_said_to_be_none(folder, content, said):
    (folder.path / SCHOOLS).write_bytes(content)
    assert said in folder.only_error()


def test_a_missing_table_points_to_a_file_that_may_be_it(folder):
    (folder.path / SCHOOLS).rename(folder.path / "schools.xls")
    assert 'If "schools.xls" is that table, save it as schools.csv' in folder.only_error()


def test_a_table_in_two_files_is_refused(folder):
    folder.write("schools.xlsx", "")
    assert "schools.csv and schools.xlsx: only one" in folder.only_error()


def test_a_damaged_workbook_is_refused(folder):
    (folder.path / SCHOOLS).rename(folder.path / "schools.xlsx")
    assert "schools.xlsx cannot be opened as a workbook" in folder.only_error()


def test_a_file_over_the_size_limit_is_refused_unread(folder, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 1_000_000)
    folder.append(ATTENDANCE, "\0" * 2_000_000)
    assert folder.error().startswith("attendance.csv is 2 MB, and the limit is 1 MB")


@pytest.mark.parametrize(("limit", "allowed"), [(3, True), (2, False)])
def test_schools_past_the_limit_are_refused(folder, monkeypatch, limit, allowed):
    monkeypatch.setattr(files, "MAX_SCHOOLS", limit)
    if allowed:
        assert len(folder.read().tables.schools) == 3
    else:
        assert folder.error().startswith("schools.csv has over 2 rows")


def test_years_past_the_limit_are_refused(folder):
    folder.append(ATTENDANCE, "\n".join(f"007,{y}-{y + 1},all,9,1," for y in range(1980, 2009)))
    assert "has 31 years, and the limit is 30" in folder.error()
