"""The methodology memo. Where the data have nothing for it, a table is empty and a figure None."""

from typing import NamedTuple

from analysis import tallies
from analysis.outcome import Outcome
from schoolpeers.views.figure import Figure
from schoolpeers.views.table import Table


class Data(NamedTuple):
    sectors: str
    """Those that are compared, as the words before "school"."""
    other_sectors: list[str]
    with_own_peers: list[str]
    """Such as "120 charter schools"."""
    universe: Table
    is_provisional: bool
    caveats: list[str]
    accepted: list[str]
    accepted_at_schools: int
    """Only counted, since the reasons may name schools."""
    breaks: Table
    changes: Table
    need_shares: list[str]
    peer_shares: list[str]
    model_terms: list[str]
    absent_shares: list[str]
    fewest_peers: int
    settings: list[tuple[str, str, str]]
    """Those that differ: name, default and value."""


class Official(NamedTuple):
    years: list[str]
    """Those in which (b) is scored."""
    check: Table
    unusable: list[tuple[str, str, int, float]]
    """Year, grade band, schools and mean gap."""
    unmatched: int


class Round(NamedTuple):
    criterion: str
    scores: list[str]
    left: list[str]


class Contest(NamedTuple):
    model: str
    """`with race` or `without race`."""
    recommendation: str
    scores: Table
    stability: Table
    lean: Table
    overlaps: Table
    official_gaps: Table
    official_expectations: list[Table]
    has_lagged: bool
    lagged_is_unstable: bool
    untested_factors: list[str]
    failed_factor: str
    """The one on which (c) fails, if it does."""
    failed_on_region: bool
    out: list[tuple[str, list[str]]]
    """Each candidate that fails, and on what."""
    unproven: list[str]
    rounds: list[Round]
    winner: str

    @property
    def details(self) -> list[Table]:
        gaps = [self.official_gaps, *self.official_expectations]
        return [self.stability, self.lean, self.overlaps, *gaps]


class Checks(NamedTuple):
    """Of the model of absence that the pages use."""

    fit: Table
    range_trials: Table
    is_range_held_out: bool
    gate: Table
    persistent: int
    back_test: Table
    next_year: tallies.NextYear | None
    has_trends: bool
    clear_trends: tallies.Sides
    listed_trends: tallies.Sides
    fixed_peers: tallies.FixedPeers | None
    other_peers: Table
    widest_shift: float
    peer_counts: list[tallies.PeerChoice]
    claimed_shift: tuple[int, int]
    other_models: Table
    baseline: tallies.BaselineCheck | None


class RawMeasures(NamedTuple):
    recovery: tallies.RecoveryTotals | None
    recovery_outliers: tallies.Sides
    composition: tallies.CompositionTotals | None
    composition_from_baseline: tallies.CompositionTotals | None
    moved: Table | None
    coherence: tallies.CoherenceTotals | None
    coherence_by_year: Table
    coherence_chance: float


class Outcomes(NamedTuple):
    """Besides absence."""

    overview: Table
    compared: list[tuple[tallies.OutcomeTotals, list[str]]]
    """Each with the groups in which its range misses."""
    raw_only: list[tuple[Outcome, str]]
    """Each with why, as a `NotCompared`."""


class Groups(NamedTuple):
    names: list[str]
    by_year: Table
    fewest_shown: int
    fewest_compared: int
    fewest_pooled: int
    least_coverage: int


class Memo(NamedTuple):
    has_model: bool
    """In the latest year."""
    curved: bool
    failures: tuple[str, ...]
    compared: tallies.Compared
    need_link: tallies.NeedLink | None
    data: Data
    official: Official
    contest: Contest
    """Under the model that the pages use."""
    other_contest: Contest | None
    checks: Checks
    raw: RawMeasures
    absence: tallies.OutcomeTotals | None
    range_misses: list[str]
    outcomes: Outcomes | None
    groups: Groups | None
    figures: dict[str, Figure | None]
