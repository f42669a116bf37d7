from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.settings import shift_year
from schoolpeers.folder.problems import Problems
from schoolpeers.folder.year_checks import years_to_use
from schoolpeers.folder.years import YearsWithData, choose_years, describe, years_found
from tests.measures import paper

SCORED = 'scored = ["2023-24", "2024-25"]'


def years_from(*starts):
    return {shift_year(str(start), 0) for start in starts}


@pytest.mark.parametrize(
    ("starts", "chosen"),
    [
        (
            range(2017, 2025),
            "scored 2022-23, 2023-24, 2024-25; baseline 2018-19; excluded 2019-20, 2020-21;"
            " robustness 2021-22; composition_start 2020-21",
        ),
        ([2024], "scored 2024-25"),
        ([2020], "scored 2020-21"),
        ([2018, 2024], "scored 2024-25; baseline 2018-19"),
        ([2018, 2019], "scored 2018-19; excluded 2019-20"),
        (
            [2018, 2023, 2024],
            "scored 2023-24, 2024-25; baseline 2018-19; composition_start 2018-19",
        ),
        ([2022, 2023, 2024], "scored 2022-23, 2023-24, 2024-25; composition_start 2022-23"),
        (range(2014, 2019), "scored 2016-17, 2017-18, 2018-19; composition_start 2016-17"),
    ],
)
def test_sensible_years_are_chosen(starts, chosen):
    years = years_from(*starts)
    assert describe(choose_years(YearsWithData(years, years, set()))) == chosen


some_years = st.sets(st.integers(2015, 2027)).map(lambda starts: years_from(*starts))


@given(some_years, some_years, some_years)
def test_chosen_years_pass_the_checks_on_written_ones(rates, demographics, comparisons):
    found, problems = YearsWithData(rates, demographics, comparisons), Problems()
    chosen = choose_years(found)
    assert (chosen is None) == rates.isdisjoint(demographics)
    if chosen:
        assert years_to_use(chosen, found, problems) == chosen
        assert problems.errors == []


def test_without_a_years_table_the_choice_is_reported(folder):
    folder.edit("dataset.toml", f"[years]\n{SCORED}", "")
    assert folder.read().config.years.scored == ("2023-24", "2024-25")
    assert "Years were chosen from the data: scored 2023-24, 2024-25" in folder.notices()


def test_years_are_chosen_around_those_that_are_given(folder):
    folder.edit("dataset.toml", SCORED, 'baseline = "2023-24"')
    assert describe(folder.read().config.years) == "scored 2024-25; baseline 2023-24"


def test_tables_with_no_year_in_common_are_refused(folder):
    folder.edit("dataset.toml", SCORED, "")
    folder.edit("demographics.csv", "2023-24", "2021-22")
    folder.edit("demographics.csv", "2024-25", "2022-23")
    assert "Rates: 2023-24, 2024-25. Demographics: 2021-22, 2022-23" in folder.only_error()


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ('scored = ["2024-25", "2023-24"]', "scored: list each year once, from earliest to latest"),
        (f'{SCORED}\nexcluded = ["2023-24"]', "excluded: 2023-24 is also in scored"),
        ('scored = ["2023-24"]\nbaseline = "2024-25"', "baseline: 2024-25 must come before"),
        ('scored = ["2023-24"]\nrobustness = ["2024-25"]', "comes after the scored years"),
        (f'{SCORED}\ncomposition_start = "2024-25"', "must come before 2024-25"),
        (f'{SCORED}\nbaseline = "2018-19"', "no whole-school rates in attendance for 2018-19"),
        (f'{SCORED}\ncomposition_start = "2020-21"', "no pct_poverty in demographics for 2020-21"),
        (f'{SCORED}\nbenchmark = ["2018-19"]', "2018-19 is not a scored year"),
        ("scored = [2024]", '[years] scored: "2024" could mean'),
        ("scored = []", "the list is empty"),
        (f'{SCORED}\nbaselin = "2018-19"', 'Did you mean "baseline"?'),
    ],
)
def test_years_that_cannot_be_right_are_refused(folder, table, said):
    folder.edit("dataset.toml", SCORED, table)
    assert said in folder.only_error()


def test_benchmark_years_without_the_table_are_turned_off(folder):
    folder.edit("dataset.toml", SCORED, f'{SCORED}\nbenchmark = ["2023-24"]')
    assert folder.read().config.years.benchmark == ()
    assert "[years] benchmark: ignored" in folder.notices()


@pytest.mark.parametrize(("rated", "latest"), [("ab", "2024-25"), ("", "2023-24")])
def test_a_new_year_of_rates_alone_is_scored_once_half_the_schools_have_one(rated, latest):
    rows = [paper.row(key, "2023-24") for key in "abcde"]
    rows += [paper.row(key, demographics=False) for key in (*rated, "e")]
    tables = replace(paper.tables(rows), benchmark=pd.DataFrame(columns=["year", "pct_comparison"]))
    assert choose_years(years_found(tables)).latest == latest
