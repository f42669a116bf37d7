"""What each measure's means show: which cluster stands apart, and which changes may be stated."""

from dataclasses import dataclass
from typing import Literal

import pandas as pd

from analysis.clusters.trends import FIXED, YEARLY
from analysis.outcome import Outcome
from analysis.settings import Years

Course = Literal["fell", "rose", "flat", "uneven"]


@dataclass(frozen=True)
class Trend:
    """One share or outcome. A cluster is singled out only where it is clear of the others."""

    outcome: Outcome | None
    years: list[str]
    hides_years: bool
    """Earlier years are left out, since they may be of another test."""
    means: dict[tuple[str, int], dict[str, float]]
    """By membership and cluster, then year."""
    partial: set[tuple[str, int, str]]
    partial_years: list[str]
    is_widely_reported: bool
    """Otherwise its means are of a few odd schools, such as high schools with a grade 8."""
    set_apart: list[str]
    breaks: list[str]
    steps: dict[str, dict[int, float]]
    """Into its last year, by membership and cluster. Empty where none may be stated."""
    apart: tuple[str, int] | None
    fell_most: int | None
    course: Course | None
    """Since its first year; None across a break."""


def find_trend(
    rows: pd.DataFrame, outcome: Outcome | None, years: Years, breaks: list[str], by: float
) -> Trend:
    """`rows` are one measure's `trends`. `by` is the lead, in points, that counts as clear."""
    last = rows["year"].max()
    kept = [y for y in set(rows["year"]) if not outcome or outcome.is_comparable(y) or y == last]
    shown = rows[rows["year"].isin(kept)]
    yearly = shown[shown["membership"] == YEARLY]
    own_years = sorted(yearly["year"].unique())
    set_apart = [
        y for y in own_years if outcome and outcome.from_attendance and y in years.excluded
    ]
    has_step = len(own_years) > 1 and not set(own_years[-2:]) & set(set_apart)

    def latest(column: str, membership: str = YEARLY) -> dict[int, float]:
        own = shown[(shown["year"] == last) & (shown["membership"] == membership)]
        own = own.dropna(subset=column)
        return dict(zip(own["cluster"], own[column], strict=True))

    means: dict[tuple[str, int], dict[str, float]] = {}
    for row in shown.to_dict("records"):
        means.setdefault((row["membership"], row["cluster"]), {})[row["year"]] = row["value"]
    partial = shown.loc[shown["partial"], ["membership", "cluster", "year"]]
    steps = {kind: latest("step", kind) if has_step else {} for kind in (YEARLY, FIXED)}
    return Trend(
        outcome=outcome,
        years=own_years,
        hides_years=len(shown) < len(rows),
        means=means,
        partial=set(partial.itertuples(index=False, name=None)),
        partial_years=sorted(yearly.loc[yearly["partial"], "year"].unique()),
        is_widely_reported=not yearly["partial"].all(),
        set_apart=set_apart,
        breaks=[year for year in breaks if own_years[0] < year <= last],
        steps=steps,
        apart=standing_apart(latest("value"), by),
        fell_most=fell_most(steps[YEARLY], by),
        course=course([*latest("change").values()], by),
    )


def course(changes: list[float], by: float) -> Course | None:
    if not changes:
        return None
    if max(map(abs, changes)) < by:
        return "flat"
    return "fell" if max(changes) <= -by else "rose" if min(changes) >= by else "uneven"


def standing_apart(values: dict[int, float], by: float) -> tuple[str, int] | None:
    """`highest` or `lowest`, and that cluster: whichever end is further from the rest."""
    ends = {"highest": _lead(values), "lowest": _lead({n: -v for n, v in values.items()})}
    end, (lead, cluster) = max(ends.items(), key=lambda item: item[1][0])
    return (end, cluster) if lead >= by else None


def fell_most(steps: dict[int, float], by: float) -> int | None:
    """The cluster whose fall clearly passed the others', where more than one fell."""
    lead, cluster = _lead({cluster: -step for cluster, step in steps.items() if step < 0})
    return cluster if lead >= by else None


def _lead(values: dict[int, float]) -> tuple[float, int]:
    """How far the largest value is past the next, and whose it is."""
    if len(values) < 2:
        return 0, 0
    first, second, *_ = sorted(values, key=values.__getitem__, reverse=True)
    return values[first] - values[second], first
