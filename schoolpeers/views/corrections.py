"""The record of what made a site, under the newsroom's corrections."""

from dataclasses import dataclass

from schoolpeers.views.table import Table


@dataclass(frozen=True)
class SignOff:
    by: tuple[str, ...]
    on: str
    lists: list[str]


@dataclass(frozen=True)
class Corrections:
    version: str
    sign_off: SignOff | None
    provisional: str
    """Says so, if the latest year is."""
    settings: Table
    """Those that differ from the standard method."""
    checksums: Table
    download: str
