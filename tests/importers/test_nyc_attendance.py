import pytest

from tests.importers.layouts import (
    FIRST,
    SCHOOLS,
    SECOND,
    attendance,
    attendance_row,
    grid,
    renamed,
    snapshot,
    snapshot_row,
)

YEAR = "2024-25"
OPEN_DATA = {
    "DBN": "dbn",
    "# Contributing 10+ Total Days and 1+ Pres Day": "contributing_10_total_days",
    "# Chronically Absent": "chronically_absent",
    "% Chronically Absent": "chronically_absent_1",
}


def counts(row):
    return row["students"], row["chronically_absent"]


def test_attendance_and_demographics_alone_make_a_folder_and_set_its_years(nyc):
    output = nyc.imports()
    dataset = nyc.dataset()
    assert list(dataset.tables.schools["school_id"]) == SCHOOLS
    assert dataset.config.years.scored == ("2022-23", "2023-24", "2024-25")
    assert counts(nyc.row("attendance", school_id=SECOND, year=YEAR)) == ("200", "41")
    assert "scored 2022-23, 2023-24, 2024-25" in output
    assert "No directory gives admission" in output


def test_the_pandemic_years_are_set_aside_and_the_year_before_is_the_baseline(nyc):
    years = [f"20{start}-{start + 1}" for start in range(18, 25)]
    nyc.put("attendance.csv", attendance(years))
    nyc.put("snapshot.csv", snapshot([*years, "2025-26"]))
    nyc.imports()
    chosen = nyc.dataset().config.years
    assert (chosen.baseline, chosen.excluded) == ("2018-19", ("2019-20", "2020-21"))
    assert (chosen.robustness, chosen.scored) == (("2021-22",), tuple(years[-3:]))


def test_grades_are_read_in_the_citys_spellings(nyc):
    grades = {"PK in K-12 Schools": "PK", "0K": "K", 1: "1", 12: "12"}
    rows = [attendance_row(FIRST, YEAR, 30, 3, grade) for grade in grades]
    nyc.put("workbook.xlsx", {"All Students": attendance() + rows})
    nyc.imports()
    read = [row["grade"] for row in nyc.rows("attendance", school_id=FIRST, year=YEAR)]
    assert read == ["all", *grades.values()]


def test_a_file_with_no_row_of_use_is_pointed_out(nyc):
    nyc.put("third.csv", [attendance_row(FIRST, YEAR, 9, 8, grade=3, category="Female")])
    assert "third.csv has the right columns, but no row could be used" in nyc.imports()


def test_the_rows_of_a_group_of_students_are_never_taken_for_the_school(nyc):
    girls = [attendance_row(FIRST, YEAR, 90, 80, category="Female")]
    nyc.put("workbook.xlsx", {"By sex": girls, "Gender": girls})
    nyc.imports()
    assert counts(nyc.row("attendance", school_id=FIRST, year=YEAR)) == ("200", "40")


@pytest.mark.parametrize(
    ("cell", "mark"),
    [("s", "suppressed"), ("*", "suppressed"), ("No Data", "missing"), ("", "missing")],
)
def test_a_hidden_count_is_never_zero(nyc, cell, mark):
    nyc.put("attendance.csv", [attendance_row(FIRST, "2022-23", 200, cell), *attendance()[1:]])
    nyc.imports()
    first = nyc.dataset().tables.attendance.iloc[0]
    assert first.isna()["pct_chronically_absent"]
    assert first["pct_chronically_absent_mark"] == mark


def swapped(row):
    order = [{"Year": "Category", "Category": "Year"}.get(name, name) for name in row]
    return {name: row[name] for name in order}


@pytest.mark.parametrize(
    ("name", "rows", "how"),
    [
        ("swapped.xlsx", {"All Students": [swapped(row) for row in attendance()]}, {}),
        ("renamed.xlsx", {"NOTES": [["Attendance"]], "Sheet 7": attendance()}, {}),
        ("moved.xlsx", {"All Students": [["Title"], [""], *grid(attendance()), ["A note."]]}, {}),
        ("open-data.csv", renamed(attendance(), OPEN_DATA), {}),
        ("semicolons.csv", attendance(), {"delimiter": ";", "encoding": "utf-8-sig"}),
        ("tabs.tsv", attendance(), {"delimiter": "\t", "encoding": "utf-16"}),
        ("twice.csv", attendance() * 2, {}),
        ("backwards.csv", attendance()[::-1], {}),
        ("long-years.csv", attendance(["2022-2023", "SY 2023–24", "2024/25"]), {}),
        ("no-zero.csv", [row | {"DBN": row["DBN"][1:].lower()} for row in attendance()], {}),
    ],
)
def test_another_edition_or_way_of_saving_gives_the_same_folder(nyc, name, rows, how):
    nyc.imports()
    clean = nyc.contents()
    (nyc.files / "attendance.csv").unlink()
    nyc.put(name, rows, **how)
    nyc.folder = nyc.folder.with_name("again")
    nyc.imports()
    assert nyc.contents() == clean


def test_the_later_edition_wins_whatever_its_name_and_the_earlier_keeps_its_own_years(nyc):
    nyc.put("z.csv", [attendance_row(FIRST, year, 100, 1) for year in ("2021-22", "2022-23")])
    output = nyc.imports()
    assert counts(nyc.row("attendance", school_id=FIRST, year="2021-22")) == ("100", "1")
    assert counts(nyc.row("attendance", school_id=FIRST, year="2022-23")) == ("200", "40")
    assert "editions differ on 1 row" in output


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        (attendance_row(FIRST, YEAR, 200, 99), "more than once"),
        (attendance_row(FIRST, "2021"), '"2021" is not a school year'),
        (attendance_row(FIRST, "2021-22", 10, 11), "more than the students"),
        (attendance_row(FIRST, "2021-22", "lots"), '"lots" is not a count'),
        (attendance_row(FIRST, "2021-22", grade="12-Sep"), '"12-Sep" is not a grade'),
    ],
)
def test_a_bad_row_is_named_by_file_and_number(nyc, row, complaint):
    nyc.put("attendance.csv", [*attendance(), row])
    output = nyc.fails()
    assert "attendance.csv, row 38" in output
    assert complaint in output


def test_a_download_that_stopped_in_a_row_is_refused(nyc):
    path = nyc.files / "attendance.csv"
    path.write_bytes(path.read_bytes()[:-40])
    assert "too few or too many cells" in nyc.fails()


def test_a_new_edition_with_a_column_renamed_is_not_passed_over(nyc):
    nyc.put("new.csv", renamed(attendance(["2025-26"]), {"# Chronically Absent": "# Truant"}))
    assert "new.csv looks like attendance, but has no column num_chronically_absent" in nyc.fails()


@pytest.mark.parametrize(
    ("groups", "share"),
    [
        ({"STH": 30, "Not STH": 170}, "15"),
        ({"STH": "s", "Not STH": "s"}, "<3"),
        ({"Not STH": 200}, "0"),
        ({"STH": 196, "Not STH": "s"}, "98"),
    ],
)
def test_temporary_housing_is_the_sth_sheets_share_and_a_hidden_group_is_a_bound(
    nyc, groups, share
):
    rows = [attendance_row(FIRST, YEAR, n, "s", category=group) for group, n in groups.items()]
    rows.append(attendance_row(FIRST, YEAR, 20, 1, grade=3, category="STH"))
    nyc.put("workbook.xlsx", {"All Students": attendance(), "STH": rows})
    nyc.imports()
    assert nyc.row("demographics", school_id=FIRST, year=YEAR)["pct_temp_housing"] == share
    assert nyc.row("demographics", school_id=SECOND, year=YEAR)["pct_temp_housing"] == ""


def test_the_yearly_housing_report_fills_in_only_where_the_sth_sheet_has_nothing(nyc):
    report = [
        {"DBN": dbn, "# Total Students": 300, "# Students in Temporary Housing": count}
        for dbn, count in zip(SCHOOLS, (30, 60, "s"), strict=False)
    ]
    nyc.put("2025_Students_In_Temporary_Housing_20260102.csv", report)
    sth = [attendance_row(FIRST, YEAR, 100, 9, category=group) for group in ("STH", "Not STH")]
    nyc.put("sth.csv", sth)
    nyc.imports()
    shares = [row["pct_temp_housing"] for row in nyc.rows("demographics", year=YEAR)]
    assert shares[:3] == ["50", "20", "<2"]


def test_the_publishers_totals_are_read_for_districts_boroughs_and_the_city(nyc):
    areas = {"d": {"District": 1}, "b": {"Borough": "MANHATTAN"}, "c": {}, "e": {"District": 75}}
    for students, (name, area) in enumerate(areas.items(), start=3000):
        rows = [attendance_row(area, YEAR, students), attendance_row(area, YEAR, grade=4)]
        nyc.put(f"{name}.xlsx", {"All Students": rows})
    nyc.imports()
    totals = {row["area"]: row["students"] for row in nyc.rows("totals")}
    assert totals == {"1": "3000", "Manhattan": "3001", "New York City": "3002"}


def test_a_closed_school_keeps_its_rates_and_takes_its_band_from_its_grade_rows(nyc):
    closed = [attendance_row("02M999", "2022-23", grade=g) for g in ("All Grades", 6, 7, 8)]
    nyc.put("attendance.csv", attendance() + closed)
    assert "attendance alone for 1 school" in nyc.imports()
    assert nyc.row("schools", school_id="02M999")["grade_band"] == "middle"
    assert len(nyc.rows("attendance", school_id="02M999")) == 4


@pytest.mark.parametrize(
    ("year", "name", "joined"),
    [
        ("2021-22", "P.S. 000 Invented", True),
        ("2021-22", "Academy of Something Else", False),
        ("2022-23", "P.S. 000 Invented", False),
    ],
)
def test_a_school_that_moved_district_is_joined_but_a_reused_number_is_not(nyc, year, name, joined):
    old = attendance_row({"DBN": "04M900", "School Name": name}, year, 100, 7)
    nyc.put("attendance.csv", [*attendance(), old])
    assert ("04M900 moved, and is now 01M900" in nyc.imports()) == joined
    owner = nyc.row("attendance", year=year, chronically_absent="7")["school_id"]
    assert owner == (FIRST if joined else "04M900")


def test_programmes_and_rows_without_a_dbn_are_dropped_and_reported(nyc):
    others = [snapshot_row(dbn, YEAR) for dbn in ("79Q999", "Citywide")]
    nyc.put("snapshot.csv", snapshot() + others)
    output = nyc.imports()
    assert len(nyc.rows("schools")) == len(SCHOOLS)
    assert "79Q999" in output
    assert "without a school's DBN (Citywide)" in output


def test_another_file_with_a_huge_cell_is_passed_over(nyc):
    nyc.put("outlines.csv", [{"the_geom": "1 2, " * 50_000, "area": "1"}])
    assert "outlines.csv: not a table" in nyc.imports()
