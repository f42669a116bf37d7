from math import comb

import pandas as pd
import pytest

from analysis.review import crowding, race_pattern, review


@pytest.fixture
def eligible():
    """Forty schools, from small to large. Every fourth is a high school."""
    bands = ["high" if number % 4 == 3 else "middle" for number in range(40)]
    schools = {"students": range(100, 500, 10), "grade_band": bands, "admission": "open"}
    return pd.DataFrame(schools, index=[f"s{number}" for number in range(40)])


def test_a_list_of_the_smallest_schools_is_crowded_by_them(eligible):
    groups = crowding(eligible.index[:5], eligible).set_index("group")
    assert list(groups.index) == [170, "high", "middle"]
    small = groups.loc[170]
    assert (small["listed"], small["pct_listed"], small["pct_eligible"]) == (5, 100, 20)
    assert small["chance"] == pytest.approx(comb(8, 5) / comb(40, 5))
    assert list(groups["crowded"]) == [True, False, False]


def test_two_of_a_kind_are_not_yet_a_crowd_but_five_are(eligible):
    high = eligible.index[eligible["grade_band"] == "high"]
    assert not crowding(high[-2:], eligible)["crowded"].any()
    assert list(crowding(high[-5:], eligible).query("crowded")["group"]) == ["high"]


def test_the_pattern_is_the_share_that_most_exceeds_that_of_all_schools():
    shares = {"pct_black": [10, 20, 0, 10], "pct_hispanic": [50, 50, 70, 70]}
    shares |= {"pct_asian": [40, 30, 0, 10], "pct_white": [0, 0, 30, 10]}
    schools = pd.DataFrame(shares, index=list("abcd"), dtype=float)
    changes = pd.DataFrame(
        {"school_id": list("abc"), "side": "lower", "change": ["dropped", "dropped", ""]}
    )
    everyone, dropped = race_pattern(changes, schools).to_dict("records")
    assert (everyone["schools"], everyone["pct_asian"]) == (4, 20)
    assert (dropped["schools"], dropped["pct_asian"], dropped["stands_out"]) == (2, 35, "pct_asian")


def test_in_new_york_race_adds_and_drops_what_the_two_gates_do_not_share(nyc_preview):
    pattern = review(nyc_preview.shown.preview.results, "absence").race_pattern
    counts = pattern.set_index(["side", "change"])["schools"]
    # Through the gate: 26 and 51 with race, 24 and 47 without, 18 and 39 either way.
    assert counts["higher"].to_dict() == {"added": 26 - 18, "dropped": 24 - 18}
    assert counts["lower"].to_dict() == {"added": 51 - 39, "dropped": 47 - 39}


def test_a_trend_stays_under_the_other_model_exactly_when_that_model_lists_it(example_preview):
    shown = example_preview.shown
    without, with_race = (shown.preview.results.verdicts[r].trend["side"] for r in (False, True))
    choices = shown.preview.bakeoff.names.how_sure.query("list == 'trend' and not race")
    stays = choices[choices["choice"] == "with race in the model"].set_index("school_id")["stays"]
    assert stays.to_dict() == {id_: with_race.get(id_) == side for id_, side in without.items()}


def test_a_recovery_outlier_that_stays_on_the_latest_year_is_in_that_years_tail(nyc_preview):
    shown = nyc_preview.shown
    recovery = shown.facts.recovery.query("adjusted_sector")
    rank = recovery.groupby("grade_band")["gap_later"].rank(pct=True)
    choices = shown.preview.bakeoff.names.how_sure.query("list == 'recovery' and not race")
    stays = choices[choices["choice"].str.contains("latest year")].set_index("school_id")["stays"]
    from_the_end = (0.5 - (rank[stays.index] - 0.5).abs()).groupby(stays)
    assert from_the_end.max()[True] < 0.07
    assert from_the_end.median()[False] > 0.05


def test_a_shift_with_no_resized_cohort_stays_without_them(nyc_preview):
    shown = nyc_preview.shown
    choices = shown.preview.bakeoff.names.how_sure.query("list == 'coherence' and not race")
    stays = choices.set_index("school_id")["stays"]
    scores = shown.facts.latest_coherence.loc[stays.index]
    assert stays[scores["churned"] == 0].all()
    too_few_left = scores["transitions"] - scores["churned"] < 4
    assert too_few_left.any()
    assert not stays[too_few_left].any()
