"""Groups whose size was taken to be small because it is hidden, where the figures say otherwise.

Some publishers use one mark for a few students and for all but a few.
"""

import numpy as np
import pandas as pd

from analysis.tables import EVERYONE, REST
from schoolpeers.folder.small_shares import may_be_large, may_hide_nearly_all
from schoolpeers.formats import count
from schoolpeers.importers.recipes import amounts
from schoolpeers.importers.recipes.facts import FEW
from schoolpeers.importers.recipes.gathering import Figures
from schoolpeers.importers.recipes.model import ENROLLMENT, SHARE, STUDENTS
from schoolpeers.importers.recipes.shares import (
    OTHER_RACES,
    RACES,
    of_group,
    of_groups,
    spread_over,
)
from schoolpeers.importers.report import Report, some


def without_doubtful_bounds(
    figures: Figures, limit: int, enrolled: pd.Series, line: str, report: Report
) -> Figures:
    """One table's figures, in which such a size is only hidden. `limit` is its `hidden_under`."""
    figures, named = dict(figures), set()
    for field in figures.keys() & {ENROLLMENT, STUDENTS, FEW}:
        sizes = of_groups(figures, field)
        totals = amounts.exact(of_group(sizes))
        whole = totals if len(totals) else enrolled
        shares = amounts.percent_of(sizes, spread_over(whole, sizes))
        is_small = (sizes["low"] < limit) & (sizes["high"] > sizes["low"])
        bounds = shares["high"][is_small & amounts.is_bounded(shares)]
        published = amounts.exact(of_groups(figures, SHARE) if field == FEW else shares)
        doubted = _doubted(bounds, published, whole)
        own = figures[field] = figures[field].copy()
        own.loc[own.index.isin([(*key, EVERYONE) for key in doubted])] = 0.0, np.inf
        named |= {" ".join(key[1:]) for key in doubted}
    if named:
        report.check.append(
            f"{line}: a hidden group may be large, and not under {limit} students,"
            f" {count(len(named), 'time')}, so its size is left unknown: {some(named)}. If a mark"
            " only ever means a small group, list it under small."
        )
    return figures


def _doubted(bounds: pd.Series, published: pd.Series, totals: pd.Series) -> list[tuple[str, ...]]:
    """The level, who, year and group of each bound that the published shares put in doubt."""
    limits = bounds.unstack("group").drop(columns=EVERYONE, errors="ignore")
    shares = published.unstack("group")
    shares = shares.reindex(shares.index.union(limits.index))
    shares = shares.reindex(columns=shares.columns.union(limits.columns))
    limits, students = limits.reindex(shares.index), totals.reindex(shares.index)
    who = shares.index.to_frame()["who"].to_numpy()
    doubted = []
    for group in limits.columns:
        races = [*RACES, *OTHER_RACES]
        rivals = races if group in races else [REST + group, group.removeprefix(REST)]
        # A group is not nearly the whole school if students outside it are published.
        can_be_all = (shares.filter(rivals).sum(axis="columns") < limits[group]) & (
            may_hide_nearly_all(shares, students, group)
        )
        large = may_be_large(limits[group], shares[group], pd.Series(who, shares.index), can_be_all)
        doubted += [(*key, group) for key in shares.index[large & limits[group].notna()]]
    return doubted
