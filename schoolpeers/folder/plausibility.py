"""Figures that cannot be what they claim. Each check takes the evidence and yields findings.

Every threshold is well beyond sound data. In five real places, absence changed by at most 1.15
times in a year (1.43 in a part), a share by 1.27 times and an outcome by 14 points; a fifth of
schools repeated a value; and a rate ran against poverty by 3 standard errors.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import atanh, inf, sqrt

import pandas as pd

from analysis.breaks import GROUP
from analysis.outcome import ABSENCE
from analysis.tables import EVERYONE, SHARES, Tables
from schoolpeers.folder.config import Config
from schoolpeers.folder.counts import RATE
from schoolpeers.folder.problems import quoted
from schoolpeers.folder.scale import MAY_BE_TINY
from schoolpeers.folder.summaries import (
    DEMOGRAPHICS,
    ENROLLMENT,
    Summary,
    compared_years,
    is_absence,
)
from schoolpeers.folder.total_rows import total_rows

PANDEMIC_FIRST, PANDEMIC_LAST = "2019-20", "2021-22"
MANY_SCHOOLS = 20
MOST_GRADE_BANDS = 15
FALLS_WITH_POVERTY = ("ela", "math", "graduation", "college", "attendance")


@dataclass(frozen=True)
class Evidence:
    config: Config
    tables: Tables
    summaries: list[Summary]
    school_years: pd.DataFrame

    def is_compared(self, measure: str, *years: str) -> bool:
        return set(years) <= compared_years(measure, self.config.years)

    def is_large(self, part: Summary) -> bool:
        """Whether it has schools enough to move the results. Real states have odd small parts."""
        return part.schools >= min(MANY_SCHOOLS, len(self.tables.schools) / 100)


@dataclass(frozen=True)
class Finding:
    seen: str
    stops: bool
    """Otherwise it is a notice."""
    measure: str = ""
    year: str = ""
    part: str = ""
    """The column that picks its schools, and `name` is their value of it. Empty for all."""
    name: str = ""
    earlier: str = ""
    """Where it is a change between two years, the first."""


def total_row(data: Evidence) -> Iterator[Finding]:
    rows, names = data.school_years, data.tables.schools.set_index("school_id")["name"]
    is_compared = rows["year"].isin(compared_years(ABSENCE, data.config.years))
    compared = set(rows.loc[is_compared, "school_id"])
    for school_id, why in sorted(total_rows(rows).items()):
        seen = f"{quoted(names[school_id])} seems to be a total: {why}"
        yield Finding(seen, school_id in compared, part="school_id", name=school_id)


def grade_bands(data: Evidence) -> Iterator[Finding]:
    schools = data.tables.schools
    bands = schools.loc[schools["sector"].isin(data.config.method.adjusted_sectors), "grade_band"]
    if bands.nunique() > MOST_GRADE_BANDS:
        examples = ", ".join(map(quoted, bands.unique()[:3]))
        yield Finding(f"the column grade_band has {bands.nunique()} values, as {examples}", True)


def group_count(data: Evidence) -> Iterator[Finding]:
    rows = data.school_years.dropna(subset=["students", ENROLLMENT])
    counts = rows[["students", ENROLLMENT]]
    ratios = counts.min(axis="columns") / counts.max(axis="columns")
    for year, ratio in ratios.groupby(rows["year"]):
        shares = rows.loc[ratio.index, list(SHARES)].assign(ratio=ratio)
        follows_a_share = shares.corr(min_periods=MANY_SCHOOLS)["ratio"].drop("ratio").max() > 0.8
        is_far = (ratio < 0.6).mean() > 1 / 3 or (follows_a_share and ratio.mean() < 0.9)
        if len(ratio) >= MANY_SCHOOLS and is_far:
            seen = f"of enrollment and students, one averages {ratio.mean():.0%} of the other"
            yield Finding(seen, data.is_compared(ENROLLMENT, str(year)), ENROLLMENT, str(year))


def zeros(data: Evidence) -> Iterator[Finding]:
    for s in data.summaries:
        if s.highest == 0 and (finding := _too_low(data, s, "0")):
            yield finding


def wrong_scale(data: Evidence) -> Iterator[Finding]:
    """For one district, source or band. scale.py has already refused a whole year like this."""
    for s in data.summaries:
        if s.part and 0 < s.highest <= 1 and (finding := _too_low(data, s, "1 or under")):
            yield finding


def inverted(data: Evidence) -> Iterator[Finding]:
    for s in data.summaries:
        rises = is_absence(s.measure) or s.measure == "dropout"
        if s.guided < 10 or not (rises or s.measure in FALLS_WITH_POVERTY):
            continue
        correlation = s.with_guide if rises else -s.with_guide
        # A mean of over 50% absent is suspect in itself, so a weaker correlation is enough.
        errors = 4.5 if s.measure != ABSENCE or s.mean <= 50 else 2.5 if s.part else 1
        if correlation < -0.15 and _standard_errors(correlation, s.guided) > errors:
            guide = "absence" if is_absence(s.measure) and s.measure != ABSENCE else "poverty"
            seen = f"it averages {s.mean:.0f}%, and {'falls' if rises else 'rises'} with {guide}"
            yield _in_one_year(data, s, seen)
        elif s.measure == ABSENCE and s.mean > 75:
            seen = f"it averages {s.mean:.0f}%"
            yield _in_one_year(data, s, seen, is_sure=s.mean > 85 and not s.part)


def inverted_totals(data: Evidence) -> Iterator[Finding]:
    schools = {s.year: s.mean for s in data.summaries if s.measure == ABSENCE and not s.part}
    groups = data.tables.group_totals[data.tables.group_totals["group"] == EVERYONE]
    for table, totals in (("totals", data.tables.totals), ("group_totals", groups)):
        for year, rate in totals.groupby("year")[RATE].mean().items():
            if year in schools and rate > schools[str(year)] and _mirrors(schools[str(year)], rate):
                seen = f"its rates average {rate:.0f}%, and the schools' {schools[str(year)]:.0f}%"
                yield Finding(seen, data.is_compared(ABSENCE, str(year)), table, str(year))


def repeated_year(data: Evidence) -> Iterator[Finding]:
    changing = {s.measure for s in data.summaries if not s.part and s.unchanged < 0.9}
    for s in data.summaries:
        # A district that feeds every student may keep its shares for years.
        may_be_kept = s.part and s.measure in DEMOGRAPHICS
        if s.unchanged >= 0.9 and s.unchanged_values >= 6 and not may_be_kept:
            # A share that never changes was probably copied to every year on purpose.
            is_choice = s.measure in SHARES and s.measure not in changing
            seen = f"{s.unchanged:.0%} of schools have exactly last year's value"
            yield _in_one_year(data, s, seen, is_sure=not is_choice)


def changed_definition(data: Evidence) -> Iterator[Finding]:
    for s in data.summaries:
        outcome = data.config.outcomes.get(s.measure)
        if s.matched < 5 or (outcome and not outcome.is_comparable(s.earlier)):
            continue
        low, high = sorted((s.before, s.after))
        times, points = high / low if low else inf, high - low
        is_rate = s.measure not in DEMOGRAPHICS
        in_pandemic = is_rate and s.earlier <= PANDEMIC_LAST and s.year >= PANDEMIC_FIRST
        is_flipped = s.with_before < -0.5 and (
            _standard_errors(s.with_before, s.matched) > 5 or _mirrors(s.before, s.after)
        )
        if is_flipped or (_is_jump(data, s, times, points) and (times > 3 or not in_pandemic)):
            seen = f"the mean of {s.matched:,} schools goes from {s.before:,.1f} in {s.earlier}"
            seen += f" to {s.after:,.1f}{', and their order is reversed' if is_flipped else ''}"
            stops = data.is_compared(s.measure, s.earlier, s.year) and not in_pandemic
            yield Finding(seen, stops, s.measure, s.year, s.part, s.name, s.earlier)


def _is_jump(data: Evidence, s: Summary, times: float, points: float) -> bool:
    if s.part or s.matched < MANY_SCHOOLS:
        if s.measure == ABSENCE and s.matched >= 10 and data.is_large(s):
            return times >= 1.75 and points >= 10
        # A district may begin, or cease, to count every student as poor.
        all_poor = s.measure == "pct_poverty" and max(s.before, s.after) > 95
        return times >= 5 and points >= 10 and not all_poor
    if s.measure == ENROLLMENT:
        return times >= 1.3
    if s.measure in SHARES:
        return points >= 20 or (times >= 1.8 and points >= 5)
    if is_absence(s.measure):
        return times >= (1.5 if s.measure == ABSENCE else 1.7) and points >= 3
    return points >= 25 or (times >= 1.8 and points >= 10)


def _too_low(data: Evidence, s: Summary, value: str) -> Finding | None:
    """Tiny shares can be real: it takes far higher ones in other years, or many schools."""
    seen = f"all {s.schools:,} schools have {value}"
    if s.other_years >= 5 + 5 * s.highest:
        is_sure = s.schools >= 5 or data.is_large(s)
        seen += f", and average {s.other_years:.1f} in other years"
    elif not s.part:
        is_sure = s.schools >= MANY_SCHOOLS
    elif s.measure in MAY_BE_TINY or s.measure.startswith(GROUP):
        return None
    else:
        # Small districts do report no absence at all, and wealthy ones next to no poverty.
        enough = 10 if s.measure == "pct_poverty" else 5 if s.highest else MANY_SCHOOLS
        is_sure = s.schools >= enough or (s.schools >= 5 and data.is_large(s))
    return _in_one_year(data, s, seen, is_sure) if is_sure or s.part else None


def _in_one_year(data: Evidence, s: Summary, seen: str, is_sure: bool = True) -> Finding:
    stops = is_sure and data.is_compared(s.measure, s.year)
    return Finding(seen, stops, s.measure, s.year, s.part, s.name)


def _mirrors(one: float, other: float) -> bool:
    """Whether two percentages are far apart, and add up to about 100."""
    return abs(one - other) > max(15, 3 * abs(one + other - 100))


def _standard_errors(correlation: float, schools: int) -> float:
    """How far a correlation is from none, by Fisher's transformation."""
    return atanh(min(abs(correlation), 0.999)) * sqrt(schools - 3)


Check = Callable[[Evidence], Iterator[Finding]]
CHECKS: dict[Check, str] = {
    total_row: "Remove its rows from every table. A publisher's totals go in totals.csv.",
    grade_bands: "These may be spans of grades, which go in the column grades. Peers come from one"
    " band, so use a few: elementary, elementary-middle, middle, middle-high, high.",
    group_count: "One of the two may count a single group, such as low-income students or one"
    " grade. Give the count of all students in both.",
    zeros: "These may be missing values written as 0, or formulas that were never calculated."
    " Leave a missing value blank. Open a workbook, calculate it and save it.",
    wrong_scale: "These may be on a scale of 0 to 1. Multiply them by 100.",
    inverted: "This may be the opposite share, such as those who are not chronically absent, or"
    " a rate of attendance. Take it from 100, or find the right column.",
    inverted_totals: "This may be the share who are not chronically absent. Take it from 100.",
    repeated_year: "Last year's figures may have been given again under a new year. Find the"
    " year's own, or remove these.",
    changed_definition: "The two years may be on different definitions or scales, or one may come"
    " from the wrong column. Ask the publisher. Once accepted, no change is measured across it.",
}
"""Each check, with the likely cause and the mend. Folders store a check's name: keep it."""
