"""A published number as the range that it lies in, so that a hidden one can be computed with.

Amounts are the columns `low` and `high`. They are equal for an exact value; 0 and 10 for `<10`; 0
and infinity for a value that is hidden; and NaN for one that was not reported.
"""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from schoolpeers.importers.numbers import SUPPRESSED, share_under, written

ENDS = ["low", "high"]
NARROW_POINTS = 10
"""A share that is known this closely, as a sum with a hidden part is, is written as a bound."""


def exact(amounts: pd.DataFrame) -> pd.Series:
    return amounts["low"].where(amounts["low"] == amounts["high"])


def is_bounded(amounts: pd.DataFrame) -> pd.Series:
    """Exact, or with a limit: it says more than that the value is hidden."""
    return amounts["high"] < np.inf


def best(candidates: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """For each key the first amount that is bounded, or else the first that is hidden."""
    stacked = pd.concat(list(candidates))
    rank = np.select([is_bounded(stacked), stacked["high"].notna()], [0, 1], 2)
    ranked = stacked.iloc[np.argsort(rank, kind="stable")]
    return ranked[~ranked.index.duplicated()]


def rest_of(whole: pd.Series | float, amounts: pd.DataFrame) -> pd.DataFrame:
    """The whole less the amounts. It is hidden where either of them is."""
    rest = pd.DataFrame({"low": whole - amounts["high"], "high": whole - amounts["low"]})
    unknown = amounts["high"].notna() & (rest["high"].isna() | ~is_bounded(amounts))
    rest.loc[unknown] = 0, np.inf
    return rest


def percent_of(counts: pd.DataFrame, totals: pd.Series) -> pd.DataFrame:
    """Counts as shares of exact totals, which have the same index."""
    totals = totals.where(totals > 0)
    shares = 100 * counts[ENDS].div(totals, axis="index")
    few = (counts["low"] == 0) & (counts["high"] > 0) & is_bounded(counts)
    for limit in counts.loc[few, "high"].unique():
        rows = few & (counts["high"] == limit)
        shares.loc[rows, "high"] = share_under(int(limit), totals[rows])
    shares.loc[counts["high"].notna() & shares["high"].isna()] = 0, np.inf
    return shares


def percent_text(amounts: pd.DataFrame) -> pd.Series:
    low, high = amounts["low"], amounts["high"]
    above = (low > 0) & is_bounded(amounts) & ((high >= 100) | (high - low <= NARROW_POINTS))
    return _text(amounts, below=(low == 0) & (high < 100), above=above)


def count_text(amounts: pd.DataFrame) -> pd.Series:
    below = (amounts["low"] == 0) & is_bounded(amounts)
    return _text(amounts.round(), below=below, above=pd.Series(False, index=amounts.index))


def _text(amounts: pd.DataFrame, below: pd.Series, above: pd.Series) -> pd.Series:
    low, high = written(amounts["low"]), written(amounts["high"].where(is_bounded(amounts)))
    text = np.select(
        [amounts["low"].isna(), amounts["low"] == amounts["high"], below, above],
        [low, low, "<" + high, ">" + low],
        SUPPRESSED,
    )
    return pd.Series(text, index=amounts.index, dtype=object)
