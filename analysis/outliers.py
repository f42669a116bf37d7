"""Persistent outliers (D8, the memo's "outlier gate"), and which of them are confirmed."""

import numpy as np
import pandas as pd

from analysis.arithmetic import HIGHER, LOWER, side
from analysis.settings import Method, Years


def persistence_years(years: Years, scores: pd.DataFrame, method: Method) -> tuple[str, ...]:
    """The years in which flags are counted; none where too few were scored and fitted."""
    latest = years.scored[-method.gate_years :]
    fitted = set(scores["year"].unique())
    return latest if len(latest) == method.gate_years and fitted.issuperset(latest) else ()


def persistent_side(scores: pd.DataFrame, years: tuple[str, ...], method: Method) -> pd.Series:
    """By school_id, where there is one: the side flagged in enough of `years`, and more often
    than the other."""
    flags = scores.loc[(scores["side"] != "") & scores["year"].isin(years), ["school_id", "side"]]
    school, ids = pd.factorize(flags["school_id"], sort=True)
    higher, lower = (
        pd.Series(np.bincount(school, flags["side"] == name), ids.rename("school_id"))
        for name in (HIGHER, LOWER)
    )
    sides = side(
        (higher >= method.gate_flags) & (higher > lower),
        (lower >= method.gate_flags) & (lower > higher),
    )
    return sides[sides != ""]


def outliers(scores: pd.DataFrame, years: Years, method: Method) -> pd.DataFrame:
    """The persistent outliers, indexed by school_id: side, confirmed, flagged_latest."""
    sides = persistent_side(scores, persistence_years(years, scores, method), method)
    own = scores[scores["school_id"].isin(sides.index) & scores["year"].isin(years.scored)]
    listed_side = own["school_id"].map(sides)
    outside = (own["range_side"] == listed_side).groupby(own["school_id"]).sum()
    latest = own[(own["year"] == years.latest) & (own["side"] == listed_side)]
    return pd.DataFrame(
        {
            "side": sides,
            "confirmed": outside.reindex(sides.index) >= method.gate_flags,
            "flagged_latest": sides.index.isin(latest["school_id"]),
        }
    )


def robustness_flips(scores: pd.DataFrame, years: Years, method: Method) -> pd.DataFrame:
    """Schools whose status changes when robustness years count too: side, side_with_robustness."""
    window = persistence_years(years, scores, method)
    wider = (*years.robustness, *window) if window else ()
    both = pd.DataFrame(
        {
            "side": persistent_side(scores, window, method),
            "side_with_robustness": persistent_side(scores, wider, method),
        }
    ).fillna("")
    return both[both["side"] != both["side_with_robustness"]]
