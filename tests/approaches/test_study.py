import pickle
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from analysis.approaches.catalogue import APPROACHES, Approach, Family
from analysis.approaches.placement import on_line
from analysis.approaches.study import study_approaches
from analysis.facts import find_facts
from analysis.tables import SHARES

TEN = {*map(str, range(1, 10)), "10a", "10b"}


def leader(study):
    return study.overall.ranking.leaders[0]


def noise(shares, random):
    return random.normal(40, 8, len(shares))


def test_regression_wins_where_the_outcome_is_a_straight_line(make_study, linear):
    assert make_study(linear).overall.ranking.leaders == ["10a"]


def test_each_band_has_its_own_winner(make_study, linear):
    def two_bands(tables):
        tables["schools"].loc[200:, "grade_band"] = "middle"

    def rule(shares, random):
        steps = random.normal(20 + 30 * (shares["pct_economic_need"] // 4.4 % 2), 1)
        return np.where(shares.index < 200, linear(shares, random), steps)

    bands = make_study(rule, schools=400, edit=two_bands).by_band["absence"]
    assert [own.ranking.leaders for own in bands.values()] == [["10a"], ["6"]]


def test_clusters_win_where_schools_are_of_a_few_kinds_with_no_order(make_study):
    random = np.random.default_rng(5)
    kinds = np.repeat(range(16), [20, 60] * 8)
    shares = random.uniform(3, 23, (16, len(SHARES)))[kinds]
    levels = random.uniform(10, 70, 16)[kinds]
    study = make_study(lambda _, r: r.normal(levels, 2), schools=len(kinds), shares=shares)
    assert APPROACHES[leader(study)].family == Family.CLUSTERS
    assert study.overall.clusters_against_peers.winner in ("2", "3", "4")
    assert study.overall.regression_against_peers.winner == "1"
    assert list(study.peers_beaten) == ["high"]


def test_neighbours_win_where_the_outcome_is_a_smooth_curve(make_study):
    shares = np.full((600, len(SHARES)), 5.0)
    shares[:, [2, 3]] = np.random.default_rng(5).uniform(5, 95, (600, 2))

    def bowl(shares, random):
        distance = np.hypot(shares["pct_poverty"] - 50, shares["pct_english_learners"] - 50)
        return random.normal(10 + distance, 2)

    def two_shares(tables):
        tables["demographics"] = tables["demographics"].drop(columns=[*SHARES[:2], *SHARES[4:]])

    study = make_study(bowl, schools=600, shares=shares, edit=two_shares)
    assert leader(study) == "1"
    assert study.overall.clusters_against_peers.winner == "1"


def test_a_lasting_school_effect_is_found_only_by_those_that_know_last_year(make_study):
    effect = np.random.default_rng(5).normal(40, 10, 200)
    study = make_study(lambda _, random: random.normal(effect, 1))
    means = study.by_approach.set_index(["criterion", "approach"])["mean"]
    for code, approach in APPROACHES.items():
        if approach.uses_prior:
            assert means["next_year", code] > 0.7
        else:
            # A school's own past would show here, had it reached its group, peers or line.
            assert means["next_year", code] < 0.02
            assert means["residual_stability", code] > 0.9
    assert study.overall.prior_against_leader.winner == "prior_only"


def test_with_shuffled_outcomes_nothing_is_explained(make_study, linear):
    study = make_study(lambda shares, r: r.permutation(linear(shares, r)), schools=400)
    scores = study.scores.query("criterion == 'explained_loo'")
    assert set(scores["approach"]) == set(APPROACHES)
    assert scores["value"].max() < 0.03


def test_nothing_from_a_later_year_gets_into_a_fit(make_facts, linear):
    def upend_last_year(tables):
        for name, column in [("attendance", "pct_chronically_absent"), ("demographics", SHARES[2])]:
            table = tables[name]
            table[column] = table[column].mask(table["year"] == "2024-25", 99 - table[column])

    before, after = (
        study_approaches(make_facts(linear, edit=edit)).scores for edit in (None, upend_last_year)
    )
    earlier = before["year"] < "2024-25"
    pd.testing.assert_frame_equal(before[earlier], after[earlier], check_exact=True)
    # A fit that had seen the upended year would have followed it.
    next_year = after.query("year == '2024-25' and criterion == 'next_year' and approach == '10a'")
    assert next_year["value"].item() < 0.1


def test_a_citywide_shift_does_not_change_the_score_for_next_year(make_study, linear):
    def raise_last_year(tables):
        tables["attendance"]["pct_chronically_absent"] += 9 * tables["attendance"]["year"].eq(
            "2024-25"
        )

    plain, shifted = (make_study(linear, edit=edit).scores for edit in (None, raise_last_year))
    assert "next_year" in set(plain["criterion"])
    pd.testing.assert_frame_equal(plain, shifted)


def test_row_order_changes_nothing(make_study, linear):
    def shuffle(tables):
        tables.update({name: rows.sample(frac=1, random_state=1) for name, rows in tables.items()})

    plain, shuffled = (make_study(linear, edit=edit) for edit in (None, shuffle))
    pd.testing.assert_frame_equal(plain.scores, shuffled.scores, check_exact=True)
    assert (plain.overall, plain.agreement) == (shuffled.overall, shuffled.agreement)


def test_groups_are_fitted_once_for_a_band_and_year(example_site, monkeypatch):
    fits, k_means = Counter(), APPROACHES["2"]

    def counting(fitted, method):
        fits[fitted.schools["grade_band"].iloc[0]] += 1
        return k_means.fit(fitted, method)

    monkeypatch.setitem(APPROACHES, "2", replace(k_means, fit=counting))
    study = study_approaches(example_site.shown.facts)
    assert len(study.by_outcome) == 4
    assert fits == {"elementary": 3, "middle": 3, "high": 3}


def test_an_eleventh_approach_is_one_function(make_study, linear, monkeypatch):
    def truth(fitted, method):
        return on_line(fitted, ["pct_poverty", "pct_asian"])

    monkeypatch.setitem(APPROACHES, "11", Approach("11", "truth", Family.REGRESSION, False, truth))
    study = make_study(linear)
    assert leader(study) == "11"
    assert study.scores.query("approach == '11'")["criterion"].nunique() == 6
    assert study.agreement.near_decile["11", "10a"] > 90


@pytest.mark.parametrize(("schools", "is_scored"), [(29, False), (30, True)])
def test_a_band_needs_thirty_schools(make_study, schools, is_scored):
    study = make_study(noise, schools=schools)
    assert (study.overall is not None) == is_scored
    assert study.small_bands == ([] if is_scored else ["high"])


def test_an_excluded_year_is_no_ones_prior_year(example_site):
    facts = example_site.shown.facts
    years = facts.years.model_copy(update={"excluded": ("2021-22",), "robustness": ()})
    scores = study_approaches(find_facts(facts.tables, years, facts.method)).scores
    assert set(scores.query("approach == '10b'")["year"]) == {"2023-24", "2024-25"}


def test_a_column_that_a_year_lacks_stops_only_the_placing_that_needs_it(make_study, linear):
    def lose_housing(tables):
        table = tables["demographics"]
        table["pct_temp_housing"] = table["pct_temp_housing"].mask(table["year"] == "2024-25")

    study = make_study(linear, edit=lose_housing)
    last = study.scores.query("year == '2024-25'").groupby("criterion")["approach"].agg(set)
    assert last["explained_loo"] - last["next_year"] == {"9", "10a", "10b"}
    assert study.stand_ins.loc["pct_temp_housing", "years_without"] == ["2024-25"]


def test_filled_and_bounded_values_are_counted(make_study, linear):
    def blot(tables):
        poverty = tables["demographics"]["pct_poverty"].astype(str)
        poverty[:6] = ["", "s", "<5", ">95", ">95", ">95"]
        tables["demographics"]["pct_poverty"] = poverty

    counts = make_study(linear, edit=blot).stand_ins.loc["pct_poverty"]
    assert counts[["values", "filled", "below", "above"]].tolist() == [600, 2, 1, 3]


def test_the_public_study_holds_nothing_for_each_school(make_study, linear):
    small, large = (len(pickle.dumps(make_study(linear, schools=n))) for n in (100, 500))
    assert abs(large - small) < 400


def test_all_ten_run_on_new_york(nyc_preview):
    scores = nyc_preview.shown.studies().approaches.scores
    run = scores.groupby(["outcome", "grade_band", "year", "criterion"])["approach"].agg(set)
    assert all(codes >= TEN for codes in run)
    assert len(run) == 15 * (4 * 3 + 2 * 2)


def test_chicago_runs_on_poverty_and_without_test_results(chicago_preview):
    study = chicago_preview.shown.studies().approaches
    assert set(study.scores["approach"]) >= TEN
    assert list(study.by_outcome) == ["absence", "graduation"]
    assert study.stand_ins.loc["pct_economic_need", "values"] == 0
