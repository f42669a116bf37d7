"""The rules that choose a winner, on scores made up for each case."""

import numpy as np
import pandas as pd
import pytest

from analysis.bakeoff.candidates import RANKED, Candidate
from analysis.bakeoff.contest import judge
from analysis.bakeoff.recommendation import PLAINLY, recommendation, residual_failures
from analysis.bakeoff.statistic import IN_WORDS, Criterion, Statistic
from analysis.settings import Method

NONE = (np.nan,) * 3


def contest(stability=(0.8, 0.8, 0), lean=(0.1, 0.1, 0.1), official=NONE, overlaps=()):
    """Each argument has the scores of (a), (c) and (d)."""
    named = {(1, "stability"): stability, (2, "region"): lean, (4, "gap_correlation"): official}
    rows = [
        Statistic(candidate, criterion, name, "2024-25", value, True)
        for (criterion, name), values in named.items()
        for candidate, value in zip(RANKED, values, strict=True)
    ]
    for pair, share in overlaps:
        for own, other in (pair, pair[::-1]):
            rows.append(Statistic(own, 3, f"overlap_higher_with_{other}", "2024-25", share, True))
    rows.append(Statistic(Candidate.OFFICIAL, 1, "stability", "2024-25", 0.99, True))
    rows.append(Statistic(Candidate.LAGGED, 1, "stability", "2022-23", 0.99, False))
    return judge(pd.DataFrame(rows).dropna(), tuple(Candidate), Method())


@pytest.mark.parametrize(
    ("scores", "winner"),
    [
        ({}, "a"),
        ({"stability": (0.8, 0.82, 0)}, "a"),
        ({"stability": (0.8, 0.821, 0)}, "c"),
        ({"stability": (0.8, 0.9, 0), "lean": (0, 0.29, 0)}, "c"),
        ({"stability": (0.8, 0.9, 0), "lean": (0, -0.3, 0)}, "a"),
        ({"stability": (0.499, 0.5, 0)}, "c"),
        ({"lean": (-0.2, 0.1, 0)}, "c"),
        ({"official": (0.7, 0.8, 1)}, "c"),
        ({"stability": (0.8, 0.8, 0.9)}, "d"),
        ({"stability": (0.8, 0.8, np.nan), "lean": (0.2, 0.1, 0)}, "c"),
        ({"stability": NONE, "lean": (0.2, 0.1, 0.2)}, "c"),
        ({"stability": NONE, "lean": (0.2, 0.1, 0)}, "c"),
        ({"stability": NONE, "lean": (0.4, 0.4, 0)}, None),
        ({"stability": (0.4, 0.9, 0), "lean": (0, 0.5, 0)}, None),
    ],
)
def test_the_better_on_the_earliest_criterion_wins(scores, winner):
    assert contest(**scores).decision.winner == winner


def test_overlap_counts_only_when_all_three_pass():
    overlaps = [("ac", 0.5), ("ad", 0.3), ("cd", 0.6), ("ab", 1)]
    all_pass = contest(stability=(0.8, 0.8, 0.8), overlaps=overlaps)
    assert all_pass.scores[3].to_dict() == pytest.approx({"a": 0.4, "c": 0.55, "d": 0.45})
    assert all_pass.decision.winner == "c"
    assert not contest(overlaps=overlaps).is_scored(3)


def test_a_failure_under_either_choice_about_race_is_reported():
    unstable = contest(stability=(0.8, 0.4, 0))
    both = contest(stability=(0.8, 0.4, 0), lean=(0, 0.4, 0))
    assert residual_failures({True: contest(), False: contest()}) == ()
    stability, lean = residual_failures({True: unstable, False: both})
    assert stability == IN_WORDS[Criterion.STABILITY]
    assert lean.startswith(IN_WORDS[Criterion.ORTHOGONALITY]) and "without race" in lean


def test_the_recommendation_names_its_own_winner_and_no_other():
    for scores, winner in (({}, Candidate.PEERS), ({"lean": (0.2, 0, 0)}, Candidate.RESIDUAL)):
        words = recommendation(contest(**scores), has_trend=False)
        assert [each for each in RANKED if PLAINLY[each] in words] == [winner]


def test_a_winner_whose_stability_is_unknown_is_tentative():
    assert "tentative" in recommendation(contest(stability=NONE), has_trend=False)
    assert "tentative" not in recommendation(contest(), has_trend=True)
