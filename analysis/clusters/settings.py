"""The `[method]` settings of the clusters over time."""

from typing import Annotated

from pydantic import Field

from analysis.settings_base import Settings

MOST_CLUSTERS = 6  # as many as a map can tell apart by shape


class ClusterSettings(Settings):
    cluster_count: int = Field(3, ge=2, le=MOST_CLUSTERS)
    cluster_grade_band: str = "high"
    cluster_map_years: tuple[Annotated[str, Field(pattern=r"^\d{4}-\d{2}$")], ...] = ()
    cluster_schools_each: int = Field(5, ge=2)
    cluster_min_race_known: float = Field(50, ge=0, le=100)
    cluster_majority: float = Field(60, ge=50, lt=100)

    # In real cities as few as one start in twenty finds the best split.
    cluster_starts: int = Field(150, ge=1, le=10_000)
    cluster_seed: int = Field(0, ge=0, lt=2**31)
    cluster_check_seeds: int = Field(5, ge=1, le=100)
    cluster_check_starts: int = Field(10, ge=1, le=10_000)

    cluster_min_carried: float = Field(50, ge=0, le=100)
    cluster_min_reporting: float = Field(80, ge=0, le=100)
    cluster_min_change: float = Field(1, gt=0)
