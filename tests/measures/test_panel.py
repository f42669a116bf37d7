import pytest

from analysis.settings import Method
from tests.measures.paper import panel, row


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
