"""The change in a raw rate between two years, of a school or of a sum of schools.

`rows` have school_id, year, students, rate and source, and may be of any outcome.
"""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np
import pandas as pd

from analysis.arithmetic import denoise, first_that_applies, sampling_variance, side, side_beyond
from analysis.breaks import across_break
from analysis.jumps import across_jump
from analysis.outcome import ABSENCE, BUILT_IN, Outcome
from analysis.panel import EXTREMES
from analysis.settings import Method, Years, shift_year
from analysis.sums import SchoolSets

MOST_AT_EXTREMES = 1
"""The percentage of an area's students at such schools that cannot sway its change."""


class NoChange(StrEnum):
    """Why two rates are not set against each other. The first that applies is given."""

    EXCLUDED_YEAR = "excluded_year"
    BREAK = "break"
    EXTREME_RATE = "extreme_rate"
    OTHER_SOURCE = "other_source"


def spans(rows: pd.DataFrame, years: Years) -> pd.DataFrame:
    """since, year: each year from the one before, the baseline and the first scored year."""
    present = set(rows["year"].unique())
    starts = {years.baseline or years.scored[0], years.scored[0]}
    pairs = {(shift_year(year, -1), year) for year in present}
    pairs |= {(since, year) for since in starts for year in present if since < year}
    return pd.DataFrame(sorted(pairs), columns=["since", "year"], dtype="str")


def school_changes(
    rows: pd.DataFrame,
    jumps: pd.DataFrame,
    years: Years,
    method: Method,
    outcome: Outcome = BUILT_IN[ABSENCE],
) -> pd.DataFrame:
    """A row per school and each of the `spans` in which it has both rates.

    rate_before, rate, students_before, students. why_not: a `NoChange`, or "" where there is a
    `change`. direction: "" where the rates are about the same. clear: the change is beyond
    sampling error. jumped: the school's poverty, enrollment or grades jumped in between.
    """
    pairs = paired(rows, years, outcome)
    change = denoise(pairs["rate"] - pairs["rate_before"]).where(pairs["why_not"] == "")
    noise = sampling_variance(pairs["rate"], pairs["students"])
    noise += sampling_variance(pairs["rate_before"], pairs["students_before"])
    return pairs.assign(
        change=change,
        direction=side(change >= method.same_rate, change <= -method.same_rate),
        clear=side_beyond(change, method.trend_errors * noise**0.5) != "",
        jumped=across_jump(jumps, pairs),
    ).sort_values(["school_id", "year", "since"], ignore_index=True)


def summed_changes(
    sums: pd.DataFrame,
    pairs: pd.DataFrame,
    sets: SchoolSets,
    years: Years,
    method: Method,
    outcome: Outcome = BUILT_IN[ABSENCE],
) -> pd.DataFrame:
    """From `summed_rates` and `paired`: a row per set and each of the `spans` that it has.

    rate_before, rate and change are those of the whole sums, unless `like_for_like`: then they
    are of the `schools` whose rates in the two years can be compared, and a page must say so.
    With no such school they are NaN. cover: those schools' percentage of the students, in the
    year where that is less. broken: an accepted break parts the two years at some school.
    parted: the years are adjacent, and a chart should not join their sums.
    """
    key, between = [*sets.by, "since", "year"], spans(sums, years)
    earlier = sums.rename(columns={"year": "since"})
    both = sums.merge(between, on="year").merge(earlier, on=key[:-1], suffixes=("", "_before"))
    both = both.sort_values(key, ignore_index=True)
    matched = both[key].merge(_comparable_sums(pairs, sets), how="left", on=key)

    covers = [matched[name].fillna(0) / both[name] for name in ("students", "students_before")]
    cover = denoise(100 * pd.concat(covers, axis=1).min(axis=1))
    broken = matched["broken"] > 0
    swayed = np.maximum(both["at_extremes"], both["at_extremes_before"]) > MOST_AT_EXTREMES
    swayed &= not outcome.extremes_are_real
    like_for_like = (cover < method.same_schools) | (cover == 0) | broken | swayed
    rate = both["rate"].mask(like_for_like, matched["weighted"] / matched["students"])
    alike_before = matched["weighted_before"] / matched["students_before"]
    before = both["rate_before"].mask(like_for_like, alike_before)
    since, year = both["since"], both["year"]
    is_adjacent = since == year.map({each: shift_year(each, -1) for each in between["year"]})
    is_excluded = since.isin(years.excluded) | year.isin(years.excluded)
    return both[key].assign(
        rate_before=before,
        rate=rate,
        change=denoise(rate - before),
        like_for_like=like_for_like,
        schools=matched["alike"].fillna(0).astype(int),
        cover=cover,
        broken=broken,
        parted=like_for_like & is_adjacent & ~is_excluded,
    )


def _comparable_sums(pairs: pd.DataFrame, sets: SchoolSets) -> pd.DataFrame:
    """By set and span: totals over the schools whose two rates are `alike`."""
    is_summed = (pairs["students"] > 0) & (pairs["students_before"] > 0)
    # A change of source is a caveat on one school. Sums of mixed sources are all that there is.
    alike = is_summed & pairs["why_not"].isin(["", NoChange.OTHER_SOURCE])
    figures = {"alike": alike, "broken": is_summed & (pairs["why_not"] == NoChange.BREAK)}
    for when in ("", "_before"):
        students = figures[f"students{when}"] = pairs[f"students{when}"] * alike
        figures[f"weighted{when}"] = students * pairs[f"rate{when}"]
    return sets.add_up(pairs, ["since", "year"], **figures)


def paired(
    rows: pd.DataFrame, years: Years, outcome: Outcome, unit: Sequence[str] = ("school_id",)
) -> pd.DataFrame:
    """The first columns of `school_changes`, for each `unit`: a school, or some part of one."""
    between = spans(rows, years)
    rated = rows.loc[rows["rate"].notna(), [*unit, "year", "students", "rate", "source"]]
    earlier = rated.rename(columns={"year": "since"})
    pairs = rated.merge(between, on="year").merge(
        earlier, on=[*unit, "since"], suffixes=("", "_before")
    )
    since, year = pairs["since"], pairs["year"]
    unlike = [each for each in between["since"] if not outcome.is_comparable(each)]
    reasons = {
        NoChange.EXCLUDED_YEAR: since.isin(years.excluded) | year.isin(years.excluded),
        NoChange.BREAK: across_break(years.breaks, outcome.key, pairs["school_id"], since, year)
        | since.isin(unlike),
        NoChange.EXTREME_RATE: is_extreme(pairs["rate"], outcome)
        | is_extreme(pairs["rate_before"], outcome),
        NoChange.OTHER_SOURCE: pairs["source"] != pairs["source_before"],
    }
    pairs["why_not"] = first_that_applies(reasons)
    return pairs.drop(columns=["source", "source_before"])


def is_extreme(rates: pd.Series, outcome: Outcome) -> pd.Series:
    return rates.isin(() if outcome.extremes_are_real else EXTREMES)
