import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from schoolpeers.folder import cells


def one(parse, text, **options):
    value, mark, _ = parse(pd.Series([text]), **options).iloc[0]
    return None if pd.isna(value) else value, mark


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["12.5", "12,5", "12.5%", "12,5\xa0%", "+12.50", "1.25E+01"], (12.5, "")),
        (["0", "-0.0", ".0"], (0, "")),
        (["−73.5"], (-73.5, "")),
        (["Above 95%", ">95", "> 95%", "≥95", ">=95"], (95, "above")),
        (["Below 5%", "<5", "< 5,0", "≤5"], (5, "below")),
        (["s", "S", "*", "***", "N<15", "Suppressed"], (None, "suppressed")),
        (["", "N/A", "NA", "#N/A", "No Data", ".", "–", "NaN"], (None, "missing")),
        (["10-19", "1.2.3", "inf", "#DIV/0!", "12 5", "1_0", "%"], (None, cells.UNREADABLE)),
    ],
)
def test_a_percentage_is_a_number_a_bound_or_a_mark(texts, expected):
    assert {one(cells.numbers, text) for text in texts} == {expected}


def test_fractions_are_scaled_exactly_unless_they_have_a_percent_sign():
    parsed = cells.numbers(pd.Series(["0.07", "1.0", "Above 95%"]), fractions=True)
    assert list(parsed["value"]) == [7, 100, 95]


@pytest.mark.parametrize(
    "text", ["1204", "1,204", "1 204", "1'204", "1204.0", "1,204.00", "1204,0"]
)
def test_a_count_may_have_its_thousands_marked(text):
    assert one(cells.counts, text) == (1204, "")


@pytest.mark.parametrize("text", ["1.204", "12.5", "12,5", "12%", "1,20,4"])
def test_a_count_must_be_whole(text):
    assert one(cells.counts, text) == (None, cells.UNREADABLE)


def test_a_dot_marks_thousands_only_when_asked():
    assert one(cells.counts, "1.204", dot_thousands=True) == (1204, "")


@given(st.integers(0, 10**7))
def test_any_count_survives_its_separators(number):
    assert one(cells.counts, f"{number:,}") == (number, "")


@pytest.mark.parametrize(
    "text",
    ["2023-24", "2023-2024", "SY 2023–24", "2023/24", "sy23-24", "2023 - 2024", "2023 to 24"],
)
def test_a_school_year_has_many_spellings(text):
    assert cells.year(text) == "2023-24"


@pytest.mark.parametrize("text", ["2024", "2023-25", "2024-23", "2023-24-01", "", "0000-01"])
def test_other_text_is_no_year(text):
    assert cells.year(text) == ""


def test_a_bare_year_is_read_only_when_its_season_is_known():
    assert cells.year("2000", "spring") == "1999-00"
    assert cells.year("2024", "autumn") == "2024-25"


@pytest.mark.parametrize(
    ("texts", "grade"),
    [
        (["", "All Grades", "Total"], "all"),
        (["Pre-K", "PK", "pre k"], "PK"),
        (["0K", "kg", "Kindergarten"], "K"),
        (["01", "1.0", "Grade One", "GR_01", "1st Grade", "first"], "1"),
        (["12", "12.0", "G12", "12th", "Grade 12"], "12"),
        (["13", "0", "G", "1-2", "1.2", "-1", "<1", "9+", "*"], ""),
    ],
)
def test_a_grade_has_one_spelling_and_a_span_is_no_grade(texts, grade):
    assert set(map(cells.grade, texts)) == {grade}
