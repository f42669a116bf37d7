"""A table of values. A page prints it, and the same rows make its CSV."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple


class Link(NamedTuple):
    text: str
    path: str
    """From the top of the site."""


Cell = str | float | Link | None
"""Text is printed as it is, in any column. None and NaN are unknown."""


class Column(NamedTuple):
    heading: str
    kind: Literal["text", "number", "percent", "signed"] = "text"
    digits: int = 0


@dataclass(frozen=True)
class Table:
    caption: str
    """Unique in its page, since it also names the table for a screen reader."""
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    """The first cell heads its row."""

    def __bool__(self) -> bool:
        return bool(self.rows)

    def column(self, heading: str) -> list[Cell]:
        place = [column.heading for column in self.columns].index(heading)
        return [row[place] for row in self.rows]
