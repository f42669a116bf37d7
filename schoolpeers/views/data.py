"""The data page: the downloads and their keys, and where the numbers come from."""

from dataclasses import dataclass
from typing import NamedTuple

from schoolpeers.views.download import Download
from schoolpeers.views.table import Table


class AcceptedFinding(NamedTuple):
    note: str
    """Its schools and years, and the newsroom's reason."""
    findings: tuple[str, ...]


@dataclass(frozen=True)
class DataPage:
    workbook: str
    bulk: list[Download]
    on_other_pages: list[Download]
    preview_only: list[Download]
    codes: dict[str, dict[str, str]]
    """By column, what each of its values means."""
    credit: str
    years: Table
    provisional_year: str | None
    other_outcomes: Table | None
    notes: list[str]
    """Those that name no school."""
    accepted: list[AcceptedFinding]
