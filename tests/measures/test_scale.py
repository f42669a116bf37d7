from math import asin, sin, sqrt

import numpy as np
import pandas as pd
import pytest

from analysis.composition import composition_points
from analysis.residual import Fit, covariates, fit_year, needs_curve
from analysis.settings import Method
from tests.measures.paper import METHOD, YEARS, panel, row, schools

PARTS = ["average", "from_need", "from_size", "from_type", "from_race"]


def on_a_line(lowest):
    return schools([row(f"{n:02}", poverty=n, rate=lowest + n) for n in range(20)])


@pytest.mark.parametrize(("lowest", "curved"), [(3, False), (2.9, True), (78, False), (78.1, True)])
def test_a_line_that_expects_under_3_or_over_97_calls_for_the_curve(lowest, curved):
    assert needs_curve([on_a_line(30), on_a_line(lowest)], METHOD) == curved


def test_a_folder_can_pin_either_scale():
    assert not needs_curve([on_a_line(1)], Method(scale="straight"))
    assert needs_curve([on_a_line(30)], Method(scale="curved"))


def test_rates_that_lie_on_the_curve_are_fitted_exactly_and_add_up_in_points():
    rows = [
        row(f"{n:02}", poverty=n, black=n % 3, rate=100 * sin(0.1 + n / 50 + n % 3 / 20) ** 2)
        for n in range(21)
    ]
    fit = fit_year(schools(rows), covariates(True), METHOD, curved=True)
    scores = fit.scores
    assert scores["gap"].abs().max() < 1e-9
    assert scores["average"][0] == pytest.approx(100 * sin(0.35) ** 2)
    assert scores[PARTS].sum(axis=1).tolist() == pytest.approx(scores["expected"].tolist())
    # The first school is 0.2 under the average for need, and 0.05 for race.
    assert scores["from_need"][0] == pytest.approx(4 * scores["from_race"][0])
    # The eleventh is the average school.
    assert scores.loc[10, PARTS[1:]].tolist() == pytest.approx([0] * 4)


def test_the_curve_spares_low_absence_schools_that_a_line_calls_too_high():
    random = np.random.default_rng(1)
    poverty = random.uniform(0, 100, 600)
    rates = 100 / (1 + np.exp(4 - poverty / 25 - random.normal(0, 0.25, 600)))
    city = schools([row(f"{n:03}", poverty=poverty[n], rate=rates[n]) for n in range(600)])
    assert needs_curve([city], METHOD)
    line, curve = (fit_year(city, covariates(False), METHOD, c).scores for c in (False, True))
    wealthy = poverty < 10
    assert (line["expected"][wealthy] == 0).all()
    assert 0 < curve["gap"][wealthy].mean() < line["gap"][wealthy].mean() * 0.75


def test_composition_is_in_points_on_the_curve_too():
    years = ("2020-21", "2023-24", "2024-25")
    rows = [row("a", year, poverty=share) for year, share in zip(years, (0, 8, 12), strict=True)]
    start = asin(sqrt(0.1))
    terms = {"pct_poverty": 0.01, "grade_band=elementary": 0.2, "intercept": start - 0.2}
    fit = Fit(pd.Series(terms | {"grade_band=high": 1}), 1, 1, pd.DataFrame(), curved=True)
    moved = composition_points(panel(rows), fit, YEARS)
    assert moved["a"] == pytest.approx(100 * sin(start + 0.1) ** 2 - 10)


def test_absence_stays_on_the_straight_line_in_both_real_cities(nyc_preview, chicago_preview):
    assert not nyc_preview.shown.facts.curved
    assert not chicago_preview.shown.facts.curved
