"""Which years play which part, and every threshold of the method."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from analysis.breaks import Break
from analysis.settings_base import Settings

MOST_CLUSTERS = 6  # as many as a map can tell apart by shape


class Years(Settings):
    """School years, written `2024-25`. Each tuple runs from earliest to latest."""

    scored: tuple[str, ...] = Field(min_length=1)
    baseline: str | None = None
    excluded: tuple[str, ...] = ()
    robustness: tuple[str, ...] = ()
    composition_start: str | None = None
    benchmark: tuple[str, ...] = ()
    # Private, so that it is no key of `[years]`: a break comes from `[[accepted]]`, with a reason.
    _breaks: tuple[Break, ...] = ()

    @property
    def breaks(self) -> tuple[Break, ...]:
        return self._breaks

    def with_breaks(self, breaks: Iterable[Break]) -> "Years":
        years = self.model_copy()
        years._breaks = tuple(breaks)
        return years

    @property
    def latest(self) -> str:
        return self.scored[-1]

    @property
    def fitted(self) -> tuple[str, ...]:
        """The years that get peers, a decile and an expected rate."""
        return tuple(sorted({*self.robustness, *self.scored}))

    @property
    def endpoint(self) -> tuple[str, ...]:
        """The two years that recovery and composition end on; none where only one is scored."""
        return self.scored[-2:] if len(self.scored) >= 2 else ()

    @property
    def peak(self) -> tuple[str, ...]:
        """The years in which recovery looks for a peak."""
        if self.baseline is None or not self.endpoint:
            return ()
        return tuple(year for year in self.fitted if self.baseline < year < self.endpoint[0])

    def use_of(self, year: str) -> str:
        uses = {
            "scored": self.scored,
            "baseline": (self.baseline,),
            "robustness": self.robustness,
            "excluded": self.excluded,
        }
        return next((use for use, members in uses.items() if year in members), "history")


def shift_year(year: str, by: int) -> str:
    start = int(year[:4]) + by
    return f"{start}-{(start + 1) % 100:02d}"


def every_year(first: str, last: str) -> list[str]:
    return [shift_year(first, by) for by in range(int(last[:4]) - int(first[:4]) + 1)]


class Method(Settings):
    """The `[method]` table. Rates and shares are percentages; gaps are points."""

    adjusted_sectors: tuple[str, ...] = Field(("district",), min_length=1)
    min_students: int = Field(30, ge=1)
    outcome_cover: float = Field(80, ge=0, le=100)
    bound_jump: float = Field(25, gt=0, le=100)

    peers: int = Field(40, ge=1, le=200)
    widen_peers_to: int = Field(20, ge=0)
    min_peers: int = Field(10, ge=1)
    topic_weight: float = Field(0.5, ge=0)
    topic_scale: float = Field(30, ge=0)
    loose_points: float = Field(25, gt=0)
    sector_min_band: int = Field(30, ge=2)

    benchmark_cover: float = Field(80, ge=0, le=100)
    benchmark_min_band: int = Field(20, ge=1)
    benchmark_max_bias: float = Field(5, gt=0)
    benchmark_sds: float = Field(2, gt=0)

    schools_per_coefficient: int = Field(5, ge=2)
    scale: Literal["auto", "straight", "curved"] = "auto"
    curve_within: float = Field(3, ge=0, lt=50)
    z_flag: float = Field(2, gt=0)
    range_coverage: float = Field(95, gt=50, lt=100)
    # The test for a persistent outlier. The keys take the memo's name for it, the "outlier gate".
    gate_years: int = Field(3, ge=1)
    gate_flags: int = Field(2, ge=1)

    reading_errors: float = Field(2, ge=0)
    disagree_tail: float = Field(10, ge=0, lt=50)
    reading_holds: float = Field(75, ge=0, le=100)
    nearby_schools: int = Field(20, ge=1, le=200)
    nearby_gain: float = Field(2, ge=0, le=100)

    trend_errors: float = Field(2, ge=0)
    trend_sds: float = Field(2, ge=0)
    trend_same_schools: float = Field(75, ge=0, le=100)

    same_rate: float = Field(0.5, ge=0)
    same_schools: float = Field(90, ge=0, le=100)

    min_surge: float = Field(5, gt=0)
    recovery_tail: float = Field(5, gt=0, lt=50)
    recovery_min_band: int = Field(40, ge=2)
    recovery_errors: float = Field(2, ge=0)

    composition_points: float = Field(5, gt=0)
    composition_log_enrollment: float = Field(0.2, gt=0, le=10)

    min_cohort: int = Field(30, ge=1)
    min_transitions: int = Field(4, ge=1)
    cohort_churn: float = Field(20, gt=0)
    coherence_chance: float = Field(0.125, gt=0, le=1)

    alert_small: int = Field(100, ge=0)
    alert_turnover: float = Field(1.2, gt=1)
    alert_extreme: float = Field(1, ge=0, lt=50)
    alert_times_under: float = Field(3, gt=1)
    alert_swing: float = Field(20, gt=0)
    alert_tested: float = Field(80, ge=0, le=100)
    alert_counted: float = Field(50, ge=0, le=100)
    alert_poverty: float = Field(20, gt=0)
    alert_enrollment: float = Field(1.5, gt=1)
    alert_grades: int = Field(2, ge=1)

    # The absenteeism bake-off.
    min_stability: float = Field(0.5, ge=-1, le=1)
    max_lean: float = Field(0.3, gt=0, le=1)
    tie_margin: float = Field(0.02, ge=0)
    min_compared: int = Field(10, ge=10)
    sensitivity_peers: tuple[Annotated[int, Field(ge=1, le=200)], ...] = Field(
        (20, 80), max_length=6
    )
    coverage_points: float = Field(3, ge=0)
    coverage_errors: float = Field(2, ge=0)

    # The ten approaches.
    approach_min_schools: int = Field(30, ge=20)
    approach_group_size: int = Field(40, ge=5)
    approach_neighbours: int = Field(40, ge=2, le=200)
    approach_prior_weight: float = Field(7, gt=0)
    approach_need_weight: float = Field(0.6, gt=0)
    approach_learner_weight: float = Field(0.2, ge=0)
    approach_housing_weight: float = Field(0.2, ge=0)
    approach_starts: int = Field(3, ge=1, le=100)
    approach_seed: int = Field(0, ge=0, lt=2**32)
    approach_min_variance: float = Field(0.01, gt=0)
    approach_block_schools: int = Field(1000, ge=100)
    approach_tie: float = Field(0.02, ge=0)
    approach_tie_errors: float = Field(2, ge=0)

    # The clusters over time.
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

    def changed(self) -> dict[str, tuple[object, object]]:
        """Each setting that is not at its default, as (default, value)."""
        defaults = dict(Method())
        return {name: (defaults[name], value) for name, value in self if value != defaults[name]}
