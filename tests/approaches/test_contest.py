import numpy as np
import pytest

from analysis.approaches import criteria
from analysis.approaches.catalogue import APPROACHES
from analysis.approaches.cohort import Cohort
from analysis.approaches.contest import Contest, Tie
from analysis.approaches.evaluation import Trial
from analysis.approaches.placement import Expected
from analysis.approaches.samples import Sample
from analysis.settings import Method


def trial(code, year, values, expected):
    cohort = Cohort(None, np.arange(len(values)), None, {}, {}, None)
    sample = Sample("math", "high", year, False, cohort, values, 0)
    scores = {"explained_loo": criteria.explained(sample, expected)}
    return Trial(APPROACHES[code], sample, None, Expected(expected, expected), scores)


def contest(errors, schools=2000, seed=0):
    """`errors` gives each approach's mean squared error by year; the outcome's variance is 1."""
    random = np.random.default_rng(seed)
    values, trials = random.normal(size=schools), []
    for code, years in errors.items():
        noise = random.normal(size=schools)
        noise *= values.std() / np.sqrt((noise**2).mean())
        for year, error in enumerate(years):
            trials.append(trial(code, str(year), values, values + error**0.5 * noise))
    return Contest(trials, Method())


@pytest.mark.parametrize(
    ("second", "schools", "tie", "winner"),
    [
        ([0.5, 0.5], 2000, None, "1"),
        ([0.1, 0.1], 2000, None, "2"),
        ([0.31, 0.32], 2000, Tie.SMALL, None),
        ([0.9, 0.29], 2000, Tie.UNSTEADY, None),
        ([0.35, 0.35], 30, Tie.NOISY, None),
    ],
)
def test_a_win_must_be_large_steady_and_beyond_sampling_error(second, schools, tie, winner):
    duel = contest({"1": [0.3, 0.3], "2": second}, schools).duel("1", "2")
    assert (duel.tie, duel.winner) == (tie, winner)


def test_a_duel_is_on_the_years_that_both_sides_have():
    duel = contest({"1": [0.3, 0.9], "2": [0.5]}).duel("1", "2")
    assert (duel.first_score, duel.second_score) == pytest.approx((0.7, 0.5))


def test_more_years_of_the_same_schools_do_not_shrink_the_error():
    once, thrice = (contest({"1": [0.3] * n, "2": [0.5] * n}).duel("1", "2") for n in (1, 3))
    assert thrice.error == pytest.approx(once.error)


def test_the_standard_error_matches_the_spread_of_the_gap_over_many_cities():
    random, duels = np.random.default_rng(0), []
    for _ in range(400):
        values, first, second = random.normal(size=(3, 300))
        sides = [trial("1", "y", values, values + first / 2), trial("2", "y", values, second / 3)]
        duels.append(Contest(sides, Method()).duel("1", "2"))
    spread = np.std([duel.first_score - duel.second_score for duel in duels])
    assert np.mean([duel.error for duel in duels]) == pytest.approx(spread, rel=0.1)


def test_a_yardstick_is_listed_in_its_place_but_never_leads():
    errors = {"peer_shares": [0.1], "1": [0.5], "2": [0.505], "3": [0.9]}
    ranking = contest(errors).ranking()
    assert list(ranking.scores) == list(errors)
    assert (ranking.leaders, ranking.yardstick_holds) == (["1", "2"], True)


def test_nothing_leads_where_the_best_is_no_better_than_the_average():
    assert contest({"1": [1.1], "2": [2]}).ranking().leaders == []
