import pandas as pd
import pytest

from analysis.breaks import Break
from analysis.composition import composition_points, drift, stable, steadiness
from analysis.residual import Fit
from analysis.tables import SHARES
from tests.measures.paper import METHOD, YEARS, panel, row

THREE = ("2020-21", "2023-24", "2024-25")


def school(key="a", **series):
    return [row(key, y, **{k: v[n] for k, v in series.items()}) for n, y in enumerate(THREE)]


def flag(rows):
    return stable(drift(panel(rows), "2020-21", YEARS, METHOD)).to_dict().get("a")


@pytest.mark.parametrize(
    ("series", "is_stable"),
    [
        ({"poverty": (27.3, 32.2, 32.3)}, True),
        ({"poverty": (27.3, 32.3, 32.3)}, False),
        ({"white": (20, 16, 14)}, False),
        ({"black": (20, 10, 30)}, True),
        ({"enrollment": (1000, 1221, 1221)}, True),
        ({"enrollment": (1000, 1222, 1222)}, False),
        ({"enrollment": (1000, 818, 818)}, False),
        ({"temp_housing": (5, 25, 25)}, True),
        ({"economic_need": (None, None, None)}, True),
    ],
)
def test_stable_means_under_five_points_and_a_fifth_in_log_enrollment(series, is_stable):
    assert flag(school(**series)) is is_stable


def test_without_one_of_the_three_years_it_is_unknown():
    assert flag(school()[1:] + school("b")) is None


def test_a_missing_share_leaves_it_unknown_unless_another_moved():
    assert flag(school(poverty=(None, 10, 10)) + school("b")) is None
    assert flag(school(poverty=(None, 10, 10), black=(10, 30, 30)) + school("b")) is False


def test_a_top_code_that_hides_movement_is_marked():
    rows = drift(panel(school(poverty=(94, ">95", 93))), "2020-21", YEARS, METHOD)
    assert rows.loc[rows["end_bounded"], "measure"].tolist() == ["pct_poverty"]


def test_the_part_that_goes_with_composition_is_coefficients_times_change():
    coefficients = pd.Series({"pct_poverty": 0.5, "pct_disabilities": 2, "intercept": 9})
    rows = school(poverty=(50, 58, 62), disabilities=(10, 9, 9))
    fit = Fit(coefficients, 1, 1, pd.DataFrame())
    assert composition_points(panel(rows), fit, YEARS).to_dict() == {"a": 3}


@pytest.mark.parametrize("later", [100, 200])
def test_with_enrollment_alone_it_is_unknown(later):
    no_shares = dict.fromkeys(SHARES, (None, 10, 10))
    assert flag(school(enrollment=(100, later, later), **no_shares)) is None


def test_a_borrowed_year_says_nothing_of_change():
    assert flag(school(demographics=(True, True, False))) is None


@pytest.mark.parametrize(
    ("series", "course", "said"),
    [
        ({"enrollment": (100, 180, 80)}, "uneven", "changed"),
        ({"enrollment": (100, 100, 130)}, "uneven", "on_average"),
        ({"enrollment": (100, 95, 180)}, "up", "changed"),
        ({"pct_poverty": (60, 50, 50)}, "down", "changed"),
        ({"pct_poverty": (94, ">95", ">95")}, "hidden", "where_shown"),
        ({"pct_poverty": (60, 61, 62)}, "steady", "steady"),
    ],
)
def test_what_may_be_said_of_a_measure_and_of_its_school(series, course, said):
    rows = drift(panel(school(**series)), "2020-21", YEARS, METHOD)
    assert rows.set_index("measure")["course"][next(iter(series))] == course
    assert steadiness(rows)["a"] == said


def test_a_share_that_is_counted_anew_has_not_moved_and_has_not_held():
    years = YEARS.with_breaks([Break("pct_poverty", "2023-24")])
    rows = panel(school(poverty=(98, 40, 40)))
    drifts = drift(rows, "2020-21", years, METHOD)
    assert drifts.set_index("measure")["course"]["pct_poverty"] == "break"
    assert stable(drifts).empty
    fit = Fit(pd.Series({"pct_poverty": 0.5, "intercept": 9}), 1, 1, pd.DataFrame())
    assert composition_points(rows, fit, years).empty
