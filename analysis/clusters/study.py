"""Cluster each year's schools, follow the clusters, and check them."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import pandas as pd

from analysis.clusters.findings import Trend, find_trend
from analysis.clusters.grouping import (
    CLUSTER_SHARES,
    most_clusters,
    seed_agreement,
    silhouettes,
    split,
)
from analysis.clusters.matching import follow
from analysis.clusters.nearness import SPOT, nearness
from analysis.clusters.profiles import profiles
from analysis.clusters.trends import poverty_pace, school_figures, trends
from analysis.clusters.turnover import matches, moves
from analysis.results import Results
from analysis.settings import Method
from analysis.tables import KEY, RACE_SHARES, SHARES, Mark

KEPT = [
    *(*KEY, "sector", "grade_band", "rate", "enrollment", "enrollment_given", *SHARES),
    *(f"{share}_{part}" for share in CLUSTER_SHARES for part in ("given", "mark")),
]


class NoClusters(StrEnum):
    """Why a folder cannot be clustered."""

    NO_SCHOOLS = "no_schools"
    NO_SHARES = "no_shares"
    TOO_FEW = "too_few"


@dataclass(frozen=True)
class Clusters:
    """Clusters are numbered from 1. The function that makes a table describes its columns."""

    years: tuple[str, ...]
    members: pd.DataFrame
    """The clustered rows of the panel: the KEPT columns, their coordinates and `cluster`."""
    left_out: pd.DataFrame
    """school_id, year: the band's other rows with demographics, for want of shares or company."""
    profiles: pd.DataFrame
    trends: pd.DataFrame
    by_measure: dict[str, Trend]
    """The five shares, then the outcomes, that any clustered school has."""
    poverty_pace: pd.DataFrame
    matches: pd.DataFrame
    moves: pd.DataFrame
    nearness: pd.DataFrame
    silhouettes: pd.DataFrame
    """A row per year and a column per number of clusters."""
    seed_agreement: pd.Series
    """By year, that of the seed which agreed least."""

    @property
    def names(self) -> dict[int, str]:
        """Each cluster goes by its name in the latest year."""
        latest = self.profiles[self.profiles["year"] == self.years[-1]]
        return dict(zip(latest["cluster"], latest["name"], strict=True))

    @property
    def best_counts(self) -> pd.Series:
        """By year, the number of clusters with the highest silhouette."""
        return self.silhouettes.idxmax(axis=1)

    @property
    def years_best(self) -> int:
        return int((self.best_counts == len(self.names)).sum())

    @property
    def is_natural(self) -> bool:
        """The number of clusters that is used scored highest in at least half of the years."""
        return 2 * self.years_best >= len(self.years)

    @property
    def other_kinds(self) -> pd.DataFrame:
        """The profiles of the years in which a cluster was not of the kind that it is now."""
        now = self.profiles.groupby("cluster")["kind"].transform("last")
        return self.profiles[self.profiles["kind"] != now]

    def count_marked(self, *marks: Mark) -> int:
        """The school-years in which any of the five shares has one of `marks`."""
        own = self.members[[f"{share}_mark" for share in CLUSTER_SHARES]]
        return int(own.isin(marks).any(axis=1).sum())


def study_clusters(results: Results) -> Clusters | NoClusters:
    panel, method = results.panel, results.facts.method
    in_band = panel["adjusted_sector"] & (panel["grade_band"] == method.cluster_grade_band)
    candidates = panel.loc[in_band & panel["has_demographics"] & ~panel["borrowed"], KEPT]
    if candidates.empty:
        return NoClusters.NO_SCHOOLS
    usable = candidates[_has_shares(candidates, method)]
    if usable.empty:
        return NoClusters.NO_SHARES
    by_year = {
        str(year): schools
        for year, schools in usable.groupby("year")
        if method.cluster_count <= most_clusters(_points(schools), method)
    }
    if not by_year:
        return NoClusters.TOO_FEW

    points = [_points(schools) for schools in by_year.values()]
    labels = _followed_labels(points, method)
    splits = dict(zip(by_year, zip(points, labels, strict=True), strict=True))
    other_counts = {year: silhouettes(*pair, method) for year, pair in splits.items()}
    other_seeds = {year: seed_agreement(*pair, method) for year, pair in splits.items()}

    clustered = pd.concat(by_year.values()).assign(cluster=np.concatenate(labels) + 1)
    tables, years = results.facts.tables, results.facts.years
    members = clustered.merge(tables.schools[["school_id", *SPOT]], on="school_id")
    members = members.sort_values(KEY, ignore_index=True)
    all_trends = trends(members, school_figures(members, tables), years, method)
    breaks = [each for each in years.breaks if each.concerns(members["school_id"]).any()]
    by_measure = {
        key: find_trend(
            rows,
            results.present.get(key),
            years,
            [each.year for each in breaks if each.measure == key],
            method.cluster_min_change,
        )
        for key in (*CLUSTER_SHARES, *results.present)
        if len(rows := all_trends[all_trends["measure"] == key])
    }
    return Clusters(
        years=tuple(by_year),
        members=members,
        left_out=candidates.drop(clustered.index)[KEY].reset_index(drop=True),
        profiles=profiles(members, all_trends, method),
        trends=all_trends,
        by_measure=by_measure,
        poverty_pace=poverty_pace(all_trends, method),
        matches=matches(members, method),
        moves=moves(members, breaks),
        nearness=nearness(members),
        silhouettes=pd.DataFrame.from_dict(other_counts, orient="index"),
        seed_agreement=pd.Series(other_seeds),
    )


def _has_shares(schools: pd.DataFrame, method: Method) -> pd.Series:
    """Stand-ins may fill the gaps in a school's makeup, but not supply most of it.

    To protect a small group, publishers sometimes hide the large one too. Taken at its bound,
    an almost wholly Black school would have no Black students, and be called mixed.
    """
    marks = schools[[f"{share}_mark" for share in RACE_SHARES]]
    is_known = marks.isin([Mark.PUBLISHED, Mark.ABOVE]).set_axis(list(RACE_SHARES), axis=1)
    known = schools[list(RACE_SHARES)].where(is_known).sum(axis=1)
    has_race = (known >= method.cluster_min_race_known) | is_known.all(axis=1)
    return has_race & schools[[*CLUSTER_SHARES, "enrollment"]].notna().all(axis=1)


def _points(schools: pd.DataFrame) -> np.ndarray:
    return schools[CLUSTER_SHARES].to_numpy(float)


def _followed_labels(points: list[np.ndarray], method: Method) -> list[np.ndarray]:
    count, starts, seed = method.cluster_count, method.cluster_starts, method.cluster_seed
    return follow(points, [split(year, count, starts, seed) for year in points])
