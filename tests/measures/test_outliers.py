import pandas as pd
import pytest

from analysis.outliers import outliers, robustness_flips
from tests.measures.paper import METHOD, YEARS

SIDES = {"+": "higher", "-": "lower", ".": ""}


def scores(flags, outside="...."):
    """One school over the robustness year and the three scored years."""
    return pd.DataFrame(
        {"school_id": "a", "year": year, "side": SIDES[flag], "range_side": SIDES[beyond]}
        for year, flag, beyond in zip(YEARS.fitted, flags, outside, strict=True)
    )


@pytest.mark.parametrize(
    ("flags", "sides"),
    [(".+.+", ["higher"]), (".--+", ["lower"]), (".+-.", []), ("+..+", []), ("....", [])],
)
def test_the_gate_takes_two_scored_years_on_one_side(flags, sides):
    assert outliers(scores(flags), YEARS, METHOD)["side"].tolist() == sides


@pytest.mark.parametrize(
    ("outside", "confirmed"), [("..++", True), ("++..", False), (".+-.", False), (".--.", False)]
)
def test_confirming_takes_two_scored_years_outside_the_range_on_that_side(outside, confirmed):
    assert outliers(scores(".++.", outside), YEARS, METHOD)["confirmed"].tolist() == [confirmed]


@pytest.mark.parametrize(("flags", "latest"), [(".+++", True), (".++.", False), (".++-", False)])
def test_a_school_not_flagged_in_the_latest_year_is_marked(flags, latest):
    assert outliers(scores(flags), YEARS, METHOD)["flagged_latest"].tolist() == [latest]


def test_two_scored_years_give_no_gate():
    two = YEARS.model_copy(update={"scored": YEARS.scored[1:]})
    assert outliers(scores("++++"), two, METHOD).empty


def test_the_robustness_year_can_flip_a_school():
    assert robustness_flips(scores("+..+"), YEARS, METHOD).loc["a"].tolist() == ["", "higher"]
    assert robustness_flips(scores("++.+"), YEARS, METHOD).empty
