"""Figures that cannot be what they claim. Each check takes the evidence and yields findings.

Every threshold is well beyond sound data. In five real places, absence changed by at most 1.15
times in a year (1.43 in a part), a share by 1.27 times and an outcome by 14 points; a fifth of
schools repeated a value; and a rate ran against poverty by 3 standard errors. In four, 1% of
schools fell to 0, and none in a share; the order of schools followed last year's by 0.39 or more;
and outside the pandemic, a district of five schools was 21 points over others as poor.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import atanh, inf, sqrt
from statistics import fmean

import pandas as pd

from analysis.breaks import GROUP
from analysis.makeup import NEED_OR_POVERTY
from analysis.outcome import ABSENCE
from analysis.tables import EVERYONE, SHARES, Tables
from schoolpeers.folder import second_look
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
KEEPS_ITS_ORDER = (ABSENCE, *NEED_OR_POVERTY, "ela", "math")
"""Everywhere, a school that is high in one of these tends to be high the next year."""


@dataclass(frozen=True)
class Evidence:
    config: Config
    tables: Tables
    figures: dict[str, pd.DataFrame]
    summaries: list[Summary]
    school_years: pd.DataFrame

    @cached_property
    def unlikely_zeros(self) -> dict[str, list[second_look.Zero]]:
        return {measure: second_look.unlikely_zeros(rows) for measure, rows in self.figures.items()}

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


def scattered_zeros(data: Evidence) -> Iterator[Finding]:
    for s in (s for s in data.summaries if not s.part):
        least = [zero.least for zero in data.unlikely_zeros[s.measure] if zero.year == s.year]
        if len(least) >= max(5, 0.05 * s.schools):
            seen = f"{len(least):,} of {s.schools:,} schools have exactly 0, and average"
            seen += f" {fmean(least):.1f} or more in other years"
            yield _in_one_year(data, s, seen, is_sure=not _in_pandemic(s.measure, s.year, s.year))


def lone_zero(data: Evidence) -> Iterator[Finding]:
    """Never stops. Unless it is accepted, the share is read as not reported."""
    for share in SHARES:
        for school, year, least in data.unlikely_zeros[share]:
            # A programme can move to another school and take its students along. Poverty cannot.
            if share in NEED_OR_POVERTY or least >= 25:
                seen = f"it is exactly 0, and {least:.0f}% or more in another year"
                school_id = data.tables.schools["school_id"].iloc[school]
                yield Finding(seen, False, share, year, "school_id", school_id)


def inverted(data: Evidence) -> Iterator[Finding]:
    for s in data.summaries:
        finding = _against_its_guide(data, s) or _inverted_district(data, s)
        if not finding and s.measure == ABSENCE and s.guided >= 10 and s.mean > 75:
            finding = _in_one_year(
                data, s, f"it averages {s.mean:.0f}%", s.mean > 85 and not s.part
            )
        if finding:
            yield finding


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
            seen = f"{s.unchanged:.0%} of schools have last year's value"
            yield _in_one_year(data, s, seen, is_sure=not is_choice)


def shuffled(data: Evidence) -> Iterator[Finding]:
    whole = [s for s in data.summaries if not s.part and s.matched >= MANY_SCHOOLS]
    steady = {*KEEPS_ITS_ORDER, *(s.measure for s in whole if s.with_before >= 0.7)}
    for s in whole:
        # A reversed order or a new level is a change of definition.
        if (
            not s.with_before < (0.7 if s.measure in SHARES else 0.5)
            or _is_flipped(s)
            or _is_jump(data, s)
        ):
            continue
        kept, shifted, with_ids, possible = second_look.order(data.figures[s.measure], s)
        should_keep = s.measure in steady and possible > 0.7
        is_lost = should_keep and kept < 0.2 and _errors_between(kept, 0.6, s.matched) > 3
        is_shifted = shifted > 0.6 and _errors_between(kept, shifted, s.matched) > 5
        if is_lost or is_shifted or with_ids > 0.95:
            seen = f"the order of {s.matched:,} schools no longer follows that of {s.earlier}"
            yield _between_years(data, s, f"{seen} (a correlation of {kept:.2f})")


def unrelated(data: Evidence) -> Iterator[Finding]:
    """All that can be seen of a shuffled column where there is one year. It never stops."""
    years = [s for s in data.summaries if s.measure == ABSENCE and not s.part]
    if len(years) == 1 and years[0].guided >= 100 and abs(years[0].with_guide) < 0.15:
        yield _in_one_year(data, years[0], "it hardly rises with poverty", is_sure=False)


def changed_definition(data: Evidence) -> Iterator[Finding]:
    pairs = [s for s in data.summaries if s.matched >= 3 and _is_comparable(data, s)]
    leaps = [s for s in pairs if _is_district_leap(data, s)]
    for s in pairs:
        if _is_flipped(s):
            yield _between_years(data, s, f"{_change(s)}, and their order is reversed")
        elif _is_jump(data, s) or _is_odd_fall(s):
            yield _between_years(data, s, _change(s))
        elif s in leaps:
            # One small district in a large state is a notice. Several at once are no accident.
            together = sum(o.matched for o in leaps if (o.measure, o.year) == (s.measure, s.year))
            are_many = together >= max(10, len(data.tables.schools) / 50)
            is_sure = are_many or (s.matched >= 5 and data.is_large(s))
            yield _between_years(data, s, _change(s), is_sure)


def _against_its_guide(data: Evidence, s: Summary) -> Finding | None:
    rises = is_absence(s.measure) or s.measure == "dropout"
    if s.guided < 10 or not (rises or s.measure in FALLS_WITH_POVERTY):
        return None
    correlation = s.with_guide if rises else -s.with_guide
    # A mean of over 50% absent is suspect in itself, so a weaker correlation is enough.
    errors = 4.5 if s.measure != ABSENCE or s.mean <= 50 else 2.5 if s.part else 1
    if not (correlation < -0.15 and _standard_errors(correlation, s.guided) > errors):
        return None
    guide = "absence" if is_absence(s.measure) and s.measure != ABSENCE else "poverty"
    seen = f"it averages {s.mean:.0f}%, and {'falls' if rises else 'rises'} with {guide}"
    return _in_one_year(data, s, seen)


def _inverted_district(data: Evidence, s: Summary) -> Finding | None:
    """One whose schools are too few or too alike for a correlation, and that has no sound year."""
    is_high = s.measure == ABSENCE and s.part == "district" and s.schools >= 5 and s.mean > 55
    if not is_high or s.other_years <= 50:
        return None
    usual = second_look.rate_at_its_poverty(data.figures, s)
    if not (s.mean - usual >= 25 and _mirrors(s.mean, usual)):
        return None
    schools = data.tables.schools
    # A chain of high schools for students who had dropped out can truly look like this.
    all_high = schools.loc[schools["district"] == s.name, "grade_band"].str.contains("high").all()
    is_sure = s.mean - usual >= 35 and not (all_high or _in_pandemic(ABSENCE, s.year, s.year))
    seen = f"it averages {s.mean:.0f}%, and other schools as poor about {usual:.0f}%"
    return _in_one_year(data, s, seen, is_sure)


def _is_district_leap(data: Evidence, s: Summary) -> bool:
    """Less than `_is_jump` asks of a few schools, but far more than chance gives them."""
    if s.part != "district" or s.measure not in (ABSENCE, *FALLS_WITH_POVERTY):
        return False
    low, high = sorted((s.before, s.after))
    return (
        high >= max(2.5 * low, low + (5 if s.measure == ABSENCE else 10))
        and not _in_pandemic(s.measure, s.earlier, s.year)
        and second_look.is_beyond_chance(data.figures[s.measure], s)
    )


def _is_flipped(s: Summary) -> bool:
    if s.matched < 5 or not s.with_before < -0.5:
        return False
    # The rates of a few small schools can change places by chance.
    has_order = s.matched >= 10 or s.measure in DEMOGRAPHICS
    is_clear = has_order and _standard_errors(s.with_before, s.matched) > 5
    return is_clear or _mirrors(s.before, s.after)


def _is_odd_fall(s: Summary) -> bool:
    """Absence everywhere ended the pandemic higher than it began, and then fell slowly."""
    is_whole = s.measure == ABSENCE and not s.part and s.matched >= MANY_SCHOOLS
    if not (is_whole and s.earlier <= PANDEMIC_LAST <= s.year):
        return False
    return s.before > s.after * (1.1 if s.earlier < PANDEMIC_FIRST else 1.5)


def _is_jump(data: Evidence, s: Summary) -> bool:
    low, high = sorted((s.before, s.after))
    times, points = high / low if low else inf, high - low
    if s.matched < 5 or (times <= 3 and _in_pandemic(s.measure, s.earlier, s.year)):
        return False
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


def _between_years(data: Evidence, s: Summary, seen: str, is_sure: bool = True) -> Finding:
    stops = is_sure and data.is_compared(s.measure, s.earlier, s.year)
    stops &= not _in_pandemic(s.measure, s.earlier, s.year)
    return Finding(seen, stops, s.measure, s.year, s.part, s.name, s.earlier)


def _change(s: Summary) -> str:
    start = f"{s.before:,.1f} in {s.earlier}"
    return f"the mean of {s.matched:,} schools goes from {start} to {s.after:,.1f}"


def _is_comparable(data: Evidence, s: Summary) -> bool:
    outcome = data.config.outcomes.get(s.measure)
    return not outcome or outcome.is_comparable(s.earlier)


def _in_pandemic(measure: str, first: str, last: str) -> bool:
    """Whether these years of a rate touch the pandemic's, when real rates did almost anything."""
    return measure not in DEMOGRAPHICS and first <= PANDEMIC_LAST and last >= PANDEMIC_FIRST


def _mirrors(one: float, other: float) -> bool:
    """Whether two percentages are far apart, and add up to about 100."""
    return abs(one - other) > max(15, 3 * abs(one + other - 100))


def _standard_errors(correlation: float, schools: int) -> float:
    """How far a correlation is from none."""
    return _errors_between(0, abs(correlation), schools)


def _errors_between(low: float, high: float, schools: int) -> float:
    """How many standard errors one correlation is under another, by Fisher's transformation."""
    return (atanh(0.999 * high) - atanh(0.999 * low)) * sqrt(schools - 3)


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
    scattered_zeros: "These may be missing values written as 0. Leave a missing value blank.",
    inverted: "This may be the opposite share, such as those who are not chronically absent, or"
    " a rate of attendance. Take it from 100, or find the right column.",
    inverted_totals: "This may be the share who are not chronically absent. Take it from 100.",
    repeated_year: "Last year's figures may have been given again under a new year. Find the"
    " year's own, or remove these.",
    shuffled: "In one of the two years, the column may have been sorted alone, or moved up or down"
    " a row, or be another column. Copy it from the publisher's file again.",
    unrelated: "Either column may have been sorted alone, or moved up or down a row.",
    changed_definition: "The two years may be on different definitions or scales, or one may come"
    " from the wrong column. Ask the publisher. Once accepted, no change is measured across it.",
    lone_zero: "It may be a missing value written as 0, so it is read as not reported.",
}
"""Each check, with the likely cause and the mend. Folders store a check's name: keep it."""
