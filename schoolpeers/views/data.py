"""The data page: the downloads and their keys, and where the numbers come from."""

from dataclasses import dataclass

from schoolpeers.views.download import Download
from schoolpeers.views.table import Table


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
    other_outcomes: Table
    notes: list[str]
    """Those that name no school."""
    accepted: list[tuple[str, tuple[str, ...]]]
    """The newsroom's reason for keeping some figures, and what they were flagged as."""
