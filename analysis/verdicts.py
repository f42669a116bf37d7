"""The lists that name schools. Each is indexed by school_id and has a `side`."""

from dataclasses import dataclass

import pandas as pd

from analysis.facts import Facts
from analysis.model import Model
from analysis.outliers import outliers, persistence_years
from analysis.recovery import in_large_bands, recovery_outliers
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
    window = persistence_years(facts.years, model.scores, facts.method)
    scored = model.scores.loc[model.scores["year"].isin(window), "school_id"].value_counts()
    return {
        "status": scored.index[scored >= facts.method.gate_flags],
        "trend": model.trend.index,
        "recovery": in_large_bands(facts.recovery, facts.method).index,
        "coherence": facts.latest_coherence.index,
    }


def reading_differs(side: str, reading: str) -> bool:
    """A status list counts several years, and the expected rate alone, so a reading can differ."""
    return reading not in ("", side)
