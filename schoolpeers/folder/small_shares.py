"""Shares that a publisher hid for being of few students.

Taken as unknown, such a share would be filled with a typical school's, which is far too high.
"""

import numpy as np
import pandas as pd

from analysis.tables import RACE_SHARES, SHARES, Mark, exact
from schoolpeers.folder.table import Table

FEWEST_TO_JUDGE = 20
CUTOFFS = (5, 30)
"""The least and the most students under which publishers hide a group."""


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
        values.loc[rows, share], values.loc[rows, f"{share}_mark"] = bound[rows], Mark.BELOW.value
        demographics.mention(
            rows,
            f"no published {share} is of under about {cutoff[rows].median():.0f} students, so a"
            " suppressed one is read as a bound.",
        )


def _cutoff(sizes: pd.Series) -> float:
    """The smallest size, if sizes end there in a cliff and do not merely thin out."""
    least = sizes.quantile(0.02, interpolation="lower")
    at_edge = sizes.between(least, 1.5 * least, inclusive="left").sum()
    further = sizes.between(1.5 * least, 2 * least, inclusive="left").sum()
    is_cliff = at_edge >= max(FEWEST_TO_JUDGE, 0.8 * further) and not (sizes < least / 2).any()
    return float(least) if is_cliff and CUTOFFS[0] <= least <= CUTOFFS[1] else np.nan
