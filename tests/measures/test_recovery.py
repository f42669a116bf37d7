import math

import pytest

from analysis.recovery import recovery, recovery_outliers
from tests.measures.paper import METHOD, YEARS, panel, row

ALL_YEARS = ("2018-19", "2020-21", "2021-22", "2022-23", "2023-24", "2024-25")


def history(key, rates, **values):
    return [row(key, year, rate=r, **values) for year, r in zip(ALL_YEARS, rates, strict=True)]


def one(*rates):
    return recovery(panel(history("a", rates)), YEARS, METHOD)


def test_recovery_on_paper():
    school = one(20, 90, 35, 40, 30, 20).loc["a"]
    assert school[["peak", "peak_year", "endpoint"]].tolist() == [40, "2022-23", 25]
    assert school[["gap", "gap_earlier", "gap_later"]].tolist() == [5, 10, 0]
    assert school[["fraction", "fraction_earlier", "fraction_later"]].tolist() == [0.75, 0.5, 1]
    assert school["gap_se"] == pytest.approx((16 + (21 + 16) / 4) ** 0.5)


def test_a_rise_of_exactly_five_points_has_a_fraction_and_less_has_none():
    assert one(27.3, 0, 32.3, 30, 27.3, 27.3)["fraction"]["a"] == 1
    assert math.isnan(one(27.3, 0, 32.2, 30, 27.3, 27.3)["fraction"]["a"])


def test_the_fraction_may_leave_0_to_1():
    assert one(20, 0, 30, 30, 50, 50)["fraction"]["a"] == -2
    assert one(20, 0, 30, 30, 10, 10)["fraction"]["a"] == 2


@pytest.mark.parametrize(
    "rates", [(None, 9, 9, 9, 9, 9), (9, 9, 9, 9, None, 9), (9,) * 5 + ("<5",)]
)
def test_the_baseline_and_both_endpoint_years_are_required(rates):
    assert one(*rates).empty


def listed(earlier, later, others=39, **values):
    rows = history("a", (30, 0, 40, 40, earlier, later), **{"students": 1000} | values)
    for n in range(others):
        rows += history(f"b{n}", (30, 0, 40, 40, 35, 35), students=1000)
    return recovery_outliers(recovery(panel(rows), YEARS, METHOD), METHOD)["side"].to_dict()


def test_an_outlier_is_extreme_in_a_band_of_forty():
    assert listed(20, 20) == {"a": "lower"}
    assert listed(50, 50) == {"a": "higher"}
    assert listed(20, 20, others=38) == {}


def test_an_outlier_holds_with_the_earlier_year_alone():
    assert listed(35, 5) == {}


def test_an_outlier_is_beyond_its_sampling_error():
    assert listed(20, 20, students=30) == {}


def test_a_charter_is_never_listed():
    assert listed(20, 20, others=40, sector="charter") == {}
