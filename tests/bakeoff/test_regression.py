"""The regression against plain linear algebra, and what may get into it."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from analysis.panel import adjusted_schools, build_panel
from analysis.residual import covariates, design_columns, with_prior_rate
from analysis.results import analyse
from schoolpeers.simulate import simulate_city
from tests.bakeoff.cities import read_city, results_of

NEED = ["pct_economic_need", "pct_poverty", "pct_temp_housing"]
NEED += ["pct_english_learners", "pct_disabilities"]
RACE = ["pct_black", "pct_hispanic", "pct_asian"]


def by_hand(schools, columns, curved):
    """A dummy for every level, and the normal equations: another road to the same fit."""
    terms = [np.log(schools["enrollment"]), schools["pct_poverty_mark"] == "above"]
    terms += [schools[name] / 100 for name in columns if schools[name].notna().all()]
    for kind in ("grade_band", "admission"):
        terms += [schools[kind] == level for level in set(schools[kind])]
    x = np.column_stack(terms).astype(float)
    y, w = schools["rate"].to_numpy(), schools["students"].to_numpy()
    inverse = np.linalg.pinv(x.T @ (w[:, None] * x), rcond=1e-12, hermitian=True)
    if curved:
        angle = x @ inverse @ (x.T @ (w * np.arccos(1 - y / 50) / 2))
        expected = 50 * (1 - np.cos(2 * np.clip(angle, 0, np.pi / 2)))
    else:
        expected = np.clip(x @ inverse @ (x.T @ (w * y)), 0, 100)
    gap = y - expected
    return expected, gap / np.sqrt((w * gap**2).sum() / w.sum() + y * (100 - y) / w)


@pytest.mark.parametrize("city", ["example", "nyc", "chicago"])
@pytest.mark.parametrize("race", [False, True])
def test_c_and_d_agree_with_an_independent_calculation(request, city, race):
    results = request.getfixturevalue(city).results
    model, columns = results.models[race], NEED + RACE * race
    curved = results.facts.curved
    rates = results.panel.pivot(index="school_id", columns="year", values="rate")
    for year, schools in results.facts.adjusted.items():
        before = rates.columns[rates.columns.get_loc(year) - 1]
        lagged = schools.join(rates[before].rename("before"), on="school_id").dropna(
            subset="before"
        )
        for scores, (expected, z) in (
            (model.scores, by_hand(schools, columns, curved)),
            (model.lagged, by_hand(lagged, [*columns, "before"], curved)),
        ):
            ours = scores[scores["year"] == year]
            np.testing.assert_allclose(ours["expected"], expected, atol=1e-6)
            np.testing.assert_allclose(ours["z"], z, atol=1e-6)


def test_the_terms_do_not_change_when_this_years_absence_does(example):
    facts, year = example.results.facts, "2023-24"
    attendance = facts.tables.attendance
    since = attendance["year"] >= year
    mirrored = attendance.assign(
        pct_chronically_absent=attendance["pct_chronically_absent"].mask(since, lambda p: 100 - p),
        chronically_absent=attendance["chronically_absent"].mask(since, 1),
    )
    other = build_panel(replace(facts.tables, attendance=mirrored), facts.years, facts.method)

    def terms(panel):
        schools = with_prior_rate(adjusted_schools(panel, year))
        return pd.DataFrame(design_columns(schools, (*covariates(race=True), "prior_rate")))

    assert not other["rate"].equals(facts.panel["rate"])
    pd.testing.assert_frame_equal(terms(other), terms(facts.panel))


def test_outcomes_and_official_figures_never_reach_the_fit(example):
    facts = example.results.facts
    tables = facts.tables
    bare = replace(tables, outcomes=tables.outcomes.iloc[:0], benchmark=tables.benchmark.iloc[:0])
    without = analyse(bare, facts.years, facts.method)
    pd.testing.assert_frame_equal(without.models[True].scores, example.results.models[True].scores)


def test_an_attendance_column_in_the_demographics_file_is_not_fitted(tmp_path):
    city = simulate_city(150)
    leaky = city.tables["demographics"].assign(pct_attendance=lambda t: np.arange(len(t)) % 100)
    leaky = leaky.assign(rate=leaky["pct_attendance"], prior_rate=leaky["pct_attendance"])
    city = replace(city, tables=city.tables | {"demographics": leaky})
    fit = results_of(read_city(city, tmp_path)).models[True].fits["2024-25"]
    assert {term.partition("=")[0] for term in fit.coefficients.index} == {
        *NEED,
        *RACE,
        *("poverty_top_coded", "log_enrollment", "grade_band", "admission", "intercept"),
    }
