"""The copyable sentences, in cases that real data rarely offers."""

from types import SimpleNamespace

import pytest

from schoolpeers.pages.school.answer import answer
from tests.measures.paper import METHOD


def answer_for(rate, expected=33, low=19, high=49.1, percentile=50):
    side = "higher" if rate > high else "lower" if rate < low else ""
    now = SimpleNamespace(year="2024-25", rate=rate, source="")
    score = SimpleNamespace(
        rate=rate, expected=expected, range_low=low, range_high=high, range_side=side
    )
    school = SimpleNamespace(
        now=now,
        change=lambda since, year: None,
        scores={now.year: score},
        standing={now.year: SimpleNamespace(peer_percentile=percentile, loose=False)},
        alerts=[],
    )
    return answer(school, METHOD)


@pytest.mark.parametrize(("rate", "digits"), [(41, 0), (49, 0), (49.4, 1), (49.13, 2), (99.7, 1)])
def test_decimals_appear_only_where_whole_numbers_would_mislead(rate, digits):
    assert answer_for(rate).digits == digits


@pytest.mark.parametrize(
    ("rate", "percentile", "disagrees"),
    [
        (55, 60, True),
        (55, 40, False),
        (41, 60, False),
        (41, 90, True),
        (25, 5, True),
        (33, 0, False),
    ],
)
def test_the_model_and_the_peers_clearly_disagree(rate, percentile, disagrees):
    assert answer_for(rate, percentile=percentile).disagrees == disagrees
