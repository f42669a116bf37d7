"""The guide for reporters."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Guide:
    """Each is a list of names, as they read in a sentence."""

    compared_sectors: list[str]
    peer_shares: list[str]
    need_shares: list[str]
