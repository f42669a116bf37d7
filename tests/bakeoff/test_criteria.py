"""The statistics of the five criteria."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from analysis.bakeoff.agreement import overlaps
from analysis.bakeoff.orthogonality import between_groups
from analysis.correlation import correlation
from analysis.settings import Method
from tests.bakeoff.test_regression import NEED, RACE, by_hand

METHOD = Method()


def series(values):
    return pd.Series(values, [f"{at:02}" for at in range(len(values))], float)


def test_a_correlation_is_on_the_schools_that_have_both():
    first, second = series([*range(11), np.nan]), series([*range(0, -24, -2), 50]).iloc[1:]
    assert correlation(first, second, METHOD) == pytest.approx(-1)


def test_there_is_no_correlation_on_nine_schools_or_with_a_constant():
    assert np.isnan(correlation(series(range(9)), series(range(9)), METHOD))
    assert np.isnan(correlation(series(range(10)), series([0.1 + 0.2] + [0.3] * 9), METHOD))


def test_a_tenth_of_29_schools_is_two():
    second = series([0, 20, *range(2, 20), 1, *range(21, 29)])
    assert overlaps(series(range(29)), second, METHOD) == {"higher": 1, "lower": 0.5}


def test_ties_for_a_tenth_go_by_id_at_both_ends():
    assert overlaps(series([5] * 10), series(range(10)), METHOD) == {"higher": 0, "lower": 1}


def test_the_lean_on_region_is_the_root_of_adjusted_r_squared():
    random = np.random.default_rng(0)
    rows = pd.DataFrame({"region": random.choice(["a", "b", "c", ""], 90)})
    rows["z"] = random.normal(size=90) + (rows["region"] == "a")
    fit = smf.ols("z ~ region", rows[rows["region"] != ""]).fit()
    assert between_groups(rows["z"], rows["region"], METHOD) == pytest.approx(fit.rsquared_adj**0.5)


def test_one_region_gives_no_lean_and_like_regions_give_zero():
    values = pd.Series([1.0, 2.0] * 10)
    assert np.isnan(between_groups(values, pd.Series(["a"] * 20), METHOD))
    assert between_groups(values, pd.Series(["a"] * 10 + ["b"] * 10), METHOD) == 0


def test_temporary_housing_is_hidden_from_the_model_before_it_is_tested(example):
    blind = [name for name in NEED + RACE if name != "pct_temp_housing"]
    curved = example.results.facts.curved
    leans = [
        np.corrcoef(by_hand(schools, blind, curved)[1], schools["pct_temp_housing"])[0, 1]
        for schools in map(example.results.facts.adjusted.get, example.results.facts.years.scored)
    ]
    contest = example.bakeoff.summary.contest
    assert contest.mean("c", "pct_temp_housing") == pytest.approx(np.mean(leans))


def test_the_lean_is_the_largest_of_the_three_factors_and_not_economic_need(example):
    contest = example.bakeoff.summary.contest
    leans = [contest.mean("raw", name) for name in ("pct_temp_housing", "region", "log_enrollment")]
    assert (
        contest.score("raw", 2) == max(map(abs, leans)) < contest.mean("raw", "pct_economic_need")
    )


def test_the_official_figure_is_compared_in_its_scored_year_alone(example):
    results, contest = example.results, example.bakeoff.summary.contest
    rows = results.facts.official.query("year == '2022-23'").merge(
        results.models[True].scores, on=["school_id", "year"], suffixes=("", "_c")
    )
    counting = (rows["rate"] - rows["official_rate"]).mean()
    high = rows[rows["grade_band"] == "high"]
    assert contest.score("c", 4) == pytest.approx(rows["gap"].corr(rows["gap_c"]))
    assert contest.mean("c", "gap_correlation_high") == pytest.approx(
        high["gap"].corr(high["gap_c"])
    )
    assert contest.mean("c", "expected_correlation") == pytest.approx(
        rows["expected"].corr(rows["comparison"])
    )
    assert contest.mean("c", "expected_difference") == pytest.approx(
        (rows["expected"] - rows["comparison"]).mean() - counting
    )
