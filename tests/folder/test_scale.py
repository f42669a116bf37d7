"""Shares on a scale of 0 to 1 are refused, and percentages that are truly small are not."""

import pytest

YEARS = ("2023-24", "2024-25")
TINY = (0.4, 0.6, 0.9)


def demographics(folder, enrollment=500, **columns):
    """Each column lists three schools' values: for both years, or six for one after the other."""
    columns = {"pct_poverty": (80, 45, 60), **columns}
    keys = [(school, year) for year in YEARS for school in ("007", "008", "A9")]
    rows = [
        [*key, enrollment, *(values[row % len(values)] for values in columns.values())]
        for row, key in enumerate(keys)
    ]
    folder.write_rows("demographics.csv", [["school_id", "year", "enrollment", *columns], *rows])


def test_poverty_that_never_passes_one_is_refused(folder):
    demographics(folder, pct_poverty=(0.8, 1.0, "Above 95%"))
    error = folder.only_error()
    assert 'row 3, column pct_poverty: "1.0" is the highest' in error
    assert "0 to 1" in error
    assert "multiply by 100" in error


def test_one_year_on_the_wrong_scale_is_named(folder):
    demographics(folder, pct_poverty=(80, 45, 60, 0.8, 0.45, 0.6))
    assert "pct_poverty of 2024-25" in folder.only_error()


def test_one_source_on_the_wrong_scale_is_named(folder):
    folder.append("dataset.toml", '[sources.charters]\ntitle = "Charter rates"')
    rows = [f"007,2023-24,{grade},0.{grade},charters" for grade in (1, 2, 3)]
    rows += [f"007,{year},all,25,state" for year in YEARS]
    folder.write(
        "attendance.csv", "\n".join(["school_id,year,grade,% chronically absent,source", *rows])
    )
    assert "of 2023-24 from charters" in folder.only_error()


def test_a_percent_sign_settles_the_scale(folder):
    demographics(folder, pct_poverty=("0.8%", "0.4%", "0.6%"))
    assert folder.read().tables.demographics["pct_poverty"].max() == 0.8
    assert folder.notices() == ""


def test_a_share_that_may_be_tiny_is_kept_with_a_notice(folder):
    demographics(folder, pct_english_learners=TINY)
    assert "every pct_english_learners is 1 or under" in folder.notices()


@pytest.mark.parametrize(
    "columns",
    [
        {"pct_english_learners": TINY, "pct_poverty": TINY},
        {"pct_english_learners": (0.04, 0.06, 0.09)},
        {"pct_english_learners": (40, 60, 90, *TINY)},
        {"pct_white": TINY, "pct_black": (55, 35, 5)},
    ],
    ids=["beside poverty", "under half a student", "unlike other years", "races then add up"],
)
def test_such_a_share_is_refused_when_the_table_shows_its_scale(folder, columns):
    demographics(folder, **columns)
    assert f"is the highest {next(iter(columns))}" in folder.error()


def test_a_tiny_race_share_is_kept_where_the_others_leave_no_room(folder):
    demographics(folder, enrollment=50, pct_asian=TINY, pct_white=(95, 96, 97))
    assert folder.read().tables.demographics["pct_asian"].max() == 0.9


def test_a_share_of_zero_everywhere_says_nothing_of_the_scale(folder):
    demographics(folder, pct_disabilities=(0, 0, 0))
    assert folder.notices() == ""


def test_a_tiny_dropout_rate_is_kept_but_a_tiny_graduation_rate_is_not(folder):
    rows = [f"{school},2023-24,dropout,0.4" for school in ("007", "008", "A9")]
    folder.write("outcomes.csv", "\n".join(["school_id,year,measure,pct", *rows]))
    assert list(folder.read().tables.outcomes["pct"]) == [0.4] * 3
    folder.edit("outcomes.csv", "dropout", "Graduation")
    assert "is the highest graduation" in folder.only_error()
