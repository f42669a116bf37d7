"""Counts of students, and the rates that follow from them."""

import pandas as pd

from analysis.groups.rates import FEWEST_SHOWN
from analysis.tables import Mark, exact
from schoolpeers.folder.layout import Kind
from schoolpeers.folder.table import Table

RATE, ABSENT = "pct_chronically_absent", "chronically_absent"
BOUNDS = (Mark.ABOVE, Mark.BELOW)
# A published rate may be rounded to a whole number.
ROUNDING_POINTS = 1
FEWEST_TO_JUDGE = 20


def check_absent(table: Table) -> None:
    values = table.values
    least = values[ABSENT].where(values[f"{ABSENT}_mark"] != Mark.BELOW)
    students = exact(values, "students")
    table.refuse(
        ABSENT,
        least > students,
        lambda row: (
            f"is more than the {students[row]:,.0f} in the column students. Mend one of the two;"
            " they may be the wrong way round."
        ),
    )


def means_students(
    limits: pd.Series, count_limits: list[pd.Series], rates: pd.Series, students: pd.Series
) -> pd.Series:
    """Where a rate's `<10` is a publisher's mark for under ten students, and not for under 10%.

    `limits` has the 10 of each such rate, and `count_limits` those of the counts in its row.
    `rates` and `students` are the exact ones.
    """
    found = pd.Series(False, limits.index)
    counted = (rates * students / 100).round()
    counted = counted[counted > 0]
    for limit in limits.dropna().unique():
        marked = limits == limit
        for own in count_limits:
            found |= marked & (own == limit)
        # The column hides counts if it shows lower rates than the mark, but none of fewer students.
        is_no_floor = rates[rates > 0].min() < limit or any(
            (c == limit).any() for c in count_limits
        )
        if is_no_floor and len(counted) >= FEWEST_TO_JUDGE and counted.min() >= limit:
            found |= marked & ~(students >= 100)  # from 100 students, both readings are under 10%
    return found


def hide_marks_of_counts(table: Table, rate: str) -> None:
    values = table.values

    def limits(name: str) -> pd.Series:
        return values[name].where(values[f"{name}_mark"] == Mark.BELOW)

    hidden = means_students(
        limits(rate).mask(values[f"{rate}_percent"]),
        [limits(name) for name in values.columns.intersection([ABSENT, "students"])],
        exact(values, rate),
        exact(values, "students"),
    )
    values[rate] = values[rate].mask(hidden)
    values[f"{rate}_mark"] = values[f"{rate}_mark"].mask(hidden, Mark.SUPPRESSED.value)
    table.mention(hidden, f"the bound in {rate} is read as one on students, not on a percentage.")


def work_out_rates(table: Table) -> None:
    """The rate comes from exact counts, or else as published, or else from a bound on the count."""
    _check_rate_columns(table)
    values = table.values
    students, count_mark = exact(values, "students"), values[f"{ABSENT}_mark"]
    given, given_mark = values[RATE], values[f"{RATE}_mark"]
    nobody = students == 0
    table.refuse(
        RATE,
        nobody & (exact(values, RATE) > 0),
        "is a rate for 0 students. Mend the column students, or leave it blank.",
    )

    worked = (100 * values[ABSENT] / students.mask(nobody)).clip(upper=100)
    counted = worked.notna() & (count_mark == Mark.PUBLISHED)
    table.mention(
        counted & ((worked - exact(values, RATE)).abs() > ROUNDING_POINTS),
        f"{RATE} is over a point from what the counts give. The counts are used.",
    )
    use_count = counted | (worked.notna() & given.isna())
    rate = given.mask(use_count, worked).mask(nobody)
    mark = given_mark.mask(use_count, count_mark).mask(nobody, Mark.MISSING.value)
    withheld = _withheld(count_mark) | _withheld(values["students_mark"])
    values[RATE] = rate
    values[f"{RATE}_mark"] = mark.mask(rate.isna() & withheld, Mark.SUPPRESSED.value)
    values[f"{RATE}_percent"] |= use_count
    table.mention(
        exact(values, ABSENT).notna() & (values["students_mark"] == Mark.MISSING) & rate.isna(),
        "a count of absent students without a number of students gives no rate.",
    )


def withhold_rates_of_a_few(table: Table, rate: str) -> None:
    """Hide the rate where the students are given as `<10`. Later steps do not see that bound."""
    values = table.values
    few = (values["students_mark"] == Mark.BELOW) & (values["students"] <= FEWEST_SHOWN)
    for name in values.columns.intersection([rate, ABSENT]):
        hidden = few & values[name].notna()
        values[name] = values[name].mask(hidden)
        values[f"{name}_mark"] = values[f"{name}_mark"].mask(hidden, Mark.SUPPRESSED.value)


def drop_inexact_counts(table: Table) -> None:
    """The cleaned tables keep no mark beside a count, so `<10` would be taken for 10."""
    for name, kind in table.layout.columns.items():
        if kind is Kind.COUNT:
            table.values[name] = exact(table.values, name)


def drop_zeros_of_nobody(table: Table, students: str) -> None:
    """0% of no students is not a share. Publishers write it for a school that is closed."""
    values = table.values
    for name, kind in table.layout.columns.items():
        if kind is Kind.PERCENT:
            of_nobody = (values[students] == 0) & (values[name] == 0)
            values[name] = values[name].mask(of_nobody)
            values[f"{name}_mark"] = values[f"{name}_mark"].mask(of_nobody, Mark.MISSING.value)


def drop_empty_enrollment(demographics: Table) -> None:
    """Publishers write 0 for a school that is closed or yet to open, and 0 has no logarithm."""
    empty = demographics.values["enrollment"] == 0
    years = empty.groupby(demographics.values["year"])
    demographics.refuse(
        "enrollment",
        years.transform("all") & (years.cumcount() == 0) & (years.transform("size") >= 20),
        "is the enrollment of every school that year. If the column holds formulas, open the"
        " workbook, let it calculate and save it. Otherwise fill it in, or leave it blank.",
    )
    demographics.mention(empty, "an enrollment of 0 is taken as not reported.")
    demographics.values["enrollment"] = demographics.values["enrollment"].mask(empty)


def _withheld(marks: pd.Series) -> pd.Series:
    return marks.isin([Mark.SUPPRESSED, *BOUNDS])


def _check_rate_columns(table: Table) -> None:
    given = table.given
    if given and RATE not in given and not {ABSENT, "students"} <= given:
        lacking = " and ".join(name for name in (ABSENT, "students") if name not in given)
        table.problems.add(table.file, f"its columns give no rate. Add {lacking}, or else {RATE}.")
