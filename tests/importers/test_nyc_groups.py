"""Student groups, from the attendance workbooks and the Quality Reports."""

import pytest

from schoolpeers.importers.nyc import scan
from tests.importers.layouts import (
    CHARTER,
    FIRST,
    attendance,
    attendance_row,
    quality_row,
    quality_workbook,
    snapshot,
    snapshot_row,
)

YEAR = "2023-24"
COUNTS = ("students", "chronically_absent")
RATE = ("students", "pct_chronically_absent")


def sheet(who, **groups):
    return [
        attendance_row(who, YEAR, *counts, category=name.replace("_", " "))
        for name, counts in groups.items()
    ]


def read(nyc, columns, table="groups", **where):
    rows = nyc.rows(table, **where)
    return {(row["source"], row["group"]): tuple(row[name] for name in columns) for row in rows}


def group_row(dbn, group, attending, students, report="EMS"):
    title = f"Percentage of Students with 90%+ Attendance - {group}"
    row = quality_row(dbn, 2023, attending, students=students, metric="any_name")
    return row | {"Metric Display Name": title, "Report Type": report}


def test_each_sheet_gives_its_groups_beside_the_total_that_it_divides(nyc):
    by_grade = attendance_row(FIRST, YEAR, 20, 1, grade=3, category="Black")
    sheets = {
        "All Students": attendance(),
        "SWD": sheet(FIRST, SWD=(30, 12), Not_SWD=(150, 21)),
        "Ethnicity": [*sheet(FIRST, Black=(120, 30), Other=("s", "s"), Martian=(9, 1)), by_grade],
        "STH": sheet(FIRST, STH=(50, 25), Not_STH=(150, 15)),
    }
    nyc.put("workbook.xlsx", sheets)
    assert "not known (Martian)" in nyc.imports()
    assert read(nyc, COUNTS) == {
        ("attendance", "all"): ("200", "40"),
        ("attendance", "black"): ("120", "30"),
        ("attendance", "other_race"): ("s", "s"),
        ("attendance", "temp_housing"): ("50", "25"),
        ("attendance", "not_temp_housing"): ("150", "15"),
        ("attendance-k12", "all"): ("180", "33"),
        ("attendance-k12", "disabilities"): ("30", "12"),
        ("attendance-k12", "not_disabilities"): ("150", "21"),
    }
    assert len(nyc.dataset().tables.groups) == 8


@pytest.mark.parametrize(
    ("groups", "total"),
    [
        ({"SWD": ("s", "s"), "Not_SWD": (150, 21)}, ("s", "s")),
        ({"SWD": (30, "s"), "Not_SWD": (150, 21)}, ("180", "s")),
        (
            {"SWD": ("s", "s"), "Not_SWD": ("s", "s"), "ELL": (9, 3), "Not_ELL": (91, 7)},
            ("100", "10"),
        ),
        ({"Not_ELL": (150, 21)}, ("150", "21")),
        ({"ELL": (150, 21)}, None),
    ],
)
def test_a_hidden_group_is_never_added_to_a_total_as_nobody(nyc, groups, total):
    nyc.put("groups.csv", sheet(FIRST, **groups))
    nyc.imports()
    assert read(nyc, COUNTS).get(("attendance-k12", "all")) == total


@pytest.mark.parametrize(("who", "area"), [({"District": 1}, "1"), ({}, "New York City")])
def test_an_areas_groups_are_the_publishers_own_totals(nyc, who, area):
    sheets = {
        "All Students": sheet(who, All_Students=(9000, 3000)),
        "Poverty": sheet(who, Poverty=(6000, 2500), Not_Poverty=(3000, 500)),
    }
    nyc.put("areas.xlsx", sheets)
    nyc.imports()
    assert nyc.row("totals", area=area)["students"] == "9000"
    assert read(nyc, COUNTS, "group_totals", area=area) == {
        ("attendance", "all"): ("9000", "3000"),
        ("attendance", "poverty"): ("6000", "2500"),
        ("attendance", "not_poverty"): ("3000", "500"),
    }


def test_two_reports_groups_are_turned_round_and_pooled_unless_one_is_hidden(nyc, monkeypatch):
    monkeypatch.setattr(scan, "SIEVE_OVER_BYTES", 0)
    rows = [
        *(quality_row(FIRST, 2023, 0.9, metric=f"other_{n}") for n in range(40)),
        quality_row(CHARTER, 2023, 0.9, students=300),
        quality_row(CHARTER, 2023, 0.5, students=100, metric="chronic_absent_hs_all"),
        group_row(CHARTER, "Hispanic or Latinx", 0.8, 90),
        group_row(CHARTER, "Hispanic or Latinx", 0.4, 30, "HS"),
        group_row(CHARTER, "White", 1, 40),
        group_row(CHARTER, "White", "", 4, "HS"),
        group_row(CHARTER, "Asian", "", 3),
    ]
    nyc.put("quality.csv", rows)
    nyc.imports()
    assert read(nyc, RATE) == {
        ("quality", "all"): ("400", "20"),
        ("quality", "hispanic"): ("120", "30"),
        ("quality", "white"): ("44", "s"),
        ("quality", "asian"): ("3", "s"),
    }


def test_the_quality_reports_fill_in_only_for_a_sheet_that_the_school_lacks(nyc):
    nyc.put("races.csv", sheet(FIRST, Black=(120, 30)))
    groups = [group_row(FIRST, name, 0.75, 80) for name in ("Black", "Multiracial", "Female")]
    nyc.put("quality.csv", [quality_row(FIRST, 2023, 0.8), *groups])
    nyc.imports()
    assert set(read(nyc, RATE)) == {
        *(("attendance", "all"), ("attendance", "black")),
        *(("quality", "all"), ("quality", "female")),
    }


@pytest.mark.parametrize("spelling", [">90%", "90%+"])
def test_a_workbooks_columns_of_groups_are_read_and_a_group_of_nobody_is_left_out(nyc, spelling):
    row = {"DBN": FIRST, "School Type": "K-8"}
    cells = {
        "Black": (80, 0.75),
        "White": (4, "N<15"),
        "Asian": ("", "N<15"),
        "Male": (90, "> 95%"),
    }
    for group, pair in cells.items():
        metric = f"Percentage of Students with {spelling} Attendance - {group}"
        row |= {f"N Count - {metric}": pair[0], f"Metric Value - {metric}": pair[1]}
    sheets = quality_workbook((FIRST, "K-8", 190, 0.8, 0.6)) | {"Additional Info": [row]}
    nyc.put("202324-ems-sqr-results.xlsx", sheets)
    nyc.imports()
    assert read(nyc, RATE, year=YEAR) == {
        ("quality", "all"): ("190", "20"),
        ("quality", "black"): ("80", "25"),
        ("quality", "white"): ("4", "s"),
        ("quality", "male"): ("90", "<5"),
    }


def test_a_high_school_report_alone_is_not_taken_for_all_of_a_larger_school(nyc):
    nyc.put("snapshot.csv", [*snapshot(), snapshot_row(CHARTER, YEAR, grades=range(6, 13))])
    high = quality_row(CHARTER, 2023, 0.5, metric="chronic_absent_hs_all")
    nyc.put("quality.csv", [high, group_row(CHARTER, "Black", 0.4, 30, "HS")])
    assert "Add the other workbook" in nyc.imports()
    assert not nyc.rows("attendance", school_id=CHARTER)
    assert not (nyc.folder / "groups.csv").exists()
