"""Each figure of each year, summed up for the plausibility checks: overall, and part by part."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.breaks import GROUP
from analysis.outcome import ABSENCE
from analysis.settings import Years, shift_year
from analysis.tables import SHARES, Mark, Tables
from schoolpeers.folder.counts import RATE
from schoolpeers.folder.sets import Sets

ENROLLMENT = "enrollment"
DEMOGRAPHICS = (ENROLLMENT, *SHARES)
BENCHMARK = "benchmark "
"""Before a column of the benchmark table, which like a `GROUP` is a rate of chronic absence."""
BENCHMARK_RATES = (RATE, "pct_comparison")
PARTS = ("district", "source", "grade_band")
"""Files are pasted together from these, so one of them can be wrong alone."""
FEWEST_SCHOOLS = 3
FEWEST_STUDENTS = 30


class Summary(NamedTuple):
    """One measure in one year, over some schools. What cannot be worked out is NaN."""

    measure: str
    part: str
    """One of PARTS, or empty for all schools."""
    year: str
    name: str
    schools: int
    mean: float
    highest: float
    other_years: float
    """The mean of the same schools in all other years."""
    with_guide: float
    """The correlation with a school's usual poverty or, for a group or benchmark, its absence."""
    guided: int
    """The schools that have that."""
    earlier: str
    """The year that it is set against: the compared one before it, or else any."""
    matched: int
    """The schools that have both years. The next three are of those."""
    before: float
    after: float
    with_before: float
    unchanged: float
    """The share of schools whose value is last year's, even if rounded. 0 and 100 do not count."""
    unchanged_values: int
    """How many different values those have."""


def is_absence(measure: str) -> bool:
    return measure == ABSENCE or measure.startswith((GROUP, BENCHMARK))


def compared_years(measure: str, years: Years) -> set[str]:
    if measure in DEMOGRAPHICS:
        return {*years.fitted, *filter(None, (years.baseline, years.composition_start))}
    if measure == ABSENCE or measure.startswith(GROUP):
        return {*years.fitted, *filter(None, [years.baseline])}
    return set(years.fitted if measure.startswith(BENCHMARK) else years.scored)


def summarise(figures: dict[str, pd.DataFrame], schools: int, years: Years) -> list[Summary]:
    """Those of all schools come first, and then those of the parts."""

    def usual(measure: str) -> np.ndarray:
        rows = figures[measure]
        return Sets(rows["school"].to_numpy(), schools).mean(rows["value"].to_numpy())

    poverty, absence = usual("pct_poverty"), usual(ABSENCE)
    poverty = np.where(np.isnan(poverty), usual("pct_economic_need"), poverty)
    summaries: list[Summary] = []
    for measure, rows in sorted(figures.items()):
        guide = absence if is_absence(measure) and measure != ABSENCE else poverty
        summaries += _summaries(measure, rows, guide, compared_years(measure, years))
    return sorted(summaries, key=lambda summary: ("", *PARTS).index(summary.part))


def figures_of(tables: Tables) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each measure's rows, with `year`, PARTS, `students`, `value` and `school`.

    The last is a position in the schools table.
    """
    ids = pd.Index(tables.schools["school_id"])
    of_schools = tables.schools[["district", "grade_band"]].astype("category")

    def places(table: pd.DataFrame, students: str = "students") -> pd.DataFrame:
        school = ids.get_indexer(pd.Index(table["school_id"]))
        own = table.reindex(columns=["year", "source"], fill_value="").astype("category")
        own = own.join(of_schools.take(school).set_axis(table.index))
        return own.assign(school=school, students=table[students])

    def values(table: pd.DataFrame, column: str, students: str = "students") -> pd.Series:
        # Few students make too rough a figure. `>95` is nearly 95, but `<x` may be anything.
        is_rough = table[students] < FEWEST_STUDENTS
        return table[column].mask(is_rough | (table.get(f"{column}_mark") == Mark.BELOW)).dropna()

    whole_schools = tables.attendance[tables.attendance["grade"] == "all"]
    for table, columns, students in (
        (whole_schools, {ABSENCE: RATE}, "students"),
        (tables.demographics, {name: name for name in DEMOGRAPHICS}, ENROLLMENT),
        (tables.benchmark, {BENCHMARK + name: name for name in BENCHMARK_RATES}, "students"),
    ):
        rows = places(table, students)
        for measure, column in columns.items():
            yield measure, rows.assign(value=values(table, column, students)).dropna(subset="value")
    for table, column, names, prefix in (
        (tables.outcomes, "pct", "measure", ""),
        (tables.groups, RATE, "group", GROUP),
    ):
        rows = places(table).assign(value=values(table, column)).dropna(subset="value")
        for name, own in rows.groupby(table[names]):
            yield f"{prefix}{name}", own


def _summaries(
    measure: str, rows: pd.DataFrame, guides: np.ndarray, compared: set[str]
) -> Iterator[Summary]:
    rows = rows.drop_duplicates(["school", "year"])
    school, value = rows["school"].to_numpy(), rows["value"].to_numpy()
    year, years = pd.factorize(rows["year"], sort=True)
    present = years.tolist()
    earlier = [_earlier(each, present, compared) for each in present]
    # By year and school. The added last row stands for a year that the measure lacks.
    grid = np.full((len(present) + 1, len(guides)), np.nan)
    grid[year, school] = value

    def value_in(other: list[str]) -> np.ndarray:
        positions = [present.index(each) if each in present else -1 for each in other]
        return grid[np.array(positions, dtype=int)[year], school]

    before, last = value_in(earlier), value_in([shift_year(each, -1) for each in present])
    after, guide = np.where(np.isnan(before), np.nan, value), guides[school]
    may_change = ~np.isnan(last) & (value != 0) & (value != 100)
    is_same = np.where(may_change, _is_same(measure, value, last), np.nan)
    other_years = Sets(school, len(guides)).mean_of_the_rest(value)
    for part in ("", *PARTS):
        codes, names = pd.factorize(rows[part], sort=True) if part else (0, pd.Index([""]))
        if part and not any(names):
            continue
        sets = Sets(year * len(names) + codes, len(present) * len(names))
        columns = {
            "year": np.repeat(present, len(names)),
            "name": np.tile(names.tolist(), len(present)),
            "schools": sets.count(value),
            "mean": sets.mean(value),
            "highest": sets.highest(value),
            "other_years": sets.mean(other_years),
            "with_guide": sets.correlation(value, guide),
            "guided": sets.count(guide),
            "earlier": np.repeat(earlier, len(names)),
            "matched": sets.count(before),
            "before": sets.mean(before),
            "after": sets.mean(after),
            "with_before": sets.correlation(value, before),
            "unchanged": sets.mean(is_same),
            "unchanged_values": sets.count_distinct(np.where(is_same == 1, value, np.nan)),
        }
        for each in zip(*(columns[name].tolist() for name in Summary._fields[2:]), strict=True):
            summary = Summary(measure, part, *each)
            if summary.schools >= FEWEST_SCHOOLS and (summary.name or not part):
                yield summary


def _is_same(measure: str, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Whether the two are equal, or one is the other rounded to two decimals or fewer."""
    is_same, apart = one == other, np.abs(one - other)
    # Real shares often stay within half a point, so a whole number proves nothing of them.
    for decimals in (1, 2) if measure in SHARES else (0, 1, 2):
        is_rounded = (one == one.round(decimals)) | (other == other.round(decimals))
        is_same |= is_rounded & (apart < 0.501 / 10**decimals)
    return np.asarray(is_same)


def _earlier(year: str, present: list[str], compared: set[str]) -> str:
    past = {other for other in present if other < year}
    return max((year in compared and past & compared) or past, default="")
