"""The contest's figures on real data. docs/reference/method.md quotes some."""

import pytest

from analysis.tallies import Sides


@pytest.fixture(scope="module")
def summary(nyc):
    return nyc.bakeoff.summary


def yearly(summary, candidate, statistic):
    rows = summary.contest.yearly.query("scored and statistic == @statistic")
    return rows.loc[rows["candidate"] == candidate, "value"].round(2).tolist()


def test_stability(summary):
    assert {each: yearly(summary, each, "stability") for each in ("raw", "a", "b", "c", "d")} == {
        "raw": [0.92, 0.93],
        "a": [0.82, 0.85],
        "b": [],
        "c": [0.82, 0.84],
        "d": [0.00, -0.10],
    }


@pytest.mark.parametrize(("pair", "ends"), [("ac", [63, 57]), ("ad", [37, 17]), ("cd", [40, 26])])
def test_overlap_in_the_latest_year(summary, pair, ends):
    names = [f"overlap_{end}_with_{pair[1]}" for end in ("higher", "lower")]
    assert [round(100 * yearly(summary, pair[0], name)[-1]) for name in names] == ends


def test_c_wins_in_new_york_on_the_second_criterion(summary):
    for contest in summary.contests.values():
        assert contest.decision.failures == {"a": (), "c": (), "d": (1,)}
        assert [(r.criterion, r.after) for r in contest.decision.rounds] == [
            (1, ("a", "c")),
            (2, ("c",)),
        ]
    assert [round(summary.contest.score(each, 2), 2) for each in "ac"] == [0.27, 0.21]
    assert [round(summary.contest.score(each, 4), 2) for each in "acd"] == [0.82, 0.84, 0.57]


def test_the_winner_in_chicago_turns_on_race(chicago):
    contests = chicago.bakeoff.summary.contests
    assert (contests[True].decision.winner, contests[False].decision.winner) == ("a", "c")


def test_twenty_peers_against_forty(summary):
    twenty = summary.peer_choices[0]
    assert (twenty.value, round(twenty.mean_shift, 1), twenty.nine_in_ten) == (20, 5.5, 12.5)


def test_the_back_test(summary):
    test = summary.checks[False].back_test
    assert [
        (then.cases, round(then.still_flagged), round(then.same_side))
        for then in (test.one_year, test.two_years)
    ] == [(181, 48, 99), (39, 67, 100)]


def test_the_totals_that_the_memo_prints(summary):
    checks, coherence = summary.checks[True], summary.coherence[-1]
    assert summary.universe["adjusted"].tolist() == [1471, 1476, 1471, 1479]
    assert (checks.persistent, checks.confirmed) == (Sides(26, 51), Sides(9, 22))
    assert (summary.recovery.schools, summary.recovery.back) == (1450, 240)
    assert (summary.composition.stable, summary.composition_from_baseline.stable) == (199, 56)
    assert (coherence.unanimous, round(coherence.unanimous_by_chance)) == (204, 44)
