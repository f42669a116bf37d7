"""The key to a CSV. It is made beside the code that writes the file; the data page prints it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

WILD = re.compile("YEAR|OUTCOME|GROUP|SHARE|LIST|ID")
"""In a path or a column, each of these words stands for any of its kind."""


@dataclass(frozen=True)
class Download:
    title: str
    path: str
    """`data/bakeoff.csv` or `schools/ID/numbers.csv`. Empty for a file that the browser makes."""
    about: str
    """What a row is, and any warning that holds for the whole file."""
    columns: Mapping[str, str]
    """The meaning of each column and of its codes. Several may share one: `low, high`."""
    gated: bool = False
    """Only the preview has it."""

    @property
    def names(self) -> list[str]:
        return [name for together in self.columns for name in together.split(", ")]

    @property
    def is_one_file(self) -> bool:
        return bool(self.path) and not WILD.search(self.path)

    def has_path(self, path: str) -> bool:
        return _fits(self.path, path)

    def explains(self, column: str) -> bool:
        return any(_fits(name, column) for name in self.names)


def _fits(pattern: str, text: str) -> bool:
    return re.fullmatch(".+".join(map(re.escape, WILD.split(pattern))), text) is not None
