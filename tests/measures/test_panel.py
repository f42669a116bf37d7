import pandas as pd
import pytest

from analysis.breaks import Break
from analysis.makeup import years_with_need
from analysis.settings import Method
from analysis.tables import SHARES
from tests.measures.paper import YEARS, panel, row, tables


def first(rows, **method):
    return panel(rows, Method(**method)).iloc[0]


def test_a_top_code_is_its_bound_and_is_flagged():
    school = first([row("a", poverty=">95")])
    assert (school["pct_poverty"], school["poverty_top_coded"]) == (95, 1)


@pytest.mark.parametrize(("published", "stand_in"), [((1, 2, 30), 2), ((10, 20, 30), 4)])
def test_an_upper_bound_is_the_smaller_of_its_half_and_the_median(published, stand_in):
    others = [row(f"b{n}", temp_housing=value) for n, value in enumerate(published)]
    unlike = row("c", temp_housing=0, grade_band="high")
    school = first([row("a", temp_housing="<8"), *others, unlike])
    assert (school["pct_temp_housing"], school["pct_temp_housing_given"]) == (stand_in, 8)


@pytest.mark.parametrize(
    ("before", "used", "mark"),
    [
        (row("a", "2023-24", black=97), 97, "suppressed"),
        (row("a", "2023-24", black=27), 1, "below"),
        (row("a", "2022-23", black=97), 1, "below"),
        (row("A", "2023-24", black=97), 1, "below"),
    ],
)
def test_a_bound_that_the_year_before_belies_is_not_believed(before, used, mark):
    school = panel([before, row("a", black="<2")]).iloc[1]
    assert (school["pct_black"], school["pct_black_mark"]) == (used, mark)


def test_a_missing_share_takes_the_median_of_its_band_and_else_of_its_sector():
    high = [row("h1", poverty=70, grade_band="high"), row("h2", poverty=90, grade_band="high")]
    charter = row("z", poverty=1, sector="charter")
    assert first([row("a", poverty=None), row("b", poverty=20), *high])["pct_poverty"] == 20
    assert first([row("a", poverty=None), *high, charter])["pct_poverty"] == 80


def test_a_share_that_is_empty_all_year_stays_empty():
    rows = [row("a", "2023-24", economic_need=None), row("a", economic_need=50)]
    assert panel(rows)["pct_economic_need"].isna().tolist() == [True, False]


def test_a_blank_admission_takes_the_commonest_of_its_band():
    screened = [row(key, admission="screened") for key in "bc"]
    high = [row(key, grade_band="high") for key in "xyz"]
    school = first([row("a", admission=""), *screened, row("d"), *high])
    assert (school["admission"], school["admission_filled"]) == ("screened", True)


def test_missing_students_take_enrollment():
    school = first([row("a", students=None, enrollment=250)])
    assert (school["students"], school["students_filled"]) == (250, True)


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"students": 30}, ""),
        ({"students": 29}, "too_small"),
        ({"rate": 0.1}, ""),
        ({"rate": 0}, "extreme_rate"),
        ({"rate": 100}, "extreme_rate"),
        ({"rate": None}, "no_rate"),
        ({"rate": "<5"}, "no_rate"),
        ({"demographics": False}, "no_demographics"),
        ({"students": None, "enrollment": None}, "no_students"),
        ({"sector": "charter"}, "sector"),
    ],
)
def test_who_is_adjusted(values, reason):
    school = first([row("a", **values), row("b")])
    assert (school["left_out"], school["adjusted"]) == (reason, reason == "")


def test_a_folder_can_adjust_another_sector():
    assert first([row("a", sector="charter")], adjusted_sectors=("district", "charter"))["adjusted"]


UNKNOWN_NEED = {"poverty": None, "economic_need": None}


def test_a_missing_share_takes_the_schools_own_of_the_year_before():
    school = panel([row("a", "2023-24", poverty=93), row("a", **UNKNOWN_NEED), row("b")]).iloc[1]
    assert school[["pct_poverty", "pct_poverty_carried", "adjusted"]].tolist() == [93, True, True]
    assert pd.isna(school["pct_poverty_given"])


@pytest.mark.parametrize(
    "earlier",
    [
        [],
        [row("a", "2022-23")],
        [row("a", "2023-24", poverty=">95", economic_need=">95")],
        [row("a", "2022-23"), row("a", "2023-24", **UNKNOWN_NEED), row("b", "2023-24")],
    ],
)
def test_a_school_of_unknown_need_is_not_compared(earlier):
    rows = panel([*earlier, row("a", **UNKNOWN_NEED), row("b")]).set_index(["school_id", "year"])
    assert rows.loc[("a", "2024-25"), "left_out"] == "no_need"
    assert pd.isna(rows.loc[("a", "2024-25"), "pct_poverty"])


def test_nothing_is_carried_into_a_year_that_lacks_the_share():
    rows = [row("a", "2023-24", economic_need=50), row("a", economic_need=None)]
    assert panel(rows)["pct_economic_need"].isna().tolist() == [False, True]


@pytest.mark.parametrize(("now", "used"), [(None, 10), ("<2", 1)])
def test_no_share_is_carried_across_its_break(now, used):
    rows = [row("a", "2023-24", black=97), row("a", black=now), row("b")]
    years = YEARS.with_breaks([Break("pct_black", "2024-25")])
    assert panel(rows, years=years)["pct_black"][1] == used


def test_the_prior_rate_stops_at_a_break_in_the_schools_that_it_concerns():
    rows = [row(key, year) for key in "ab" for year in ("2023-24", "2024-25")]
    years = YEARS.with_breaks([Break("absence", "2024-25", frozenset("a"))])
    assert panel(rows, years=years)["prior_rate"].notna().tolist() == [False, False, False, True]


def test_a_latest_year_without_demographics_borrows_the_year_befores():
    before = [row("a", "2023-24", poverty=">95"), row("closed", "2023-24")]
    rows = panel([*before, row("a", demographics=False), row("new", demographics=False)])
    latest = rows[rows["year"] == "2024-25"].set_index("school_id")
    assert latest["left_out"].to_dict() == {"a": "", "new": "no_demographics"}
    assert latest.loc["a", ["borrowed", "pct_poverty", "poverty_top_coded"]].tolist() == [1, 95, 1]


def test_a_latest_year_with_enrollment_alone_keeps_it_and_borrows_the_shares():
    now = row("a", enrollment=140, **dict.fromkeys(SHARES))
    school = panel([row("a", "2023-24", poverty=60), now]).iloc[1]
    assert school[["borrowed", "enrollment", "pct_poverty"]].tolist() == [True, 140, 60]


def test_nothing_is_borrowed_where_any_school_has_demographics():
    rows = [row("a", "2023-24"), row("a", demographics=False), row("b")]
    assert panel(rows)["left_out"].tolist() == ["", "no_demographics", ""]


def test_one_surviving_value_does_not_give_a_year_a_measure_of_need():
    hidden = [row(key, **UNKNOWN_NEED) for key in "bc"]
    assert years_with_need(tables([row("a"), *hidden])) == set()
    carried = [row(key, "2023-24") for key in "bc"]
    assert years_with_need(tables([row("a"), *hidden, *carried])) == {"2023-24", "2024-25"}
    charters = [row(key, sector="charter", **UNKNOWN_NEED) for key in "bc"]
    assert years_with_need(tables([row("a"), *charters])) == {"2024-25"}
