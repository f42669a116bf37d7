import pytest

from analysis.residual import covariates, fit_year
from tests.measures.paper import METHOD, row, schools


def fit(rows, race=False):
    return fit_year(schools(rows), covariates(race), METHOD, curved=False)


def test_z_on_paper():
    # Nothing varies, so the fit is the weighted mean: (4×100×20 + 400×40) / 800 = 30, and s² = 100.
    rows = [row("a", rate=40, students=400), *(row(key, rate=20) for key in "bcde")]
    scores = fit(rows).scores
    assert scores["expected"].tolist() == pytest.approx([30] * 5)
    assert scores["z"][0] == pytest.approx(10 / (100 + 40 * 60 / 400) ** 0.5)
    assert scores["z"][1] == pytest.approx(-10 / (100 + 20 * 80 / 100) ** 0.5)


def test_a_z_of_exactly_two_is_flagged():
    # Mean 20; s² = (100×30² + 900×(10/3)²) / 1000 = 100; se² = 25; z = 30 / √125.
    rows = [row("a", rate=50), *(row(f"b{n}", rate=50 / 3) for n in range(9))]
    exactly = METHOD.model_copy(update={"z_flag": round(30 / 125**0.5, 9)})
    sides = fit_year(schools(rows), covariates(False), exactly, curved=False).scores["side"]
    assert sides.tolist() == ["higher"] + [""] * 9


def test_five_schools_a_coefficient_are_needed():
    rows = [row(str(n), poverty=n, rate=20 + n % 3) for n in range(10)]
    assert list(fit(rows).coefficients.index) == ["pct_poverty", "intercept"]
    assert fit(rows[:9]) is None


def test_race_enters_only_when_asked_and_white_never_does():
    rows = [row(f"{n:02}", black=n, white=n * n % 7, rate=20 + n) for n in range(20)]
    assert list(fit(rows).coefficients.index) == ["intercept"]
    assert fit(rows, race=True).coefficients.to_dict() == pytest.approx(
        {"pct_black": 1, "intercept": 20}
    )


def test_the_expected_rate_is_kept_within_0_to_100():
    rows = [row(str(n), poverty=10 * n, rate=1 if n < 8 else 90) for n in range(10)]
    first = fit(rows).scores.iloc[0]
    assert first["fitted"] < 0
    assert (first["expected"], first["gap"]) == (0, 1)


def test_the_parts_add_up_to_the_fit(example_preview):
    scores = example_preview.shown.preview.results.models[True].scores
    parts = scores[["average", "from_need", "from_size", "from_type", "from_race"]]
    assert parts.sum(axis=1).tolist() == pytest.approx(scores["fitted"].tolist())
