"""Shares that a publisher hid for being of few students.

Taken as unknown, such a share would be filled with a typical school's, which is far too high.
"""

import numpy as np
import pandas as pd

from analysis.settings import Method
from analysis.tables import RACE_SHARES, SHARES, Mark, exact
from schoolpeers.folder.counts import FEWEST_TO_JUDGE
from schoolpeers.folder.table import Table

CUTOFFS = (5, 30)
"""The least and the most students under which publishers hide a group."""
FAR_POINTS = Method().bound_jump


def bound_small_shares(demographics: Table) -> None:
    """If no published group of a year is under some size, read a hidden one as under that size."""
    values = demographics.values
    enrollment = exact(values, "enrollment")
    published = pd.DataFrame({share: exact(values, share) for share in SHARES})
    has_any = published.notna().any(axis="columns")
    for share in sorted(set(SHARES) - {"pct_poverty", "pct_economic_need"}):
        # A school with nothing published, or no large race, is hidden for some other reason.
        hidden = (values[f"{share}_mark"] == Mark.SUPPRESSED) & has_any
        if not hidden.any():
            continue
        # In a year that has bounds, the small groups have them, and a suppressed one is not small.
        hidden &= ~(values[f"{share}_mark"] == Mark.BELOW).groupby(values["year"]).transform("any")
        if share in RACE_SHARES:
            hidden &= published[list(RACE_SHARES)].sum(axis="columns") >= 50
        if hidden.sum() < FEWEST_TO_JUDGE:
            continue
        sizes = (published[share] * enrollment / 100).round()
        cutoff = sizes.where(sizes > 0).groupby(values["year"]).transform(_cutoff)
        bound = np.ceil(1000 * cutoff / enrollment) / 10
        rows = hidden & (bound < 100)
        can_be_all = share not in RACE_SHARES and may_hide_nearly_all(published, enrollment, share)
        rows &= ~may_be_large(bound, published[share], values["school_id"], can_be_all)
        values.loc[rows, share], values.loc[rows, f"{share}_mark"] = bound[rows], Mark.BELOW.value
        demographics.mention(
            rows,
            f"no published {share} is of under about {cutoff[rows].median():.0f} students, so a"
            " suppressed one is read as a bound.",
        )


def may_hide_nearly_all(shares: pd.DataFrame, students: pd.Series, group: str) -> bool:
    """Whether a group's mark may also stand for all of a school but a few students.

    `shares` has each group's published ones. A group that is published where it lacks only a
    student or two is not hidden in that way, and nor is one that is seldom most of a school.
    """
    others = (100 - shares).mul(students / 100, axis="index").round()
    shown_nearly_all = others.isin([1, 2]).any()
    own = shares[group]
    if shown_nearly_all[group] or not (group == "poverty" or own.quantile(0.95) > 50):
        return False
    # Other groups show the publisher's rule, but one that often nears 100% may have its own.
    return bool(not shown_nearly_all.any() or own.quantile(0.99) >= 90)


def may_be_large(
    bounds: pd.Series, shares: pd.Series, schools: pd.Series, can_be_all: pd.Series | bool
) -> pd.Series:
    """Where a hidden share cannot be taken to be under its bound. `shares` are the published ones.

    The school's other years decide. Without any, the other schools do.
    """
    own_least = shares.groupby(schools, observed=True).transform("min")
    is_belied = own_least > bounds + FAR_POINTS
    is_unheard_of = (shares.min() > bounds + FAR_POINTS) & (shares.count() >= FEWEST_TO_JUDGE)
    return is_belied | (~(own_least < 50) & (is_unheard_of | can_be_all))


def _cutoff(sizes: pd.Series) -> float:
    """The smallest size, if sizes end there in a cliff and do not merely thin out."""
    least = sizes.quantile(0.02, interpolation="lower")
    at_edge = sizes.between(least, 1.5 * least, inclusive="left").sum()
    further = sizes.between(1.5 * least, 2 * least, inclusive="left").sum()
    is_cliff = at_edge >= max(FEWEST_TO_JUDGE, 0.8 * further) and not (sizes < least / 2).any()
    return float(least) if is_cliff and CUTOFFS[0] <= least <= CUTOFFS[1] else np.nan
