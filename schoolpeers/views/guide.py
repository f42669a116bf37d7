"""The guide for reporters."""

from dataclasses import dataclass
from typing import NamedTuple

from analysis.tallies import TrackRecord


class GroupSizes(NamedTuple):
    shown: int
    compared: int


@dataclass(frozen=True)
class Guide:
    """Each list is of names, as they read in a sentence."""

    compared_sectors: list[str]
    sectors_with_own_peers: list[str]
    peer_shares: list[str]
    need_shares: list[str]
    usual_definition: bool
    """Whether chronic absence is a tenth of school days here."""
    reading_test: TrackRecord | None
    uses_nearby: bool
    other_outcomes: list[str]
    group_sizes: GroupSizes | None
    """None where the folder has no student groups."""
