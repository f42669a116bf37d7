"""A workbook, as plain values."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Sheet(NamedTuple):
    name: str
    widths: dict[str, int]
    """By heading, in characters."""
    columns: Sequence[Sequence[str | float | bool | None]]
    """None and "" are empty cells."""
    is_prose: bool = False
    """Its lines wrap, and it has no filters."""


@dataclass(frozen=True)
class Workbook:
    title: str
    sheets: list[Sheet]
