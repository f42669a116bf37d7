import pandas as pd
import pytest

from schoolpeers.folder.read import read_folder
from schoolpeers.importers.numbers import share_under
from tests.importers.layouts import CHICAGO_SCHOOL, renamed, report_card_row

ID = "15-016-2990-25-9001"
RATE = "pct_chronically_absent"
ELSEWHERE = {"District": "Prairie CUSD 1", "County": "Adams"}


def imports(desk, *options):
    return desk.imports(*options, city="illinois")


def test_a_report_card_gives_every_table_and_absence_is_not_truancy(desk):
    others = [report_card_row("150162990250000", "", Type="District"), {"Type": "Statewide"}]
    others.append(report_card_row("010010010260001", **ELSEWHERE))
    sheets = {"Revision History": [["1", "First"]], "General": [report_card_row(), *others]}
    desk.put("24-RC-Pub-Data-Set.xlsx", sheets)
    assert "1 row for schools outside Chicago" in imports(desk)
    assert read_folder(desk.folder).config.name == "Chicago"
    assert list(desk.row("attendance").values()) == [
        ID,
        "2023-24",
        "all",
        "35.5",
        "report-card",
    ]
    assert desk.row("demographics")["pct_english_learners"] == "12.5"
    outcomes = {row["measure"]: row["pct"] for row in desk.rows("outcomes")}
    assert outcomes == {"attendance": "88.5", "college": "60", "dropout": "2.5", "graduation": "81"}


def test_a_file_with_truancy_alone_is_refused(desk):
    row = report_card_row()
    del row["Chronic Absenteeism"]
    desk.put("2024.csv", [row])
    assert "no row or column gives chronic absence" in desk.fails(city="illinois")


def test_the_editions_of_2018_2019_and_2025_join_on_one_id(desk):
    row = report_card_row()
    in_2018 = {name: f"{name[2:]} %" for name in row if name.startswith("% Student")}
    in_2018["# Student Enrollment"] = "Student Enrollment - Total"
    desk.put("Report-Card-Public-Data-Set.xlsx", {"General": renamed([row], in_2018)})
    desk.put("2019-Report-Card.xlsx", {"General": [report_card_row(int(CHICAGO_SCHOOL))]})
    latest = report_card_row(ID, "New Name Hs", District="Chicago Public Schools District 299")
    desk.put("2025-Report-Card.xlsx", {"General": renamed([latest], {"Type": "Level"})})
    imports(desk)
    assert desk.row("schools")["name"] == "New Name HS"
    years = [row["year"] for row in desk.rows("demographics", school_id=ID, pct_poverty="80")]
    assert years == ["2017-18", "2018-19", "2024-25"]


@pytest.mark.parametrize("name", ["report-card.csv", "2023-saved-2025.csv"])
def test_a_file_whose_year_is_in_doubt_is_refused(desk, name):
    desk.put(name, [report_card_row()])
    assert "does not give one school year" in desk.fails(city="illinois")


def test_a_star_or_a_blank_is_a_bound_but_an_empty_column_is_not_reported(desk):
    hidden = {"% Student Enrollment - White": "*", "% Student Enrollment - Asian": ""}
    unreported = {"% Student Enrollment - Homeless": ""}
    rows = [
        report_card_row(**hidden, **unreported, **{"Chronic Absenteeism": "*"}),
        report_card_row("150162990259002", **unreported),
    ]
    desk.put("2024.csv", rows)
    imports(desk)
    row = desk.row("demographics", school_id=ID)
    assert (row["pct_white"], row["pct_asian"], row["pct_temp_housing"]) == ("<2", "<2", "")
    assert desk.row("attendance", school_id=ID)[RATE] == "s"


@pytest.mark.parametrize(
    ("multiracial", "black_before", "written"), [(4, 20, "s"), (4, 40, "s"), (39, 20, "<2")]
)
def test_a_bound_that_its_row_or_last_year_disproves_is_suppressed(
    desk, multiracial, black_before, written
):
    black = "% Student Enrollment - Black or African American"
    hidden = {black: "*", "% Student Enrollment - Two or More Races": multiracial}
    desk.put("2024.csv", [report_card_row(**{black: black_before})])
    desk.put("2025.csv", [report_card_row(**hidden), report_card_row("150162990259002")])
    imports(desk)
    row = desk.row("demographics", school_id=ID, year="2024-25")
    assert (row["pct_black"], row["pct_white"]) == (written, "10")


def test_a_school_with_no_shares_at_all_is_not_taken_for_one_with_no_poverty(desk):
    blank = {name: "" for name in report_card_row() if name.startswith("% Student")}
    desk.put("2024.csv", [report_card_row(**blank), report_card_row("150162990259002")])
    imports(desk)
    assert desk.row("demographics", school_id=ID)["pct_poverty"] == ""


def test_a_school_of_an_unknown_level_is_not_silently_dropped(desk):
    desk.put("2024.csv", [report_card_row(), report_card_row("150162990259002", Type="Schl")])
    assert 'row 3, column "Type": "Schl"' in desk.fails(city="illinois")


def test_a_bound_is_true_and_tight_at_every_size_of_school():
    sizes = pd.Series(range(11, 6000))
    bounds = share_under(10, sizes)
    assert (bounds > 900 / sizes).all()
    assert (bounds <= 1000 / sizes + 0.1).all()


def test_a_charter_is_known_by_its_id_whatever_its_type_says(desk):
    grades = {"Grades Served": "7 8 9 10 11 12"}
    desk.put("2024.csv", [report_card_row(**grades), report_card_row("15016299025901C", **grades)])
    imports(desk)
    kinds = [(row["sector"], row["grade_band"]) for row in desk.rows("schools")]
    assert kinds == [("district", "high"), ("charter", "middle-high")]


@pytest.mark.parametrize("ruined", ["1.50E+14", "1,5E+14", "150000000000000", "150163000000000"])
def test_ruined_ids_are_restored_by_name_or_kept_apart_and_reported(desk, ruined):
    desk.put("2023.csv", [report_card_row(ruined), report_card_row(ruined, "Closed School")])
    desk.put("2024.csv", [report_card_row()])
    output = imports(desk)
    read = [(row["school_id"], row["year"]) for row in desk.rows("attendance")]
    assert read == [(ID, "2022-23"), (ID, "2023-24"), ("name-closed-school", "2022-23")]
    assert "rounded the ids of 1 school (Closed School)" in output


def test_a_file_with_neither_ids_nor_names_is_refused(desk):
    rows = [report_card_row("1.50E+14", "", **{"Chronic Absenteeism": rate}) for rate in (20, 30)]
    desk.put("2024.csv", rows)
    assert "No school can be told from the others" in desk.fails(city="illinois")


def test_a_name_gives_one_id_however_its_accents_are_stored(desk):
    desk.put("2023.csv", [report_card_row("1.50E+14", "Pe\u00f1a School")])
    desk.put("2024.csv", [report_card_row(name="Pen\u0303a School")])
    imports(desk)
    assert [row["school_id"] for row in desk.rows("attendance")] == [ID, ID]


def test_a_ruined_id_is_not_restored_from_a_name_that_two_schools_have(desk):
    desk.put("2023.csv", [report_card_row("1.50E+14")])
    desk.put("2024.csv", [report_card_row(), report_card_row("150162990259002")])
    imports(desk)
    assert desk.row("attendance", year="2022-23")["school_id"] == "name-invented-high-school"


def test_long_names_make_ids_that_are_short_enough_and_still_differ(desk):
    desk.put("2024.csv", [report_card_row("1.50E+14", "Long " * 15 + end) for end in "AB"])
    imports(desk)
    assert [len(row["school_id"]) for row in desk.rows("schools")] == [64, 64]


def test_namesakes_with_ruined_ids_are_dropped_and_reported(desk):
    twins = [report_card_row("1.50E+14", "Twin", **{"Chronic Absenteeism": n}) for n in (20, 30)]
    desk.put("2024.csv", [report_card_row(), *twins])
    assert "2 schools that share a name" in imports(desk)
    assert desk.row("schools")["school_id"] == ID


@pytest.fixture
def state(desk):
    rows = [
        report_card_row(),
        report_card_row(10010010260001, **ELSEWHERE),
        report_card_row("020020020260001", District="Prairie CUSD 12"),
    ]
    desk.put("2024.xlsx", {"General": rows})
    return desk


@pytest.mark.parametrize("asked", ["prairie cusd 1", "01-001-0010-26", "010010010"])
def test_another_district_is_chosen_by_name_or_code_and_remembered(state, asked):
    imports(state, "--district", asked)
    imports(state)
    assert state.row("schools")["school_id"] == "01-001-0010-26-0001"
    assert read_folder(state.folder).config.name == "Prairie CUSD 1"
    assert "holds another district" in state.fails("--district", "Chicago", city="illinois")


def test_the_whole_state_has_districts_and_counties(state):
    imports(state, "--district", "all")
    assert len(state.rows("schools")) == 3
    assert state.row("schools", district="Prairie CUSD 1")["region"] == "Adams"


@pytest.mark.parametrize(
    ("asked", "complaint"),
    [
        ("prairie", "Prairie CUSD 1 (010010010); Prairie CUSD 12"),
        ("Prarie CUSD 12", "Did you mean"),
    ],
)
def test_an_unclear_district_is_refused_with_the_choices(state, asked, complaint):
    assert complaint in state.fails("--district", asked, city="illinois")


@pytest.mark.parametrize("day", ["2025-10-30", "10.30.2025", "2011-12-05"])
def test_the_day_of_a_download_is_not_taken_for_the_year(desk, day):
    desk.put(f"23-RC-Pub-Data-Set {day}.csv", [report_card_row()])
    imports(desk)
    assert desk.row("attendance")["year"] == "2022-23"


def test_a_name_that_gives_two_years_is_refused(desk):
    desk.put("24-RC-Pub-Data-Set_2025.csv", [report_card_row()])
    assert "does not give one school year" in desk.fails(city="illinois")


def test_groups_have_sizes_from_their_shares_and_the_district_has_its_own_totals(desk):
    total = report_card_row("150162990250000", "", Type="District", **{"Chronic Absenteeism": 40})
    hidden = {"% Student Enrollment - White": "*", "Chronic Absenteeism - White": "*"}
    desk.put("2024.csv", [report_card_row(), report_card_row("150162990259002", **hidden), total])
    imports(desk)
    read = [(row["group"], row["students"], row[RATE]) for row in desk.rows("groups")]
    assert read[:2] + read[3:] == [
        ("all", "500", "35.5"),
        ("white", "50", "11.1"),
        ("white", "<10", "s"),
    ]
    assert desk.row("totals", area="Chicago")[RATE] == "40"
    assert desk.row("group_totals", area="Chicago", group="white")[RATE] == "11.1"


def test_a_number_in_an_id_that_is_made_from_a_name_gets_no_zeros(desk):
    desk.put("2024.csv", [report_card_row(), report_card_row("1.50E+14", "7 Oaks")])
    imports(desk)
    assert [row["school_id"] for row in desk.rows("schools")] == [ID, "name-7-oaks"]
