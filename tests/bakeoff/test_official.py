"""Candidate (b): which official figures are used."""

import pandas as pd
import pytest

from analysis.official import official_gaps
from tests.measures import paper

LATEST = "2024-25"


def band(name, gaps, year=LATEST, students=100):
    return [
        {"school_id": f"{name}{at:02}", "grade_band": name, "year": year}
        | {"gap": gap, "students": students}
        for at, gap in enumerate(gaps)
    ]


def checked(rows):
    """Each school counts 100 students; its official row gives a rate of 40."""
    rows = pd.DataFrame(rows)
    schools = rows.drop_duplicates(["school_id", "year"])
    panel = paper.panel(
        [paper.row(r.school_id, r.year, grade_band=r.grade_band) for r in schools.itertuples()]
    )
    benchmark = rows[["school_id", "year", "students"]].assign(
        pct_chronically_absent=40.0,
        pct_comparison=40.0 - rows["gap"],
        pct_chronically_absent_mark="",
        pct_comparison_mark="",
    )
    return official_gaps(benchmark, panel, paper.YEARS, paper.METHOD)


def test_the_gap_is_from_the_official_tables_own_rate():
    assert checked(band("high", [3]))[["rate", "gap"]].values.tolist() == [[30, 3]]


def test_a_row_must_cover_80_percent_of_the_students():
    found = checked(band("a", [1], students=80) + band("b", [1], students=79))
    assert list(found["school_id"]) == ["a00"]


def test_a_school_with_two_rows_is_left_out():
    assert list(checked(band("a", [1, 2]) + band("a", [3]))["school_id"]) == ["a01"]


@pytest.mark.parametrize(
    ("gaps", "usable"),
    [([5] * 20, True), ([5.1] * 20, False), ([-5.1] * 20, False), ([18] * 19, True)],
)
def test_twenty_schools_more_than_five_points_off_are_unusable(gaps, usable):
    assert set(checked(band("middle", gaps))["usable"]) == {usable}


def test_a_small_band_shares_the_fault_of_a_large_one_in_that_year_and_direction():
    rows = band("large", [18] * 20) + band("same", [9]) + band("other", [-9]) + band("near", [2])
    found = checked(rows + band("same", [9], year="2023-24"))
    unusable = found.loc[~found["usable"], ["grade_band", "year"]].drop_duplicates()
    assert unusable.values.tolist() == [["large", LATEST], ["same", LATEST]]


def test_unusable_gaps_are_neither_flagged_nor_counted_in_the_spread():
    found = checked(band("middle", [30] * 20) + band("high", [1, -1] * 10 + [4]))
    assert found.loc[found["side"] != "", ["school_id", "side"]].values.tolist() == [
        ["high20", "higher"]
    ]


def test_the_fault_planted_in_the_example_city_is_found(example):
    check = example.bakeoff.summary.official
    assert check.loc[~check["usable"], ["year", "grade_band"]].values.tolist() == [
        ["2023-24", "middle"]
    ]


def test_new_yorks_middle_grades_are_caught_and_nothing_else(nyc):
    unusable = nyc.bakeoff.summary.official.query("not usable")
    assert set(unusable["year"]) == {"2023-24"}
    assert set(unusable["grade_band"]) == {"elementary-middle", "middle", "middle-high"}
    assert unusable.set_index("grade_band")["mean_gap"]["middle"] == pytest.approx(18.4, abs=0.1)
