"""Citywide totals of recovery, composition and coherence. They name no school."""

from dataclasses import dataclass

import pandas as pd

from analysis.arithmetic import HIGHER, LOWER
from analysis.coherence import coin_flip_chance
from analysis.composition import MENTIONED_ONLY
from analysis.correlation import correlation
from analysis.facts import Facts
from analysis.recovery import of_adjusted_sectors
from analysis.settings import Method


@dataclass(frozen=True)
class Sides:
    higher: int
    lower: int

    @classmethod
    def of(cls, sides: pd.Series) -> "Sides":
        return cls(int((sides == HIGHER).sum()), int((sides == LOWER).sum()))

    @property
    def total(self) -> int:
        return self.higher + self.lower


@dataclass(frozen=True)
class RecoveryTotals:
    schools: int
    median_gap: float
    back: int
    """At or under their baseline."""
    surged: int
    median_fraction: float
    median_gap_earlier: float
    median_gap_later: float
    baseline_correlation: float
    """Of the gap with the baseline rate."""


@dataclass(frozen=True)
class CompositionTotals:
    schools: int
    stable: int
    moved: dict[str, int]
    """By measure, the commonest first."""
    stable_with_bound: int
    """Stable, but a share is given as a bound, behind which it may have moved."""


def recovery_totals(facts: Facts) -> RecoveryTotals | None:
    rows = of_adjusted_sectors(facts.recovery)
    if rows.empty:
        return None
    return RecoveryTotals(
        schools=len(rows),
        median_gap=rows["gap"].median(),
        back=int(rows["back"].sum()),
        surged=int(rows["fraction"].count()),
        median_fraction=rows["fraction"].dropna().median(),
        median_gap_earlier=rows["gap_earlier"].median(),
        median_gap_later=rows["gap_later"].median(),
        baseline_correlation=correlation(rows["baseline"], rows["gap"], facts.method),
    )


def composition_totals(drift: pd.DataFrame, stable: pd.Series) -> CompositionTotals | None:
    if stable.empty:
        return None
    moved = drift[drift["school_id"].isin(stable.index)].groupby("measure")["moved"].sum()
    commonest = moved[moved > 0].sort_values(ascending=False, kind="stable")
    tested = drift[drift["measure"] != MENTIONED_ONLY]
    bounded = tested.loc[tested["start_bounded"] | tested["end_bounded"], "school_id"]
    return CompositionTotals(
        schools=len(stable),
        stable=int(stable.sum()),
        moved={str(name): int(count) for name, count in commonest.items()},
        stable_with_bound=int(stable[stable.index.isin(bounded)].sum()),
    )


def coherence_totals(facts: Facts) -> pd.DataFrame:
    """A row per later year: schools, unanimous, high, and what coin flips would give of each."""
    rows, counts = facts.coherence, facts.coherence["transitions"]
    high_chance = {count: _chance_of_high(count, facts.method) for count in counts.unique()}
    per_school = pd.DataFrame(
        {
            "year": rows["year"],
            "schools": 1,
            "unanimous": rows["agreeing"] == counts,
            "unanimous_by_chance": coin_flip_chance(counts, counts),
            "high": rows["high"],
            "high_by_chance": counts.map(high_chance),
        }
    )
    return per_school.groupby("year").sum().reset_index()


def _chance_of_high(transitions: int, method: Method) -> float:
    agreeing = pd.Series(range(1, transitions + 1))
    chances = coin_flip_chance(agreeing, pd.Series(transitions, agreeing.index))
    return max(chances[chances <= method.coherence_chance], default=0.0)
