"""Each approach against a plain calculation, on the example city's high schools."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import zscore
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from analysis.approaches.cohort import city_cohort, shared_deciles
from analysis.approaches.matching import peers_in
from analysis.tables import NEED_SHARES, PEER_SHARES, SHARES

EARLIER, YEAR = "2023-24", "2024-25"


@pytest.fixture(scope="module")
def facts(example_site):
    return example_site.shown.facts


@pytest.fixture(scope="module")
def score(example_site):
    scores = example_site.shown.studies().approaches.scores
    own = scores.query("outcome == 'absence' and grade_band == 'high' and year == @YEAR")
    return own.set_index(["approach", "criterion"])["value"]


def high_schools(facts, year):
    """With every share, and last year's rate, z-scored over the city."""
    city = facts.adjusted[year].set_index("school_id")
    before = facts.panel[facts.panel["year"] < year]
    prior = before[before["year"] == before["year"].max()].set_index("school_id")["rate"]
    columns = city[list(SHARES)].assign(prior=prior)
    standing = facts.standing[facts.standing["year"] == year].set_index("school_id")
    table = columns.apply(zscore, nan_policy="omit").assign(
        rate=city["rate"],
        rank=city[list(NEED_SHARES)].rank().mean(axis=1),
        decile=standing["decile"],
        peer_mean=standing["peer_mean"],
    )
    return table[city["grade_band"] == "high"]


def left_out(features, rate):
    return pd.Series(
        cross_val_predict(LinearRegression(), features, rate, cv=LeaveOneOut()), rate.index
    )


def test_approach_1_is_the_peer_mean_of_the_school_pages(facts, score):
    schools = high_schools(facts, YEAR)
    expected = r2_score(schools["rate"], schools["peer_mean"])
    assert score["1", "explained_loo"] == score["1", "explained"] == pytest.approx(expected)


@pytest.mark.parametrize("band", ["high", "middle", "middle-high"])
def test_a_year_placed_among_its_own_schools_gets_the_peers_of_the_pages(facts, band):
    city = city_cohort(facts, YEAR)
    cohort = city.take(np.flatnonzero(city.schools["grade_band"] == band))
    assert cohort.peers.nnz > 0
    assert (peers_in(cohort, replace(cohort), facts.method) != cohort.peers).nnz == 0


def test_approach_5_is_the_forty_nearest_with_last_year_weighing_as_seven_shares(facts, score):
    def points(schools):
        return np.c_[schools[list(PEER_SHARES)], 7**0.5 * schools["prior"]]

    def predicted(fitted, schools):
        distance = cdist(points(schools), points(fitted))
        distance[schools.index.to_numpy()[:, None] == fitted.index.to_numpy()] = np.inf
        return fitted["rate"].to_numpy()[distance.argsort(axis=1)[:, :40]].mean(axis=1)

    before, now = (high_schools(facts, year).dropna(subset="prior") for year in (EARLIER, YEAR))
    shift = facts.adjusted[YEAR]["rate"].mean() - facts.adjusted[EARLIER]["rate"].mean()
    assert score["5", "explained_loo"] == pytest.approx(r2_score(now["rate"], predicted(now, now)))
    assert score["5", "next_year"] == pytest.approx(
        r2_score(now["rate"], predicted(before, now) + shift)
    )


def test_schools_tied_at_a_top_code_share_a_stratum():
    need = pd.Series([*range(17), 95, 95, 95])
    assert shared_deciles(need).tolist() == [*np.repeat(range(1, 9), 2), 9, 10, 10, 10]


def test_the_spread_of_approach_7_is_within_the_deciles_of_the_school_pages(facts, score):
    expected = high_schools(facts, YEAR).groupby("decile")["rate"].std().mean()
    assert score["7", "outcome_sd"] == pytest.approx(expected)


def first_component(schools):
    need = schools[list(NEED_SHARES)]
    return need @ np.linalg.eigh(need.cov()).eigenvectors[:, [-1]]


@pytest.mark.parametrize(
    ("code", "features"),
    [
        ("7", lambda s: s[["rank"]]),
        ("8", first_component),
        ("9", lambda s: s[[*SHARES[:2], "pct_english_learners"]] @ np.c_[[0.6, 0.2, 0.2]]),
        ("10a", lambda s: s[list(SHARES)]),
        ("10b", lambda s: s[[*SHARES, "prior"]]),
        ("peer_shares", lambda s: s[list(PEER_SHARES)]),
        ("prior_only", lambda s: s[["prior"]]),
    ],
)
def test_each_line_agrees_with_scikit_learn(facts, score, code, features):
    x, rate = {}, {}
    for year in (EARLIER, YEAR):
        schools = high_schools(facts, year)
        x[year] = features(schools).dropna()
        rate[year] = schools["rate"][x[year].index]
    expected = {year: left_out(x[year], rate[year]) for year in x}
    kept_in = LinearRegression().fit(x[YEAR], rate[YEAR]).score(x[YEAR], rate[YEAR])
    stability = (rate[YEAR] - expected[YEAR]).corr(rate[EARLIER] - expected[EARLIER])

    assert score[code, "explained"] == pytest.approx(kept_in)
    assert score[code, "explained_loo"] == pytest.approx(r2_score(rate[YEAR], expected[YEAR]))
    assert score[code, "residual_stability"] == pytest.approx(stability, abs=1e-6)
