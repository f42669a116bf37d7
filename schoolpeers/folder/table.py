"""One table of a folder while it is being checked: values that still know their rows."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from schoolpeers.folder.layout import Kind, Layout
from schoolpeers.folder.problems import Problems
from schoolpeers.formats import count


@dataclass(frozen=True)
class Table:
    """`text` and `values` have each of the layout's columns. Their index is the row number.

    Columns of text are categorical: change one with `cells.respelled`.
    """

    layout: Layout
    file: str
    text: pd.DataFrame
    values: pd.DataFrame
    """Each number also has `<column>_mark`, and `<column>_percent` for a percent sign."""
    given: frozenset[str]
    """The columns that the file has."""
    ignored: pd.DataFrame
    """The text of its other columns."""
    is_complete: bool
    """False if rows could not be read, so that nothing is concluded from their absence."""
    problems: Problems

    def refuse(self, column: str, bad: pd.Series, complaint: str | Callable[[int], str]) -> None:
        if column in self.given and bad.any():
            self.problems.add_cells(self.file, self.text.loc[bad, column], complaint)

    def mention(self, rows: pd.Series, remark: str) -> None:
        """A notice about some rows that are odd, but not wrong."""
        if times := int(rows.sum()):
            where = f"{count(times, 'row')}, from row " if times > 1 else "row "
            self.problems.notices.append(f"{self.file}, {where}{rows.idxmax()}: {remark}")

    def cleaned(self) -> pd.DataFrame:
        """The table as `Tables` has it."""
        types = {}
        for name, kind in self.layout.columns.items():
            types[name] = "float" if kind in (Kind.COUNT, Kind.PERCENT, Kind.DEGREES) else "str"
            if kind is Kind.PERCENT:
                types[f"{name}_mark"] = "str"
        ordered = self.values[list(types)].sort_values(list(self.layout.key), ignore_index=True)
        return ordered.astype(types)
