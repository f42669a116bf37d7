"""Which year leads, and which changes may be stated, on paper."""

import pytest

from analysis.outcome import BUILT_IN
from analysis.rate_series import Level, SeriesRules, Unlike, ends, leading
from tests.measures.paper import METHOD, YEARS

RULES = SeriesRules(YEARS, METHOD, BUILT_IN["absence"])
RATES = {"2018-19": 20.0, "2020-21": 9.0, "2023-24": 31.0, "2024-25": 30.0}


def series(rates=RATES, rules=RULES, official=True, breaks=(), **level):
    levels = {y: r if isinstance(r, Level) else Level(r, **level) for y, r in rates.items()}
    return rules.series(official, levels, breaks)


def points(own):
    return {since: change.why_not or change.points for since, change in own.changes.items()}


def test_a_rate_is_set_against_the_year_before_and_the_baseline():
    assert points(series()) == {"2023-24": -1, "2018-19": 10}


def test_neither_an_excluded_year_nor_one_still_to_be_scored_leads():
    assert series({"2018-19": 20, "2020-21": 9, "2025-26": 5}).year == "2018-19"
    assert series({"2020-21": 9, "2021-22": 40}).changes == {}


def test_no_change_is_stated_and_no_line_drawn_across_a_break():
    assert points(series(breaks={"2022-23"})) == {"2023-24": -1, "2018-19": Unlike.BREAK}
    assert series(breaks={"2024-25"}).parted == {"2024-25"}


def test_a_test_is_compared_only_since_the_year_that_the_folder_names():
    math = BUILT_IN["math"]
    same_test = math.model_copy(update={"comparable_since": "2022-23"})
    assert set(points(series(rules=SeriesRules(YEARS, METHOD, math))).values()) == {Unlike.BREAK}
    assert points(series(rules=SeriesRules(YEARS, METHOD, same_test)))["2023-24"] == -1


@pytest.mark.parametrize(
    ("before", "why_not"),
    [
        (Level(0, students=500), Unlike.EXTREME_RATE),
        (Level(5, students=500, mark="below"), Unlike.BOUND),
        (Level(25, students=750), Unlike.OTHER_SIZE),
        (Level(25, students=740), None),
    ],
)
def test_two_years_that_are_not_alike_have_no_change(before, why_not):
    own = series({"2023-24": before, "2024-25": Level(30, students=500)})
    assert own.changes["2023-24"].why_not == why_not


def test_rounding_makes_no_change_out_of_nothing():
    whole = series({"2018-19": 28, "2023-24": 31, "2024-25": 30}, decimals=0).changes
    assert (whole["2023-24"].is_clear, whole["2018-19"].is_clear) == (False, True)
    assert not series({"2023-24": 30.04, "2024-25": 30.06}).changes["2023-24"].is_clear


def test_a_rate_of_under_ten_students_is_left_out():
    own = series({"2023-24": Level(30, students=10), "2024-25": Level(33.3, students=9)})
    assert list(own.levels) == ["2023-24"]


def test_the_publisher_leads_unless_the_sum_has_a_later_year():
    official, summed = series(), series(official=False)
    assert leading(official, summed) is official
    assert leading(series({"2023-24": 31}), summed) is summed


def test_a_range_takes_two_values():
    assert ends([3, float("nan"), 1, 2], float) == (1, 3)
    assert ends([3, float("nan")], float) is None
