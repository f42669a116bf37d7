"""Whether the usual range means the same for every kind of school."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

from analysis.coverage import coverage, held_out
from analysis.model import fit_years, stack_scores, with_usual_range
from analysis.panel import adjusted_schools, build_panel
from analysis.residual import covariates, needs_curve
from analysis.settings import Method
from schoolpeers.simulate import simulate_city
from tests.bakeoff.cities import read_city

METHOD = Method()
CITIES = [(size, seed) for size in (150, 300, 1000) for seed in (1, 2, 3)] + [(3000, 1)]


def misses(table):
    return table.loc[~table["met"], ["kind", "group"]].values.tolist()


def scores_on_paper(schools, outside):
    """One band, with `outside` of its schools beyond the range."""
    return pd.DataFrame({"school_id": range(schools), "grade_band": "high", "side": ""}).assign(
        students=range(schools),
        expected=30.0,
        range_side=["higher"] * outside + [""] * (schools - outside),
    )


@pytest.mark.parametrize(
    ("schools", "outside", "met"),
    [(1000, 80, True), (1000, 81, False), (1000, 19, False), (100, 9, True), (100, 10, False)],
)
def test_a_group_may_be_off_by_three_points_or_two_standard_errors(schools, outside, met):
    table = coverage(scores_on_paper(schools, outside), METHOD)
    assert table.set_index("kind").loc["grade_band", "met"] == met


def test_the_twentieths_with_the_lowest_and_highest_expected_rates_are_tested_alone():
    scores = scores_on_paper(400, 10).assign(expected=np.linspace(1, 60, 400))
    ends = coverage(scores, METHOD).query("kind == 'expected_end'")
    assert ends[["group", "schools", "range_holds", "met"]].values.tolist() == [
        ["higher", 20, 100, True],
        ["lower", 20, 50, False],
    ]


def test_a_year_that_is_held_out_has_no_say_in_its_own_range(example):
    scores = example.results.models[False].scores.query("year >= '2022-23'")
    wild = (scores["year"] == "2024-25").to_numpy()
    scores = scores.assign(rate=np.where(wild, 99.0, scores["rate"]))
    assert set(held_out(scores, METHOD)["range_side"][wild]) == {"higher"}


@pytest.mark.parametrize(("city", "race"), [("nyc", False), ("nyc", True), ("chicago", False)])
def test_it_holds_in_every_group_of_a_real_city(request, city, race):
    assert misses(request.getfixturevalue(city).bakeoff.summary.checks[race].coverage) == []


def test_with_race_it_narrowly_misses_in_one_group_of_chicagos(chicago):
    missed = chicago.bakeoff.summary.checks[True].coverage.query("not met").round(1)
    assert missed[["kind", "group", "schools", "range_holds", "allowed"]].values.tolist() == [
        ["students", "3", 22, 84.9, 9.3]
    ]


@pytest.mark.parametrize("race", [False, True])
def test_it_holds_in_new_york_on_years_that_it_was_not_fitted_to(nyc, race):
    checks = nyc.bakeoff.summary.checks[race]
    assert misses(checks.coverage_held_out) == misses(checks.coverage_by_year["2024-25"]) == []


def test_the_misses_on_single_unseen_years_are_those_that_the_docs_report(nyc, chicago):
    def missed(city, race):
        by_year = city.bakeoff.summary.checks[race].coverage_by_year
        return [len(misses(table)) for table in by_year.values()]

    assert (missed(nyc, False), missed(nyc, True)) == ([3, 1, 0], [0, 0, 0])
    assert (missed(chicago, False), missed(chicago, True)) == ([0, 0, 1], [0, 1, 2])


def test_it_is_more_even_than_z_in_new_york(nyc):
    held = nyc.bakeoff.summary.checks[True].coverage.round(1)
    assert (held["range_holds"].min(), held["range_holds"].max()) == (93.5, 97.3)
    assert (round(held["z_holds"].min()), round(held["z_holds"].max())) == (84, 100)


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    """Each city's scores with and without race. Planted anomalies are not usual schools, and
    all are large, so they are left out: with them the largest fifths rightly hold fewer."""
    found = []
    for size, seed in CITIES:
        city = simulate_city(size, seed)
        dataset = read_city(city, tmp_path_factory.mktemp("city"))
        planted = {school_id for ids in vars(city.truths).values() for school_id in ids}
        years, panel = (
            dataset.config.years,
            build_panel(dataset.tables, dataset.config.years, METHOD),
        )
        panel = panel[~panel["school_id"].isin(planted)]
        schools = {year: adjusted_schools(panel, year) for year in years.scored}
        curved = needs_curve(schools.values(), METHOD)
        for race in (False, True):
            scores = stack_scores(fit_years(schools, covariates(race), METHOD, curved))
            found.append(with_usual_range(scores, years, METHOD))
    return found


def test_simulated_cities_miss_no_more_than_chance_allows(simulated):
    """A true 95% range is two standard errors out in about one group in twenty."""
    unseen = [held_out(scores, METHOD) for scores in simulated]
    trials = {
        "fitted": simulated,
        "held out": unseen,
        "the third year": [scores[scores["year"] == "2024-25"] for scores in unseen],
    }
    for name, cities in trials.items():
        groups = pd.concat([coverage(scores, METHOD) for scores in cities])
        assert (~groups["met"]).sum() <= binom.ppf(0.9, len(groups), 1 / 20), name


def test_a_large_simulated_city_has_no_miss_at_all(simulated):
    for scores in simulated[-2:]:
        third_year = held_out(scores, METHOD).query("year == '2024-25'")
        assert misses(coverage(scores, METHOD)) == misses(coverage(third_year, METHOD)) == []
        assert coverage(scores, METHOD)["z_holds"].min() < 92
