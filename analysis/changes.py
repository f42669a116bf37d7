"""The change in a raw rate between two years, of a school or of a sum of schools.

Each function takes rows of school_id, year, students and rate, of any outcome, with or without
their source.
"""

from enum import StrEnum

import pandas as pd

from analysis.arithmetic import denoise, first_that_applies, sampling_variance, side, side_beyond
from analysis.breaks import across_break
from analysis.jumps import across_jump
from analysis.outcome import ABSENCE, BUILT_IN, Outcome
from analysis.panel import EXTREMES
from analysis.settings import Method, Years, shift_year
from analysis.sums import summed_rates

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
    pairs = _pairs(rows, spans(rows, years), years, outcome)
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
    rows: pd.DataFrame,
    by: list[str],
    years: Years,
    method: Method,
    outcome: Outcome = BUILT_IN[ABSENCE],
) -> pd.DataFrame:
    """A row per group of `by` and each of the `spans` in which it has both sums.

    rate_before, rate and change are those of the whole sums, unless `like_for_like`: then they
    are of the `schools` whose rates in the two years can be compared, and a page must say so.
    With no such school they are NaN. cover: those schools' percentage of the students, in the
    year where that is less. broken: an accepted break parts the two years at some school.
    parted: the years are adjacent, and a chart should not join their sums.
    """
    rows = rows[rows["rate"].notna() & (rows["students"] > 0)]
    between = spans(rows, years)
    pairs = _pairs(rows, between, years, outcome, by)
    # A change of source is a caveat on one school. Sums of mixed sources are all that there is.
    alike = pairs["why_not"].isin(["", NoChange.OTHER_SOURCE])
    key = [*by, "since", "year"]
    matched = _totals(pairs[alike], key, "").join(_totals(pairs[alike], key, "_before"))

    odd = rows["students"].where(is_extreme(rows["rate"], outcome), 0)
    whole = _totals(rows, [*by, "year"], "")
    whole["odd"] = (
        100 * odd.groupby([rows[name] for name in (*by, "year")]).sum() / whole["students"]
    )
    sums = whole.reset_index()
    both = sums.merge(between, on="year").merge(
        sums.rename(columns={"year": "since"}), on=[*by, "since"], suffixes=("", "_before")
    )
    both = both.set_index(key).sort_index()
    matched = matched.reindex(both.index)

    covers = [matched[name].fillna(0) / both[name] for name in ("students", "students_before")]
    cover = denoise(100 * pd.concat(covers, axis=1).min(axis=1))
    broken = both.index.isin(pairs[pairs["why_not"] == NoChange.BREAK].set_index(key).index)
    swayed = both[["odd", "odd_before"]].max(axis=1) > MOST_AT_EXTREMES
    like_for_like = (cover < method.same_schools) | (cover == 0) | broken | swayed
    rate, before = (
        both[name].mask(like_for_like, matched[name]) for name in ("rate", "rate_before")
    )
    since, year = (both.index.get_level_values(name) for name in ("since", "year"))
    is_adjacent = since == [shift_year(each, -1) for each in year]
    is_excluded = since.isin(years.excluded) | year.isin(years.excluded)
    return pd.DataFrame(
        {
            "rate_before": before,
            "rate": rate,
            "change": denoise(rate - before),
            "like_for_like": like_for_like,
            "schools": matched["schools"].fillna(0).astype(int),
            "cover": cover,
            "broken": broken,
            "parted": like_for_like & is_adjacent & ~is_excluded,
        }
    ).reset_index()


def _pairs(
    rows: pd.DataFrame,
    between: pd.DataFrame,
    years: Years,
    outcome: Outcome,
    by: list[str] | None = None,
) -> pd.DataFrame:
    key = list(dict.fromkeys(["school_id", *(by or [])]))
    rated = rows[[*key, "year", "students", "rate"]].assign(source=rows.get("source", ""))
    rated = rated.dropna(subset="rate")
    earlier = rated.rename(columns={"year": "since"})
    pairs = rated.merge(between, on="year").merge(
        earlier, on=[*key, "since"], suffixes=("", "_before")
    )
    since, year = pairs["since"], pairs["year"]
    unlike = [
        each for each in {*between["since"], *between["year"]} if not outcome.is_comparable(each)
    ]
    reasons = {
        NoChange.EXCLUDED_YEAR: since.isin(years.excluded) | year.isin(years.excluded),
        NoChange.BREAK: across_break(years.breaks, outcome.key, pairs["school_id"], since, year)
        | since.isin(unlike),
        NoChange.EXTREME_RATE: is_extreme(pairs["rate"], outcome)
        | is_extreme(pairs["rate_before"], outcome),
        NoChange.OTHER_SOURCE: pairs["source"] != pairs["source_before"],
    }
    return pairs.drop(columns=["source", "source_before"]).assign(
        why_not=first_that_applies(reasons)
    )


def is_extreme(rates: pd.Series, outcome: Outcome) -> pd.Series:
    return rates.isin(() if outcome.extremes_are_real else EXTREMES)


def _totals(rows: pd.DataFrame, key: list[str], when: str) -> pd.DataFrame:
    """`summed_rates` of the columns that end in `when`, which its own columns then end in."""
    one_year = rows[key].assign(students=rows[f"students{when}"], rate=rows[f"rate{when}"])
    return summed_rates(one_year, key[:-1]).set_index(key).add_suffix(when)
