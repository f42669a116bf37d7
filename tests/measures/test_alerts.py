import pandas as pd
import pytest

from analysis.alerts import alerts
from analysis.breaks import Break
from analysis.jumps import jumps
from tests.measures.paper import METHOD, YEARS, panel, row, tables


@pytest.mark.parametrize(
    ("rows", "kinds"),
    [
        ([row("a")], []),
        ([row("a", rate=99)], []),
        ([row("a", rate=99.1)], ["extreme"]),
        ([row("a", rate=0.9)], ["extreme", "far_under"]),
        ([row("a", rate=10)], []),
        ([row("a", rate=9.9)], ["far_under"]),
        ([row("a", students=120)], ["turnover"]),
        ([row("a", students=119)], []),
        ([row("a", students=99)], ["small"]),
        ([row("a", enrollment=200)], []),
        ([row("a", enrollment=201)], ["few_counted"]),
        ([row("a", "2023-24", rate=12.3), row("a", rate=32.3)], ["swing"]),
        ([row("a", "2023-24", rate=12.4), row("a", rate=32.3)], []),
        ([row("a", "2022-23", rate=90), row("a")], []),
        ([row("a", "2020-21", rate=100), row("a", "2021-22")], []),
    ],
)
def test_each_alert_at_its_boundary(rows, kinds):
    expected = pd.DataFrame({"school_id": ["a"], "year": ["2024-25"], "expected": [30.0]})
    jumped = jumps(panel(rows), tables(rows).attendance, YEARS, METHOD)
    assert alerts(panel(rows), jumped, expected, YEARS, METHOD)["kind"].tolist() == kinds


def raised(rows, years=YEARS):
    schools = panel(rows, years=years)
    no_scores = schools[["school_id", "year"]].assign(expected=30.0)
    jumped = jumps(schools, tables(rows).attendance, years, METHOD)
    return alerts(schools, jumped, no_scores, years, METHOD)["kind"].tolist()


@pytest.mark.parametrize(
    ("measure", "before", "after", "jumped"),
    [
        ("poverty", 50.3, 70.3, True),
        ("poverty", 70.3, 50.4, False),
        ("poverty", 70, ">95", True),
        ("poverty", ">50", 90, False),
        ("poverty", 10, "<50", False),
        ("enrollment", 200, 300, True),
        ("enrollment", 300, 200, True),
        ("enrollment", 300, 201, False),
        ("enrollment", 10, 39, False),
    ],
)
def test_a_jump_at_its_boundary(measure, before, after, jumped):
    rows = [row("a", "2023-24", **{measure: before}), row("a", **{measure: after})]
    assert (f"{measure}_jump" in raised(rows)) == jumped


@pytest.mark.parametrize(("after", "kinds"), [("678", ["grades_jump"]), ("6789", []), ("", [])])
def test_losing_two_grades_at_once_is_a_jump(after, kinds):
    before = [row("a", "2023-24", grade=grade) for grade in ("all", *"6789", "10")]
    assert raised(before + [row("a", grade=grade) for grade in ("all", *after)]) == kinds


def test_a_jump_in_an_excluded_year_is_raised():
    assert raised([row("a", "2018-19"), row("a", "2019-20", enrollment=200)]) == ["enrollment_jump"]


def test_an_accepted_break_raises_no_swing_and_no_jump():
    rows = [row("a", "2023-24", poverty=90), row("a", rate=60)]
    assert raised(rows) == ["swing", "poverty_jump"]
    breaks = [Break("absence", "2024-25"), Break("pct_poverty", "2024-25")]
    assert raised(rows, YEARS.with_breaks(breaks)) == []
