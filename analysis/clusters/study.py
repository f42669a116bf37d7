"""Cluster each year's schools, follow the clusters, and check them."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import pandas as pd

from analysis.clusters.grouping import CLUSTER_SHARES, can_split, seed_agreement, silhouettes, split
from analysis.clusters.matching import follow
from analysis.clusters.nearness import SPOT, nearness
from analysis.clusters.profiles import profiles
from analysis.clusters.settings import ClusterSettings
from analysis.clusters.trends import poverty_pace, trends, with_outcomes
from analysis.clusters.turnover import matches, moves
from analysis.results import Results
from analysis.tables import KEY, RACE_SHARES, Mark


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
    """The clustered rows of the panel, with their outcomes, coordinates and `cluster`."""
    left_out: pd.DataFrame
    """school_id, year: the band's other rows with demographics, for want of shares or company."""
    profiles: pd.DataFrame
    trends: pd.DataFrame
    poverty_pace: pd.DataFrame
    matches: pd.DataFrame
    moves: pd.DataFrame
    nearness: pd.DataFrame
    silhouettes: pd.DataFrame
    seed_agreement: pd.DataFrame

    @property
    def names(self) -> dict[int, str]:
        """Each cluster goes by its name in the latest year."""
        latest = self.profiles[self.profiles["year"] == self.years[-1]]
        return dict(zip(latest["cluster"], latest["name"], strict=True))


def study_clusters(results: Results) -> Clusters | NoClusters:
    panel, settings = results.panel, results.facts.method
    in_band = panel["adjusted_sector"] & (panel["grade_band"] == settings.cluster_grade_band)
    candidates = panel[in_band & panel["has_demographics"] & ~panel["borrowed"]]
    if candidates.empty:
        return NoClusters.NO_SCHOOLS
    usable = candidates[_has_shares(candidates, settings)]
    if usable.empty:
        return NoClusters.NO_SHARES
    by_year = {
        str(year): schools
        for year, schools in usable.groupby("year")
        if can_split(_points(schools), settings.cluster_count, settings)
    }
    if not by_year:
        return NoClusters.TOO_FEW

    points = [_points(schools) for schools in by_year.values()]
    labels = _followed_labels(points, settings)
    splits = dict(zip(by_year, zip(points, labels, strict=True), strict=True))
    other_counts = {year: silhouettes(*pair, settings) for year, pair in splits.items()}
    other_seeds = {year: seed_agreement(*pair, settings) for year, pair in splits.items()}

    clustered = pd.concat(by_year.values()).assign(cluster=np.concatenate(labels) + 1)
    tables = results.facts.tables
    members = (
        with_outcomes(clustered, tables)
        .merge(tables.schools[["school_id", *SPOT]], on="school_id")
        .sort_values(KEY, ignore_index=True)
    )
    all_trends = trends(members, results.facts.years, settings)
    return Clusters(
        years=tuple(by_year),
        members=members,
        left_out=candidates.drop(clustered.index)[KEY].reset_index(drop=True),
        profiles=profiles(members, all_trends, settings),
        trends=all_trends,
        poverty_pace=poverty_pace(all_trends, settings),
        matches=matches(members, settings),
        moves=moves(members),
        nearness=nearness(members),
        silhouettes=_stack_years(other_counts),
        seed_agreement=_stack_years(other_seeds),
    )


def _has_shares(schools: pd.DataFrame, settings: ClusterSettings) -> pd.Series:
    """Stand-ins may fill the gaps in a school's makeup, but not supply most of it.

    To protect a small group, publishers sometimes hide the large one too. Taken at its bound,
    an almost wholly Black school would have no Black students, and be called mixed.
    """
    marks = schools[[f"{share}_mark" for share in RACE_SHARES]]
    is_known = marks.isin([Mark.PUBLISHED, Mark.ABOVE]).set_axis(list(RACE_SHARES), axis=1)
    known = schools[list(RACE_SHARES)].where(is_known).sum(axis=1)
    has_race = (known >= settings.cluster_min_race_known) | is_known.all(axis=1)
    return has_race & schools[[*CLUSTER_SHARES, "enrollment"]].notna().all(axis=1)


def _points(schools: pd.DataFrame) -> np.ndarray:
    return schools[CLUSTER_SHARES].to_numpy(float)


def _followed_labels(points: list[np.ndarray], settings: ClusterSettings) -> list[np.ndarray]:
    count, starts, seed = settings.cluster_count, settings.cluster_starts, settings.cluster_seed
    return follow(points, [split(year, count, starts, seed) for year in points])


def _stack_years(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["year"]).reset_index("year").reset_index(drop=True)
