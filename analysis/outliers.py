"""Persistent outliers (D8, the memo's "outlier gate"), and which of them are confirmed."""

import pandas as pd

from analysis.arithmetic import HIGHER, LOWER, side
from analysis.settings import Method, Years


def persistence_years(years: Years, scores: pd.DataFrame, method: Method) -> tuple[str, ...]:
    """The years in which flags are counted; none where too few were scored and fitted."""
    latest = years.scored[-method.gate_years :]
    fitted = set(scores["year"].unique())
    return latest if len(latest) == method.gate_years and fitted.issuperset(latest) else ()


def persistent_side(
    scores: pd.DataFrame, years: tuple[str, ...], method: Method, column: str = "side"
) -> pd.Series:
    """By school_id: the side flagged in enough of `years`, and more often than the other."""
    flags = scores[scores["year"].isin(years)].set_index("school_id")[column]
    higher, lower = ((flags == name).groupby("school_id").sum() for name in (HIGHER, LOWER))
    return side(
        (higher >= method.gate_flags) & (higher > lower),
        (lower >= method.gate_flags) & (lower > higher),
    )


def outliers(scores: pd.DataFrame, years: Years, method: Method) -> pd.DataFrame:
    """The persistent outliers, indexed by school_id: side, confirmed, flagged_latest."""
    sides = persistent_side(scores, persistence_years(years, scores, method), method)
    sides = sides[sides != ""]
    own = scores[scores["year"].isin(years.scored)].join(
        sides.rename("persistent_side"), on="school_id", how="inner"
    )
    outside = (own["range_side"] == own["persistent_side"]).groupby(own["school_id"]).sum()
    latest = own[(own["year"] == years.latest) & (own["side"] == own["persistent_side"])]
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
