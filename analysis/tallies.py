"""What the checks of the method come to. Shares are percentages.

These records name no school and need no pandas, so a public page's view can hold them.
"""

from dataclasses import dataclass

from analysis.outcome import Outcome

CLAIMED_SHIFT = (10, 15)
"""The design memo's unverified claim, in percentile points, for 20 or 80 peers in place of 40."""


@dataclass(frozen=True)
class Sides:
    higher: int
    lower: int

    @property
    def total(self) -> int:
        return self.higher + self.lower


@dataclass(frozen=True)
class Compared:
    """The latest year's adjusted schools. Besides `students`, each counts schools."""

    schools: int
    students: int
    filled: int
    """A share was missing."""
    carried: int
    """Of those, a share was taken from the school's own year before."""
    bounded: int
    widened: int
    loose: int
    no_percentile: int
    jumped: int
    """Its poverty, enrollment or grades jumped that year."""


@dataclass(frozen=True)
class NeedLink:
    """The correlations of the latest year's raw rate with a measure of need, and with size."""

    share: str
    correlation: float
    side: str
    """Where need is higher the rate is `higher` or `lower`; "" where the link is loose."""
    with_enrollment: float


@dataclass(frozen=True)
class TrackRecord:
    """A case is a school with a direction, compared again the next year."""

    cases: int
    same_side: float
    """Its gap is on that side, whatever its reading."""
    same_reading: float
    reversed: float
    often_changes: bool
    """So few stay on their side that a sentence which gives a reading must say so."""


@dataclass(frozen=True)
class OfficialAgreement:
    years: tuple[str, ...]
    cases: int
    same_side: float


@dataclass(frozen=True)
class NearbyTest:
    """The root mean square of the gaps, and of the gaps less the nearby gap."""

    before: float
    after: float
    helps: bool
    """Pages use the nearby gap only where it does."""


@dataclass(frozen=True)
class NextYear:
    """A case is a flagged school and a next year in which it was scored."""

    cases: int
    still_flagged: float
    """Flagged again, on the same side."""
    same_side: float
    """Still on that side of its expected rate, flagged or not."""
    gap_before: float
    gap_after: float
    """Mean gaps in points, counted toward the flagged side."""


@dataclass(frozen=True)
class BackTest:
    """Each is None where the scored years hold no such case."""

    one_year: NextYear | None
    two_years: NextYear | None
    confirmed: NextYear | None
    """Flagged two years running, and outside the usual range in both."""


@dataclass(frozen=True)
class OutcomeTotals:
    """An outcome that has readings. From `schools` to `repeated` they are of its last `year`."""

    outcome: Outcome
    years: tuple[str, ...]
    thin_years: tuple[str, ...]
    """The scored years in which too few schools have it."""
    curved: bool
    year: str
    schools: int
    r_squared: float
    readings: dict[str, int]
    directed: int
    """Its reading is higher or lower."""
    repeated: int
    """It had the same direction the year before."""
    range_groups: int
    """The kinds of school in which the usual range is tested."""
    track_record: TrackRecord | None
    official: OfficialAgreement | None
    nearby: NearbyTest | None
    back_test: BackTest
    gate_years: tuple[str, ...]
    """Empty where there is no gate."""
    confirmed: Sides
    confirmed_alike: int
    """The confirmed schools whose reading in `year` is on the side of their listing."""

    @property
    def directed_share(self) -> float:
        return 100 * self.directed / self.schools

    @property
    def accounts_for(self) -> float:
        return 100 * self.r_squared


@dataclass(frozen=True)
class PeerChoice:
    """Shifts are in percentile points, over the school-years that have a percentile both ways."""

    setting: str
    value: float
    mean_shift: float
    nine_in_ten: float
    flagged: int
    still_flagged: int

    @property
    def against_claim(self) -> str:
        low, high = CLAIMED_SHIFT
        return "under" if self.mean_shift < low else "above" if self.mean_shift > high else "in"

    @property
    def some_reach_claim(self) -> bool:
        return self.mean_shift < CLAIMED_SHIFT[0] <= self.nine_in_ten


@dataclass(frozen=True)
class FixedPeers:
    """`clear` and `listed` count trends; `_agree`, those whose percentile moved the same way."""

    year: str
    schools: int
    correlation: float
    clear: int
    clear_agree: int
    listed: int
    listed_agree: int


@dataclass(frozen=True)
class BaselineCheck:
    covariate_year: str
    schools: int
    r_squared: float
    correlation: float
    """Of its z with the latest year's."""
    listed: int
    """The persistent outliers that it scores."""
    same_side: int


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
    extreme: int
    """Left out for a rate of exactly 0 or 100."""

    @property
    def back_share(self) -> float:
        return 100 * self.back / self.schools

    @property
    def high_starts_fall(self) -> bool:
        return self.baseline_correlation < 0


@dataclass(frozen=True)
class CompositionTotals:
    schools: int
    stable: int
    moved: dict[str, int]
    """By measure, the commonest first."""
    stable_with_bound: int
    """Stable, but a share is given as a bound, behind which it may have moved."""

    @property
    def stable_share(self) -> float:
        return 100 * self.stable / self.schools


@dataclass(frozen=True)
class CoherenceTotals:
    """One pair of years, under the later. `_by_chance` is what coin flips would give."""

    year: str
    schools: int
    unanimous: int
    unanimous_by_chance: float
    high: int
    high_by_chance: float

    @property
    def high_share(self) -> float:
        return 100 * self.high / self.schools

    @property
    def chance_share(self) -> float:
        return 100 * self.high_by_chance / self.schools
