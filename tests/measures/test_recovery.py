import math

import pytest

from analysis.breaks import Break
from analysis.recovery import recovery, recovery_outliers, why_no_recovery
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


@pytest.mark.parametrize(
    ("rates", "broken", "reason"),
    [
        ((20, 0, 30, 30, 0, 0), "", "extreme_rate"),
        ((100, 0, 30, 30, 20, 20), "", "extreme_rate"),
        ((20, 0, 30, 30, 20, None), "", "no_rate"),
        ((20, 0, 30, 30, 20, 20), "2024-25", "break"),
        ((20, 0, 30, 30, 20, 20), "2020-21", "break"),
        ((20, 0, 30, 30, 20, 20), "2018-19", ""),
    ],
)
def test_a_school_without_a_recovery_has_a_reason(rates, broken, reason):
    rows = panel(history("a", rates))
    years = YEARS.with_breaks([Break("absence", broken)] if broken else [])
    assert why_no_recovery(rows, years)["a"] == reason
    assert recovery(rows, years, METHOD).empty == bool(reason)


def test_a_rate_of_100_is_no_peak():
    assert one(20, 0, 100, 40, 30, 30)["peak"]["a"] == 40


@pytest.mark.parametrize(
    ("peak", "earlier", "later", "decided"),
    [
        (40, 20, 20, [True, "back", False, True, "undone"]),
        (40, 10, 29, [True, "back", True, True, "relapsed"]),
        (40, 20.04, 20.04, [False, "level", False, True, "partly_undone"]),
        (40, 30, 19, [False, "higher", True, True, "partly_undone"]),
        (40, 40, 40.1, [False, "higher", False, True, "at_peak"]),
        (40, 50, 50, [False, "higher", False, True, "over_peak"]),
        (18, 30, 30, [False, "higher", False, False, "no_rise"]),
        (None, 30, 30, [False, "higher", False, False, "no_peak"]),
    ],
)
def test_what_may_be_said_of_a_recovery(peak, earlier, later, decided):
    school = one(20, 0, peak, peak, earlier, later).loc["a"]
    assert school[["back", "state", "later_differs", "has_peak", "progress"]].tolist() == decided
