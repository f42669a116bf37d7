"""Any outcome, on paper: who is compared, with whom, and what is left raw."""

from dataclasses import replace

import pandas as pd
import pytest

from analysis.areas import sum_areas
from analysis.outcome import BUILT_IN, Outcome
from analysis.outcome_results import readings_table
from analysis.results import analyse
from analysis.settings import Years
from tests.measures.paper import METHOD, row, tables

THREE = ("2022-23", "2023-24", "2024-25")
LATEST = THREE[-1]
IDS = [f"{n:02}" for n in range(30)]


@pytest.fixture(scope="module")
def city(example_preview):
    """Analyses paper rows. The tables that they lack are the example's, emptied."""
    real = example_preview.shown.dataset.tables
    empty = {name: getattr(real, name).iloc[:0] for name in ("benchmark", "totals", "groups")}

    def results(outcomes=(), more=(), years=(LATEST,), records=BUILT_IN):
        rows = [row(key, y, poverty=int(key), rate=20 + int(key) % 7) for key in IDS for y in years]
        paper = tables([*rows, *more], outcomes)
        schools = paper.schools.assign(latitude=float("nan"), longitude=float("nan"))
        paper = replace(paper, schools=schools, **empty)
        return analyse(paper, Years(scored=years), METHOD, records)

    return results


def figures(measure="math", ids=IDS, years=(LATEST,), students=80):
    return [(key, y, measure, 40 + int(key) % 5, students) for key in ids for y in years]


def of(table, school_id):
    return table[table["school_id"] == school_id].iloc[-1]


def test_a_folder_with_absence_alone_has_one_outcome(city):
    assert list(city([("00", LATEST, "math", None, None)]).outcomes(False)) == ["absence"]


def test_zero_is_real_and_a_bound_or_a_small_count_is_not_compared(city):
    odd = [("00", 0, 80), ("01", "<5", 80), ("02", 50, 29), ("03", 50, 30), ("x", 50, 80)]
    rows = [(key, LATEST, "math", *rest) for key, *rest in odd] + figures(ids=IDS[4:])
    math = city(rows, [row("x", rate=0)]).outcome("math", False)
    reasons = [of(math.history, key)["no_reading"] for key, *_ in odd]
    assert reasons == ["", "no_rate", "too_small", "", "not_adjusted"]
    assert of(math.history, "01")[["rate_given", "rate_mark"]].tolist() == [5, "below"]
    assert len(math.readings) == 28
    peers = math.peers_of("00", LATEST)
    assert [peer.school_id for peer in peers] == IDS[3:]
    assert of(math.standing, "00")["peer_mean"] == pytest.approx(sum(p.rate for p in peers) / 27)


def test_a_missing_count_is_enrollment_or_for_graduation_a_quarter_of_it(city):
    results = city(figures(students=None) + figures("graduation", students=None))
    math, graduation = (of(results.outcome(k, False).history, "00") for k in ("math", "graduation"))
    assert math[["students", "students_filled", "no_reading"]].tolist() == [100, True, ""]
    assert graduation[["students", "no_reading"]].tolist() == [25, "too_small"]


@pytest.mark.parametrize(("schools", "raw_only"), [(24, ""), (23, "too_few_have_it")])
def test_under_80_percent_of_its_bands_schools_leaves_it_raw_and_unsummed(city, schools, raw_only):
    others = [row(f"h{n}", grade_band="high", rate=30 + n * n % 7) for n in range(9)]
    results = city(figures(ids=IDS[:schools]), others)
    math = results.outcome("math", False)
    assert (math.raw_only, of(math.history, "00")["no_reading"]) == (raw_only, raw_only)
    summed = sum_areas(results.facts, "City", math).rates
    assert math.readings.empty == math.standing.empty == summed.empty == bool(raw_only)


def test_an_outcome_with_no_scored_year_is_raw_and_has_no_list(city):
    results = city(figures("college", years=("2018-19",)))
    college = results.outcome("college", False)
    assert (college.raw_only, college.scored, len(college.history)) == ("year_not_scored", (), 30)
    assert results.status("college", False).empty
    assert set(readings_table(results.outcomes(False).values())["outcome"]) == {"absence"}


@pytest.mark.parametrize(("years", "listed"), [(THREE, ["00"]), (THREE[1:], [])])
def test_a_list_needs_three_years_of_the_outcome(city, years, listed):
    rows = figures(ids=IDS[1:], years=years) + [("00", y, "math", 90, 80) for y in years]
    status = city(rows, years=THREE).status("math", False)
    assert status.index.tolist() == listed
    assert set(status["side"]) <= {"higher"}


def test_test_levels_are_compared_only_from_the_year_that_the_folder_names(city):
    rows = [("00", y, "math", pct, 80) for y, pct in zip(THREE, (10, 40, 70), strict=True)]
    since = BUILT_IN | {"math": BUILT_IN["math"].model_copy(update={"comparable_since": THREE[1]})}
    for records, changes, swings in ((BUILT_IN, [], []), (since, [30], [LATEST])):
        math = city(rows, years=THREE, records=records).outcome("math", False)
        assert math.changes["change"].dropna().tolist() == changes
        assert math.alerts.query("kind == 'swing'")["year"].tolist() == swings


def test_an_alert_is_raised_on_the_test_that_under_80_percent_as_many_took(city):
    rows = figures("ela", IDS[:3], students=100)
    rows += [(key, LATEST, "math", 0, n) for key, n in zip(IDS, (79, 80, None), strict=False)]
    results = city(rows)
    math, ela = (results.outcome(key, False).alerts for key in ("math", "ela"))
    raised = math[math["kind"] != "small"]
    assert raised[["school_id", "kind", "value"]].values.tolist() == [["00", "few_tested", 100]]
    assert ela.empty


def test_a_newsrooms_own_outcome_is_read_as_a_built_in_one_is(city):
    own = Outcome(key="science", name="Science", noun="science", phrase="passed")
    results = city(figures() + figures("science"), records=BUILT_IN | {"science": own})
    science, math = (results.outcome(key, False).readings for key in ("science", "math"))
    pd.testing.assert_frame_equal(science, math)


def test_an_outcome_that_is_the_same_everywhere_gives_no_direction(city):
    results = city([(key, y, "graduation", 100, 80) for key in IDS for y in THREE], years=THREE)
    assert set(results.outcome("graduation", False).readings["reading"]) == {"no_clear_difference"}
    assert results.status("graduation", False).empty


@pytest.mark.parametrize(("charters", "peers"), [(30, 29), (29, 0)])
def test_a_band_of_30_charters_has_peers_among_its_own_and_no_reading(city, charters, peers):
    more = [row(f"c{n:02}", sector="charter", rate=10 + n) for n in range(charters)]
    more += [row("cx", sector="charter", students=20), row("cy", sector="charter", rate=0)]
    absence = city(more=more).outcome("absence", False)
    assert {peer.school_id for peer in absence.peers_of("c00", LATEST)} == {
        f"c{n + 1:02}" for n in range(peers)
    }
    own = absence.standing.query("own_sector")
    assert own["peer_percentile"].head(1).tolist() == [100] * bool(peers)
    assert of(absence.history, "c00")["no_reading"] == "sector"
    assert set(absence.readings["school_id"]) == set(IDS)


def test_temporary_housing_can_make_a_match_loose_and_is_named(city):
    standing = city(more=[row("x", poverty=15, temp_housing=44)]).facts.standing
    columns = ["loose", "widest_share", "widest_own", "widest_peers"]
    assert of(standing, "x")[columns].tolist() == [True, "pct_temp_housing", 44, 10]
    assert of(standing, "00")[["loose", "widest_share"]].tolist() == [False, "pct_poverty"]


@pytest.mark.parametrize(
    ("black", "widest"), [("<50", ""), ("<5", "pct_black"), (">5", ""), (None, "")]
)
def test_a_bound_shows_a_difference_on_one_side_only(city, black, widest):
    standing = city(more=[row("x", poverty=14.5, black=black)]).facts.standing
    assert of(standing, "x")["widest_share"] == widest


def test_a_result_of_under_ten_tested_students_is_suppressed(city):
    few = [*figures(ids=["00"], students=9), *figures(ids=["01"], students=10)]
    history = city([*few, *figures(ids=IDS[2:])]).outcome("math", False).history
    assert history["rate_mark"].tolist()[:2] == ["suppressed", ""]
    assert history[["rate", "rate_given"]][:2].fillna(-1).to_numpy().tolist() == [
        [-1, -1],
        [41, 41],
    ]


def test_an_area_of_under_ten_students_has_no_summed_rate(city):
    more = [row("x", district="Nine", students=9), row("y", district="Ten", students=10)]
    results = city(more=more)
    rates = sum_areas(results.facts, "Paper", results.outcome("absence", False)).rates.set_index(
        "name"
    )["rate"]
    assert pd.isna(rates["Nine"])
    assert rates["Ten"] == 30
