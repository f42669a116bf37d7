"""The guide for reporters."""

from dataclasses import dataclass
from typing import NamedTuple


class ReadingTest(NamedTuple):
    """How the schools that read higher or lower on absence stood a year later, in percentages."""

    same_side: float
    same_reading: float
    reversed: float
    often_changes: bool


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
    reading_test: ReadingTest | None
    uses_nearby: bool
    other_outcomes: list[str]
    has_tests: bool
    group_sizes: GroupSizes | None
    """None where the folder has no student groups."""
