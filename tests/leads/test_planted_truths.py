import numpy as np
import pandas as pd
import pytest

from analysis.breaks import Break
from analysis.leads.ranking import NoLeads
from analysis.leads.study import Kind
from analysis.outcome import BUILT_IN
from analysis.settings import Years
from tests.leads.town import (
    BEFORE,
    FIRST,
    LATEST,
    SCHOOLS,
    YEARS,
    leads_of,
    named,
    ordinary,
    rates,
    shift,
)


@pytest.mark.parametrize("seed", range(3))
def test_chance_alone_makes_no_move_and_no_district(seed):
    found = leads_of(ordinary(seed)).found
    assert found[Kind.MOVE].empty
    assert found[Kind.DISTRICT].empty


@pytest.fixture(scope="module")
def moved():
    rows = ordinary()
    rates(rows, 1, 25, 25, 44)
    rates(rows, 2, 40, 40, 24)
    rates(rows, 3, 25, 25, 55, students=30, enrollment=30)
    rates(rows, 4, 25, 25, 0)
    rates(rows, 5, 25, 60, 25)
    rates(rows, 6, 25, 25, 65)
    rows[6, LATEST].update(students=1000, enrollment=1000)
    rates(rows, 7, 25, 25, 47, students=200, enrollment=200)
    # Every high school rises by 15, but for one that stays where it was.
    for number in range(100, 130):
        for year in YEARS.scored:
            rows[number, year]["grade_band"] = "high"
        shift(rows, number, 15 * (number > 100), LATEST)
    return leads_of(rows)


def test_the_moves_are_those_beyond_chance_and_their_band_with_the_doubted_last(moved):
    assert named(moved.found[Kind.MOVE], "doubted") == [
        ("s001", "higher", False),
        ("s007", "higher", False),
        ("s002", "lower", False),
        ("s006", "higher", True),
        ("s005", "lower", True),
    ]


def test_a_move_that_undoes_the_last_is_told_from_one_of_other_students(moved):
    rows = moved.found[Kind.MOVE].set_index("school_id")
    assert list(rows.index[rows["rebound"]]) == ["s005"]
    assert list(rows.index[rows["resized"]]) == ["s006"]


def test_a_rate_of_zero_is_in_no_count_of_the_years_changes(moved):
    assert moved.change.schools == SCHOOLS - 1


def test_a_school_is_featured_once_and_still_counted_under_other_kinds(moved):
    kinds = (Kind.MOVE, Kind.NEW_READING, Kind.ODDS, Kind.RUN)
    of_schools = [moved.found[kind] for kind in kinds]
    featured = pd.concat(rows.loc[rows["featured"], "school_id"] for rows in of_schools)
    assert featured.is_unique
    assert "s001" in set(moved.found[Kind.NEW_READING]["school_id"]) & set(featured)


def test_a_reading_is_new_only_where_the_schools_own_rate_changed_it():
    rows = ordinary()
    rates(rows, 100, 30, 30, 42)
    rates(rows, 101, 45, 45, 58)
    # Its rate hardly moves, but its poverty is counted far lower, and so its expected rate is.
    rates(rows, 199, 35, 35, 36)
    rows[199, LATEST]["pct_poverty"] = 40
    found = leads_of(rows).found[Kind.NEW_READING]
    assert named(found)[0] == ("s100", "higher")
    assert not {"s101", "s199"} & set(found["school_id"])


def test_nothing_is_measured_across_a_break():
    rows = ordinary()
    for number in (1, 2):
        rates(rows, number, 25, 25, 45)
    everywhere = leads_of(rows, YEARS.with_breaks([Break("absence", LATEST)]))
    assert everywhere.change == NoLeads.NOT_COMPARABLE
    assert everywhere.found[Kind.MOVE] == NoLeads.NOT_COMPARABLE
    assert everywhere.found[Kind.NEW_READING] == NoLeads.NOT_COMPARABLE
    at_one = leads_of(rows, YEARS.with_breaks([Break("absence", LATEST, frozenset({"s001"}))]))
    assert named(at_one.found[Kind.MOVE]) == [("s002", "higher")]


def scores(key, planted):
    random = np.random.default_rng(len(key))
    usual = 60 + random.uniform(-4, 4, SCHOOLS)
    return [
        (f"s{number:03}", year, key, planted.get((number, year), usual[number]), 300)
        for number in range(SCHOOLS)
        for year in YEARS.scored
    ]


def test_a_test_has_moves_only_once_its_years_are_said_to_be_comparable():
    math = scores("math", {(1, LATEST): 100})
    assert leads_of(ordinary(), outcomes=math, key="math").change == NoLeads.NOT_COMPARABLE
    known = {**BUILT_IN, "math": BUILT_IN["math"].model_copy(update={"comparable_since": BEFORE})}
    found = leads_of(ordinary(), outcomes=math, key="math", known=known).found
    assert named(found[Kind.MOVE]) == [("s001", "higher")]
    assert Kind.GROUP not in found


def test_two_tests_are_not_several_outcomes_but_absence_and_a_test_are():
    rows = ordinary()
    shift(rows, 50, -15)
    far = {(50, LATEST): 90, (60, LATEST): 90}
    outcomes = scores("math", far) + scores("ela", far)
    found = leads_of(rows, outcomes=outcomes, key="math").found[Kind.SEVERAL]
    assert named(found, "outcomes")[0] == ("s050", "higher", 3)
    assert [(other.key, other.side) for other in found["others"][0]] == [
        ("absence", "lower"),
        ("ela", "higher"),
    ]
    assert "s060" not in set(found["school_id"])


def test_a_run_is_ranked_on_its_weakest_year_and_the_odds_are_beaten_only_by_the_poorer_half():
    rows = ordinary()
    shift(rows, 20, -14)
    shift(rows, 180, -12)
    shift(rows, 181, -17, BEFORE, LATEST)
    rows[181, FIRST]["rate"] = 34
    shift(rows, 182, -20, LATEST)
    rows[182, BEFORE]["rate"] = 34
    shift(rows, 183, 20)
    rates(rows, 184, 27, 14, 14)
    found = leads_of(rows).found
    runs, odds = found[Kind.RUN], found[Kind.ODDS]
    assert set(runs["school_id"][:3]) == {"s020", "s180", "s183"}
    assert "s184" in set(runs["school_id"])
    assert not {"s181", "s182"} & set(runs["school_id"])
    assert named(odds, "run")[:2] == [("s181", "lower", 2), ("s180", "lower", 3)]
    assert not {"s020", "s182", "s183"} & set(odds["school_id"])


def test_a_district_is_a_lead_when_its_schools_differ_together_and_not_for_one_of_them():
    rows = ordinary()
    for number in range(3, SCHOOLS, 20):
        shift(rows, number, 8)
    for number in range(4, SCHOOLS, 20):
        rates(rows, number, *[(25 + number / 20) + 3] * 3)
    rates(rows, 4, 12, 12, 12, students=6000)
    found = leads_of(rows).found[Kind.DISTRICT]
    assert found[["district", "side", "schools", "on_side"]].to_numpy().tolist() == [
        ["D3", "higher", 10, 10]
    ]
    planted = [rows[number, LATEST]["rate"] for number in range(3, SCHOOLS, 20)]
    assert found["rate"][0] == pytest.approx(np.mean(planted))


def test_a_groups_gap_is_a_lead_only_where_it_is_not_the_whole_schools():
    absent = {"s010": (240, 90), "s020": (360, 62), "s030": (150, 0)}
    groups = [
        (school, *group)
        for school in (f"s{number:03}" for number in range(SCHOOLS))
        for group in zip(
            ("all", "disabilities"), (600, 103), absent.get(school, (180, 31)), strict=True
        )
    ]
    found = leads_of(ordinary(), groups=groups).found[Kind.GROUP]
    assert named(found, "students", "rate") == [("s010", "higher", 100, 87)]


def test_a_bare_folder_says_why_it_lacks_each_kind():
    rows = ordinary(years=[LATEST])
    for row in rows.values():
        row.update(district="", pct_economic_need=row["pct_poverty"], pct_poverty=None)
    assert leads_of(rows, Years(scored=(LATEST,))).found == {
        Kind.MOVE: NoLeads.NO_YEAR_BEFORE,
        Kind.NEW_READING: NoLeads.NO_YEAR_BEFORE,
        Kind.ODDS: NoLeads.NO_POVERTY,
        Kind.RUN: NoLeads.TOO_FEW_YEARS,
        Kind.DISTRICT: NoLeads.NO_DISTRICTS,
        Kind.SEVERAL: NoLeads.NO_OTHER_OUTCOME,
        Kind.GROUP: NoLeads.NO_GROUPS,
    }


def test_a_year_with_only_some_schools_is_partial():
    rows = {key: row for key, row in ordinary().items() if key[1] != LATEST or key[0] < 60}
    leads = leads_of(rows)
    assert (leads.is_partial, leads.compared, leads.compared_before) == (True, 60, SCHOOLS)
