"""The back-test, the sensitivity panel and the flip-diffs."""

import pickle
from dataclasses import replace

import pandas as pd
import pytest

from analysis.bakeoff.backtest import back_test
from analysis.bakeoff.baseline import baseline_check
from analysis.bakeoff.candidates import candidates
from analysis.bakeoff.fixed_peers import percentile_change
from analysis.bakeoff.how_sure import how_sure_of_status
from analysis.bakeoff.measure_totals import coherence_totals
from analysis.bakeoff.peer_choices import other_peers
from analysis.bakeoff.stability import stability
from analysis.bakeoff.variants import Choice
from analysis.breaks import Break
from analysis.peers import find_peers
from analysis.results import analyse
from analysis.tallies import CoherenceTotals, NextYear, PeerChoice
from tests.measures.paper import YEARS


def histories(**gaps):
    """From the robustness year on. A gap of 20 is flagged, and one of 30 is outside the range."""

    def side(gap, limit):
        return "higher" if gap >= limit else "lower" if gap <= -limit else ""

    rows = [
        (school_id, year, gap, side(gap, 20), side(gap, 30))
        for school_id, history in gaps.items()
        for year, gap in zip(YEARS.fitted, history, strict=True)
        if gap is not None
    ]
    return pd.DataFrame(rows, columns=["school_id", "year", "gap", "side", "range_side"])


def test_the_back_test_on_paper():
    scores = histories(
        lasts=(30, 30, 30, 30),
        fades=(0, -20, -20, -5),
        turns=(0, 20, -20, 1),
        closes=(0, 20, None, None),
        early=(30, 0, 0, 0),
    )
    found = back_test(scores, YEARS)
    assert vars(found.one_year) == pytest.approx(vars(NextYear(6, 50, 400 / 6, 140 / 6, 64 / 6)))
    assert found.two_years == NextYear(2, 50, 100, 25, 17.5)
    assert found.confirmed == NextYear(1, 100, 100, 30, 30)


def test_the_back_test_follows_no_school_across_a_break():
    scores = histories(recounted=(0, 20, 20, 60), other=(0, 20, 20, 20))
    years = YEARS.with_breaks([Break("absence", "2024-25", frozenset({"recounted"}))])
    assert back_test(scores, years).one_year == NextYear(3, 100, 100, 20, 20)
    assert back_test(scores, years, "math").one_year == NextYear(4, 100, 100, 20, 30)


def test_stability_has_no_pair_of_years_across_a_break(example_preview):
    facts, model = example_preview.shown.facts, example_preview.shown.model
    field = candidates(facts, model)
    broken = replace(facts, years=facts.years.with_breaks([Break("absence", facts.years.latest)]))
    before, after = (
        {each.year for each in stability(field, own) if pd.notna(each.value)}
        for own in (facts, broken)
    )
    assert before - after == {facts.years.latest}


def test_there_is_no_back_test_without_a_flag_and_a_next_year():
    assert back_test(histories(a=(0, 0, 0, 30)), YEARS).one_year is None
    assert back_test(histories(a=(0, 0, 0, 0)), YEARS).one_year is None


@pytest.mark.parametrize(
    "change", [*({"peers": count} for count in (10, 20, 30, 80)), {"topic_weight": 0}]
)
@pytest.mark.parametrize("widen_to", [5, 20])
def test_other_choices_of_peers_are_what_a_fresh_search_finds(example, change, widen_to):
    facts, year = example.results.facts, "2024-25"
    usual = facts.method.model_copy(update={"widen_peers_to": widen_to})
    facts = replace(facts, method=usual, peers={year: find_peers(facts.adjusted[year], usual)})
    method = usual.model_copy(update=change)
    pd.testing.assert_frame_equal(
        other_peers(facts, year, method).sort_values("row", kind="stable", ignore_index=True),
        find_peers(facts.adjusted[year], method),
    )


@pytest.mark.parametrize(
    ("mean", "nine_in_ten", "verdict"),
    [
        (5, 9.9, ("under", False)),
        (9.9, 10, ("under", True)),
        (10, 20, ("in", False)),
        (15, 20, ("in", False)),
        (15.1, 20, ("above", False)),
    ],
)
def test_a_shift_is_set_against_the_claimed_ten_to_fifteen_points(mean, nine_in_ten, verdict):
    choice = PeerChoice("peers", 20, mean, nine_in_ten, 0, 0)
    assert (choice.against_claim, choice.some_reach_claim) == verdict


def test_a_school_is_followed_among_the_peers_that_it_had_in_the_robustness_year(example):
    facts = example.results.facts
    ids, links = facts.adjusted["2021-22"]["school_id"], facts.peers["2021-22"]
    school = ids[7]
    peers = ids[links.loc[links["row"] == 7, "peer_row"]]
    rates = facts.standing.pivot(index="school_id", columns="year", values="rate")
    first, last = (
        100 * (rates.loc[peers, year].dropna() < rates.at[school, year]).mean()
        for year in ("2022-23", "2024-25")
    )
    assert first != last
    assert percentile_change(facts, "2021-22")[school] == pytest.approx(last - first)


def test_the_baseline_borrows_the_nearest_demographics_when_it_has_none(example):
    facts = example.results.facts
    later = facts.tables.demographics.query("year >= '2020-21'")
    results = analyse(replace(facts.tables, demographics=later), facts.years, facts.method)
    own, borrowed = example.bakeoff.summary.checks[False].baseline, baseline_check(results, False)
    assert (own.covariate_year, borrowed.covariate_year) == ("2018-19", "2020-21")
    assert borrowed.correlation == pytest.approx(own.correlation, abs=0.1)


def test_how_sure_agrees_with_a_whole_analysis_that_lacks_economic_need(example):
    facts = example.results.facts
    blank = facts.tables.demographics.assign(pct_economic_need=float("nan"))
    other = analyse(replace(facts.tables, demographics=blank), facts.years, facts.method)
    sure = example.bakeoff.names.how_sure.query("list == 'status'")
    for race, verdicts in example.results.verdicts.items():
        rows = sure[(sure["race"] == race) & (sure["choice"] == Choice.POVERTY_ALONE)]
        assert list(rows["school_id"]) == list(verdicts.status.index)
        assert list(rows["stays"]) == list(
            rows["school_id"].isin(other.verdicts[race].status.index)
        )


def test_a_choice_that_the_folder_does_not_offer_is_not_counted(chicago):
    choices = set(chicago.bakeoff.names.how_sure.query("list == 'status'")["choice"])
    assert choices == {Choice.WITH_RACE, Choice.WITHOUT_RACE, Choice.ROBUSTNESS}


def test_coin_flips_give_high_coherence_as_often_as_counting_says(example):
    """Of 4 flips, 2 of 16 runs are high; of 7, the 16 of 128 with at most one against."""
    rows = pd.DataFrame({"year": "2024-25", "transitions": [4, 7], "agreeing": [4, 4]})
    facts = replace(example.results.facts, coherence=rows.assign(high=[True, False]))
    assert coherence_totals(facts) == [CoherenceTotals("2024-25", 2, 1, 9 / 64, 1, 1 / 4)]


def test_a_flip_diff_holds_the_schools_that_only_one_candidate_flags(example):
    *_, diff = (d for d in example.bakeoff.names.flips[True] if (d.first, d.second) == ("a", "c"))
    rows = example.results.facts.standing.merge(
        example.results.models[True].scores, on=["school_id", "year"]
    ).query("year == '2024-25' and peer_percentile.notna()")
    only_c = rows.query("side != '' and side != peer_side")["school_id"]
    only_a = rows.query("peer_side != '' and side != peer_side")["school_id"]
    assert sorted(diff.only("second").index) == list(only_c)
    assert sorted(diff.only("first").index) == list(only_a) != []
    assert diff.both == len(rows.query("side != '' and side == peer_side"))


def test_the_public_summary_holds_no_school(example):
    held, schools = pickle.dumps(example.bakeoff.summary), example.results.facts.tables.schools
    assert [
        text for text in (*schools["school_id"], *schools["name"]) if text.encode() in held
    ] == []
    assert b"2024-25" in held


def test_nearby_schools_are_a_choice_only_where_they_help(nyc, chicago):
    assert Choice.NEARBY not in set(chicago.bakeoff.names.how_sure["choice"])
    math = nyc.results.outcome("math", False)
    net = (math.readings["expected"] + math.readings["nearby_gap"].fillna(0)).clip(0, 100)
    rows = math.readings.assign(gap=math.readings["rate"] - net)
    weighted = rows.assign(square=rows["gap"] ** 2 * rows["students"]).groupby("year")
    variance = weighted["square"].transform("sum") / weighted["students"].transform("sum")
    z = rows["gap"] / (variance + rows["se"] ** 2) ** 0.5
    flags = {"higher": z >= 2, "lower": z <= -2}
    listed = nyc.results.status("math", False)["side"]
    stays = [flags[side][rows["school_id"] == key].sum() >= 2 for key, side in listed.items()]
    sure = how_sure_of_status(nyc.results, "math", False)
    assert sure.loc[sure["choice"] == Choice.NEARBY, "stays"].tolist() == stays
    assert 0 < sum(stays) < len(stays)
