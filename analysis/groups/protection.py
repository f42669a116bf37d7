"""Round, and where that is not enough withhold, until no subtraction gives a child away.

The figures are rows of groups with a `step`: what their rate is rounded to. NaN withholds one.
"""

import numpy as np
import pandas as pd

from analysis.groups.families import families
from analysis.groups.rates import exact_rate, is_rest
from analysis.groups.rounding import printed, to_nearest
from analysis.groups.subtraction import subtract, work_through
from analysis.tables import EVERYONE, REST

WHOLE_PERCENT, TENTH = 1.0, 0.1
PRINTED = ["step", "low", "high"]
"""What `coarser` changes."""


def as_printed(figures: pd.DataFrame) -> pd.DataFrame:
    """Add the true `count` where there is one, and the `low` and `high` that the print allows."""
    count = figures["absent"].fillna(to_nearest(exact_rate(figures) * figures["students"] / 100, 1))
    shown, ranges = figures["step"].notna(), printed(figures)
    return figures.assign(
        count=count,
        low=ranges["low"].clip(upper=count).where(shown, 0),
        high=ranges["high"].clip(lower=count).where(shown, figures["students"]),
    )


def coarser(figures: pd.DataFrame, chosen: pd.Index) -> pd.DataFrame:
    """With the chosen figures rounded further or, if that cannot be, withheld."""
    step = figures["step"].copy()
    step[chosen] = np.where(step[chosen] < WHOLE_PERCENT, WHOLE_PERCENT, np.nan)
    # The rest would give away a group that is not shown.
    is_shown = step.notna().groupby(figures["sides"]).transform("all")
    step = step.where(is_shown | ~figures["is_rest"])
    return as_printed(figures.assign(step=step))


def protect(figures: pd.DataFrame, headlines: pd.DataFrame, unit: list[str]) -> pd.DataFrame:
    """Guard each unit's groups against its own totals, giving up the smallest group first.

    `headlines` are the units' exact figures that are printed elsewhere: students, count, source.
    Gives the figures `as_printed`, with low, high and nearly_tells as `work_through` leaves them.
    """
    figures = _with_sides(figures, unit)
    figures = coarser(figures, figures.index[:0])
    wholes, parts = _sums(figures, headlines, unit)
    known = work_through(figures, wholes, parts)
    while (is_suspect := known["tells"] & figures["step"].notna()).any():
        suspects = figures[is_suspect].sort_values(["step", "students"], kind="stable")
        chosen = suspects.drop_duplicates("unit")
        again = figures["unit"].isin(chosen["unit"])
        figures.loc[again, PRINTED] = coarser(figures[again], chosen.index)[PRINTED]
        parts = parts[again.to_numpy()[parts["figure"]]]
        known[again] = work_through(figures, wholes, parts)[again]
    return figures.assign(**known)


def _with_sides(figures: pd.DataFrame, unit: list[str]) -> pd.DataFrame:
    """Number each `unit`, and each group's two `sides`. A rest without its group is withheld."""
    group, names = pd.factorize(figures["group"])
    named = pd.factorize(names.str.removeprefix(REST))[0][group]
    units = figures.groupby(unit).ngroup()
    sides, rest = units * len(names) + named, is_rest(figures["group"])
    step = figures["step"].mask(rest & ~sides.isin(sides[~rest]))
    return figures.assign(unit=units, sides=sides, is_rest=rest, step=step)


def _sums(
    figures: pd.DataFrame, headlines: pd.DataFrame, unit: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Every family of one source's groups, against every total that it could be taken from."""
    figures = figures.assign(
        figure=np.arange(len(figures)), counted=figures.groupby(["unit", "source"]).ngroup()
    )
    group, names = pd.factorize(figures["group"])
    named = pd.Series([families(name) for name in names], dtype=object).explode()
    kinds = pd.DataFrame({"group": named.index.astype(int), "family": pd.factorize(named)[0]})
    members = figures[["figure", "counted", "students", "count"]].assign(group=group).merge(kinds)
    # A family with one member is that group alone, which is a family already.
    is_first = members["family"].isin(kinds.drop_duplicates("group")["family"])
    members = members[is_first | members.duplicated(["counted", "family"], keep=False)]

    totals = _totals(figures, members, headlines, unit)
    parts = members[["figure", "counted", "family"]].merge(totals.reset_index(names="total"))
    parts["sum"] = parts.groupby(["total", "family"]).ngroup()
    wholes = parts.drop_duplicates("sum").sort_values("sum")
    return wholes.assign(low=wholes["count"], high=wholes["count"]), parts[["sum", "figure"]]


def _totals(
    figures: pd.DataFrame, members: pd.DataFrame, headlines: pd.DataFrame, unit: list[str]
) -> pd.DataFrame:
    """By `counted`: students and count. Each is taken to be known exactly, which errs safely."""
    columns = ["counted", "students", "count"]
    own = figures.loc[(figures["group"] == EVERYONE) & figures["count"].notna(), columns]
    # Without a total, a reader can make one from a family that takes in everyone.
    added = members[~members["counted"].isin(own["counted"])].dropna(subset="count")
    added = added.groupby(["counted", "family"], as_index=False).agg(
        students=("students", "sum"), count=("count", "sum"), groups=("count", "size")
    )
    added = added[added["groups"] > 1].sort_values("students", kind="stable")
    # Two named sources count different students, so their difference is nobody's figure.
    sources = figures.drop_duplicates("counted")[[*unit, "counted", "source"]]
    beside = sources.merge(headlines, on=unit, suffixes=("", "_of_headline"))
    named = beside[["source", "source_of_headline"]]
    is_other = named.ne("").all(axis="columns") & (named["source"] != named["source_of_headline"])
    beside = beside[~is_other | ~beside["counted"].isin(own["counted"])]
    found = [own, added.drop_duplicates("counted", keep="last")[columns], beside[columns]]
    return pd.concat(found).drop_duplicates(ignore_index=True)


def gives_away(wholes: pd.DataFrame, parts: pd.DataFrame) -> set[int]:
    """Those of `wholes` that, less their parts, tell on the rest or undo a part's protection.

    A part has the index of its `whole`, and the columns that `protect` gives. One that needs its
    doubt must keep a student's worth of it on either side.
    """
    parts = parts[parts["whole"].isin(wholes.index)]
    if parts.empty:
        return set()
    of, whole = pd.factorize(parts["whole"].to_numpy())
    size, count, low, high = (parts[c].to_numpy() for c in ("students", "count", "low", "high"))
    worked = subtract(wholes.loc[whole, ["students", "low", "high"]], of, size, low, high)
    is_closer = np.where(
        np.isnan(count),
        worked.high - worked.low < np.minimum(high - low, 2),
        (worked.low > np.maximum(low, count - 1)) | (worked.high < np.minimum(high, count + 1)),
    )
    return {*whole[worked.tells], *whole[of[is_closer & needs_doubt(parts)]]}


def leaves_no_room(wholes: pd.DataFrame, parts: pd.DataFrame) -> set[int]:
    """Those of `wholes` that would be printed otherwise if a protected part were a student off.

    Any other leaves each school as safe as it was, however its figures are combined. `parts` are
    those that `needs_doubt`. A whole that `hides_some` has more, which are not listed.
    """
    may_rise = parts.loc[~(parts["count"] >= parts["high"]), "whole"]
    may_fall = parts.loc[~(parts["count"] <= parts["low"]), "whole"]
    count, hides_some = wholes["count"], wholes["hides_some"]
    at_top = ~(count < wholes["high"]) & (count != wholes["students"])
    at_bottom = ~(count > wholes["low"]) & (count != 0)
    at_top &= hides_some | wholes.index.isin(may_rise)
    at_bottom &= hides_some | wholes.index.isin(may_fall)
    return set(wholes.index[at_top | at_bottom])


def needs_doubt(parts: pd.DataFrame) -> pd.Series:
    return parts["nearly_tells"] | parts["step"].isna()
