"""The lists that name schools. Each is indexed by school_id and has a `side`."""

from dataclasses import dataclass

import pandas as pd

from analysis.facts import Facts
from analysis.model import Model
from analysis.outliers import outliers, persistence_years
from analysis.recovery import in_large_bands, recovery_outliers
from analysis.settings import Method, Years
from analysis.trend import unusual_trends


@dataclass(frozen=True)
class Verdicts:
    status: pd.DataFrame
    """Also: confirmed, flagged_latest."""
    trend: pd.DataFrame
    recovery: pd.DataFrame
    coherence: pd.DataFrame


def find_verdicts(facts: Facts, model: Model) -> Verdicts:
    coherent = facts.latest_coherence
    return Verdicts(
        status=outliers(model.scores, facts.years, facts.method),
        trend=unusual_trends(model.trend, facts.method),
        recovery=recovery_outliers(facts.recovery, facts.method),
        coherence=coherent.loc[coherent["high"], "direction"].to_frame("side"),
    )


def eligible(facts: Facts, model: Model) -> dict[str, pd.Index]:
    """By list, the schools that its test can be tried on. With none, the list cannot be made."""
    return {
        "status": eligible_for_status(model.scores, facts.years, facts.method),
        "trend": model.trend.index,
        "recovery": in_large_bands(facts.recovery, facts.method).index,
        "coherence": facts.latest_coherence.index,
    }


def eligible_for_status(scores: pd.DataFrame, years: Years, method: Method) -> pd.Index:
    window = persistence_years(years, scores, method)
    scored = scores.loc[scores["year"].isin(window), "school_id"].value_counts()
    return scored.index[scored >= method.gate_flags]


def reading_differs(side: str, reading: str) -> bool:
    """A status list counts several years, and the expected rate alone, so a reading can differ."""
    return reading not in ("", side)
