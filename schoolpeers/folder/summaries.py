"""Each figure of each year, summed up for the plausibility checks: overall, and part by part."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

import numpy as np
import pandas as pd

from analysis.breaks import GROUP
from analysis.outcome import ABSENCE
from analysis.settings import Years, shift_year
from analysis.tables import KEY, SHARES, Mark, Tables
from schoolpeers.folder.counts import RATE

ENROLLMENT = "enrollment"
DEMOGRAPHICS = (ENROLLMENT, *SHARES)
BENCHMARK = "benchmark "
"""Before a column of the benchmark table, which like a `GROUP` is a rate of chronic absence."""
PARTS = ("district", "source", "grade_band")
"""Files are pasted together from these, so one of them can be wrong alone."""
FEWEST_SCHOOLS = 3
FEWEST_STUDENTS = 30


@dataclass(frozen=True)
class Summary:
    """One measure in one year, over some schools. What cannot be worked out is NaN."""

    measure: str
    year: str
    part: str
    """One of PARTS, or empty for all schools."""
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
    """The share of schools whose value is last year's, not counting those at 0 or 100."""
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


def summarise(tables: Tables, years: Years) -> list[Summary]:
    """Those of all schools come first, and then those of the parts."""
    rows = _with_earlier_values(_figures(tables), years)
    summaries = pd.concat(_by(rows, part) for part in ("", *PARTS))
    columns = [summaries[field.name].tolist() for field in fields(Summary)]
    return [Summary(*values) for values in zip(*columns, strict=True)]


def _figures(tables: Tables) -> pd.DataFrame:
    """A row for each school, year and measure. Few students make too rough a figure."""
    rows = pd.concat(_measures(tables), ignore_index=True).dropna(subset="value")
    rows = rows[~(rows["students"] < FEWEST_STUDENTS)].fillna({"source": ""})
    rows = rows.astype(dict.fromkeys(["school_id", "year", "measure", "source"], "category"))
    rows = rows.drop_duplicates(["school_id", "year", "measure"])
    schools = tables.schools.set_index("school_id")[["district", "grade_band"]].astype("category")
    ids = rows["school_id"].cat
    about = schools.reindex(ids.categories).take(ids.codes.to_numpy())

    def usual(measure: str) -> pd.Series:
        values = rows["value"].where(rows["measure"] == measure)
        return values.groupby(rows["school_id"]).transform("mean")

    own = rows.groupby(["school_id", "measure"])["value"]
    other_absence = set(filter(is_absence, rows["measure"].cat.categories)) - {ABSENCE}
    poverty = usual("pct_poverty").fillna(usual("pct_economic_need"))
    return rows.join(about.set_axis(rows.index)).assign(
        guide=poverty.mask(rows["measure"].isin(other_absence), usual(ABSENCE)),
        other_years=(own.transform("sum") - rows["value"]) / (own.transform("count") - 1),
    )


def _measures(tables: Tables) -> Iterator[pd.DataFrame]:
    def figures(table: pd.DataFrame, column: str, measure: str | pd.Series) -> pd.DataFrame:
        # `>95` is nearly 95, but `<x` may be anything.
        value = table[column].mask(table[f"{column}_mark"] == Mark.BELOW)
        kept = table.filter(["school_id", "year", "students", "source"])
        return kept.assign(measure=measure, value=value)

    demographics = tables.demographics.rename(columns={"enrollment": "students"})
    yield figures(tables.attendance[tables.attendance["grade"] == "all"], RATE, ABSENCE)
    yield figures(demographics.assign(students_mark=""), "students", ENROLLMENT)
    for share in SHARES:
        yield figures(demographics, share, share)
    yield figures(tables.outcomes, "pct", tables.outcomes["measure"])
    yield figures(tables.groups, RATE, GROUP + tables.groups["group"])
    for column in (RATE, "pct_comparison"):
        yield figures(tables.benchmark, column, BENCHMARK + column)


def _with_earlier_values(rows: pd.DataFrame, years: Years) -> pd.DataFrame:
    """Adds `earlier`, the value then as `before`, and that of exactly a year ago as `last`."""
    links = []
    for measure, present in rows.groupby("measure")["year"].unique().items():
        compared = compared_years(str(measure), years).intersection(present)
        for year in present:
            past = {other for other in present if other < year}
            earlier = max((year in compared and past & compared) or past, default=None)
            last = shift_year(year, -1)
            links.append((measure, year, earlier, last if last in past else None))
    linked = pd.DataFrame(links, columns=["measure", "year", "earlier", "last_year"])
    types = dict.fromkeys(linked.columns, rows["year"].dtype) | {"measure": rows["measure"].dtype}
    values = rows[["school_id", "measure", "year", "value"]]
    return (
        rows.merge(linked.astype(types))
        .merge(values.rename(columns={"year": "earlier", "value": "before"}), how="left")
        .merge(values.rename(columns={"year": "last_year", "value": "last"}), how="left")
    )


def _by(rows: pd.DataFrame, part: str) -> pd.DataFrame:
    if part:
        rows = rows[rows[part] != ""]
    keys = ["measure", "year", part] if part else ["measure", "year"]
    value = rows["value"]
    may_change = rows["last"].notna() & ~value.isin([0, 100])
    groups = rows.assign(
        after=value.where(rows["before"].notna()),
        same=(value == rows["last"]).astype(float).where(may_change),
        same_value=value.where(may_change & (value == rows["last"])),
    ).groupby(keys)
    summaries = groups.agg(
        schools=("value", "count"),
        mean=("value", "mean"),
        highest=("value", "max"),
        other_years=("other_years", "mean"),
        guided=("guide", "count"),
        earlier=("earlier", "first"),
        matched=("before", "count"),
        before=("before", "mean"),
        after=("after", "mean"),
        unchanged=("same", "mean"),
        unchanged_values=("same_value", "nunique"),
    ).reset_index()
    summaries = summaries.assign(
        part=part,
        name=summaries[part].astype(str) if part else "",
        year=summaries["year"].astype(str),
        earlier=summaries["earlier"].astype(object).fillna(""),
        with_guide=_correlations(value, rows["guide"], groups.ngroup()),
        with_before=_correlations(value, rows["before"], groups.ngroup()),
    )
    return summaries[summaries["schools"] >= FEWEST_SCHOOLS]


def _correlations(x: pd.Series, y: pd.Series, group: pd.Series) -> np.ndarray:
    """Within each group. A grouped `corr` would take a minute over a state's districts."""
    pairs = pd.DataFrame({"x": x, "y": y}).where(y.notna(), axis="index")
    dx, dy = (pairs - pairs.groupby(group).transform("mean")).to_numpy().T
    sums = pd.DataFrame({"xy": dx * dy, "xx": dx**2, "yy": dy**2}, x.index).groupby(group).sum()
    spread = np.sqrt(sums["xx"] * sums["yy"])
    return np.asarray(sums["xy"] / spread.where(spread > 1e-6))


def school_years(tables: Tables) -> pd.DataFrame:
    """A row for each school and year, with its columns of schools, attendance and demographics.

    `size` is its students, or else its enrollment.
    """
    whole_schools = tables.attendance[tables.attendance["grade"] == "all"]
    rows = whole_schools.merge(tables.demographics, how="outer", on=KEY).merge(tables.schools)
    return rows.assign(size=rows["students"].fillna(rows[ENROLLMENT]))
