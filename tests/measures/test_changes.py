import pandas as pd
import pytest

from analysis.breaks import Break, is_comparable
from analysis.changes import paired, school_changes, summed_changes
from analysis.jumps import jumps
from analysis.names import distinct_districts
from analysis.outcome import BUILT_IN
from analysis.sums import SchoolSets, summed_rates
from tests.measures.paper import METHOD, YEARS, panel, row, tables

BEFORE, NOW = "2023-24", "2024-25"


def changes(rows, years=YEARS, outcome="absence", **columns):
    schools = panel(rows).assign(**columns)
    jumped = jumps(schools, tables(rows).attendance, years, METHOD)
    found = school_changes(schools, jumped, years, METHOD, BUILT_IN[outcome])
    return found.set_index(["since", "year"])


@pytest.mark.parametrize(
    ("before", "now", "decided"),
    [
        (4.55, 4.45, [-0.1, "", False]),
        (30, 30.5, [0.5, "higher", False]),
        (50, 30, [-20, "lower", True]),
    ],
)
def test_a_change_has_a_direction_from_half_a_point(before, now, decided):
    found = changes([row("a", BEFORE, rate=before), row("a", rate=now)])
    assert found.loc[(BEFORE, NOW), ["change", "direction", "clear"]].tolist() == decided


def test_a_change_that_spans_a_jump_says_so():
    sizes = {"2018-19": 100, "2022-23": 100, BEFORE: 200, NOW: 200}
    found = changes([row("a", year, enrollment=size) for year, size in sizes.items()])
    assert found.loc[found.index.isin([NOW], "year"), "jumped"].droplevel("year").to_dict() == {
        "2018-19": True,
        "2022-23": True,
        BEFORE: False,
    }


def test_rates_that_are_not_alike_give_a_reason_and_no_change():
    two = [row("a", BEFORE), row("a")]
    cases = {
        "excluded_year": changes([row("a", "2020-21"), row("a", "2021-22")]),
        "break": changes(two, YEARS.with_breaks([Break("absence", NOW)])),
        "extreme_rate": changes([row("a", BEFORE), row("a", rate=0)]),
        "other_source": changes(two, source=["one", "another"]),
    }
    for reason, found in cases.items():
        assert found["why_not"].tolist() == [reason]
        assert found["change"].isna().all()


def test_another_outcome_follows_its_own_rules():
    rows = [row("a", BEFORE, rate=90), row("a", rate=100)]
    years = YEARS.with_breaks([Break("absence", NOW)])
    assert changes(rows, years, "graduation")["change"].tolist() == [10]
    assert changes(rows, years, "ela")["why_not"].tolist() == ["break"]


def area(b_now, b_students=100, years=YEARS):
    """School a falls from 40 to 39. School b starts at 20."""
    rows = [row("a", BEFORE, rate=40, students=900), row("a", rate=39, students=900)]
    rows += [row("b", y, rate=r, students=b_students) for y, r in ((BEFORE, 20), (NOW, b_now))]
    schools, everyone = panel(rows), SchoolSets(pd.DataFrame({"school_id": ["a", "b"], "area": ""}))
    pairs = paired(schools, years, BUILT_IN["absence"])
    return summed_changes(summed_rates(schools, everyone), pairs, everyone, years, METHOD).iloc[0]


def test_an_areas_change_is_of_its_whole_sums_while_nine_tenths_are_in_both():
    found = area(None)
    assert found[["change", "like_for_like", "cover"]].tolist() == [1, False, 90]


def test_under_nine_tenths_it_is_of_the_schools_in_both():
    found = area(None, b_students=900)
    assert found[["change", "like_for_like", "schools", "cover"]].tolist() == [-1, True, 1, 50]
    assert found["parted"]


def test_schools_that_fall_to_zero_do_not_lower_their_area():
    assert area(0, b_students=50)[["change", "like_for_like"]].tolist() == [-1, True]


def test_an_areas_change_leaves_out_the_schools_that_a_break_concerns():
    one = area(60, years=YEARS.with_breaks([Break("absence", NOW, frozenset("b"))]))
    assert one[["change", "like_for_like", "broken"]].tolist() == [-1, True, True]
    assert pd.isna(area(60, years=YEARS.with_breaks([Break("absence", NOW)]))["change"])


@pytest.mark.parametrize(
    ("measure", "schools", "start", "end", "comparable"),
    [
        ("absence", "ab", "2018-19", BEFORE, False),
        ("absence", "a", BEFORE, NOW, True),
        ("absence", "b", "2018-19", NOW, True),
        ("ela", "a", "2018-19", NOW, True),
    ],
)
def test_a_break_parts_only_its_own_measure_schools_and_years(
    measure, schools, start, end, comparable
):
    breaks = [Break("absence", BEFORE, frozenset("a"))]
    assert is_comparable(breaks, measure, list(schools), start, end) == comparable


def test_districts_of_one_name_in_two_regions_are_kept_apart():
    places = [("Union", "Ash"), ("Union", "Elm"), ("Lake", "Ash"), ("Lake", ""), ("", "Elm")]
    names = distinct_districts(pd.DataFrame(places, columns=["district", "region"]))
    assert names.tolist() == ["Union (Ash)", "Union (Elm)", "Lake", "Lake", ""]
