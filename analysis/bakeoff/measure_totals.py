"""Citywide totals of recovery, composition and coherence. They name no school."""

import pandas as pd

from analysis.arithmetic import HIGHER, LOWER
from analysis.coherence import coin_flip_chance
from analysis.composition import MENTIONED_ONLY, stable
from analysis.correlation import correlation
from analysis.facts import Facts
from analysis.recovery import NoRecovery, of_adjusted_sectors
from analysis.settings import Method
from analysis.tallies import CoherenceTotals, CompositionTotals, RecoveryTotals, Sides


def count_sides(sides: pd.Series) -> Sides:
    return Sides(int((sides == HIGHER).sum()), int((sides == LOWER).sum()))


def recovery_totals(facts: Facts) -> RecoveryTotals | None:
    rows = of_adjusted_sectors(facts.recovery)
    if rows.empty:
        return None
    adjusted = facts.panel.loc[facts.panel["adjusted_sector"], "school_id"].unique()
    return RecoveryTotals(
        schools=len(rows),
        median_gap=float(rows["gap"].median()),
        back=int(rows["back"].sum()),
        surged=int(rows["fraction"].count()),
        median_fraction=float(rows["fraction"].dropna().median()),
        median_gap_earlier=float(rows["gap_earlier"].median()),
        median_gap_later=float(rows["gap_later"].median()),
        baseline_correlation=correlation(rows["baseline"], rows["gap"], facts.method),
        extreme=int((facts.why_no_recovery.reindex(adjusted) == NoRecovery.EXTREME_RATE).sum()),
    )


def composition_totals(drift: pd.DataFrame) -> CompositionTotals | None:
    if (steady := stable(drift)).empty:
        return None
    moved = drift[drift["school_id"].isin(steady.index)].groupby("measure")["moved"].sum()
    commonest = moved[moved > 0].sort_values(ascending=False, kind="stable")
    tested = drift[drift["measure"] != MENTIONED_ONLY]
    bounded = tested.loc[tested["start_bounded"] | tested["end_bounded"], "school_id"]
    return CompositionTotals(
        schools=len(steady),
        stable=int(steady.sum()),
        moved={str(name): int(count) for name, count in commonest.items()},
        stable_with_bound=int(steady[steady.index.isin(bounded)].sum()),
    )


def coherence_totals(facts: Facts) -> list[CoherenceTotals]:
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
    return [CoherenceTotals(*row) for row in per_school.groupby("year").sum().itertuples()]


def _chance_of_high(transitions: int, method: Method) -> float:
    agreeing = pd.Series(range(1, transitions + 1))
    chances = coin_flip_chance(agreeing, pd.Series(transitions, agreeing.index))
    return max(chances[chances <= method.coherence_chance], default=0.0)
