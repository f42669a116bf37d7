"""Several editions of one table, combined so that the later wins."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain

import pandas as pd

from schoolpeers.formats import count
from schoolpeers.importers.report import Report, some


@dataclass
class Edition:
    place: str
    rows: pd.DataFrame

    @property
    def order(self) -> tuple[str, str]:
        """An edition is as late as its last year. Of two that end together, the later name wins."""
        return (self.rows["year"].max() if "year" in self.rows else "", self.place)


@dataclass
class Parts:
    """Everything that was read, by the name of the part: `attendance`, `locations` and so on."""

    report: Report
    editions: dict[str, list[Edition]] = field(default_factory=lambda: defaultdict(list))

    def earliest_first(self, part: str) -> list[Edition]:
        editions = [edition for edition in self.editions[part] if len(edition.rows)]
        return sorted(editions, key=lambda edition: edition.order)

    def every_row(self, part: str) -> pd.DataFrame:
        """Those of all editions, the earliest first."""
        rows = [edition.rows for edition in self.earliest_first(part)]
        return pd.concat(rows) if rows else pd.DataFrame(columns=["year"], dtype=object)

    def change(self, change: Callable[[pd.DataFrame], pd.DataFrame]) -> None:
        """Apply one change to the rows of every edition that is about schools."""
        for edition in chain(*self.editions.values()):
            if "school_id" in edition.rows:
                edition.rows = change(edition.rows)

    def combined(self, part: str, key: list[str], *, strict: bool = True) -> pd.DataFrame:
        """A row for each `key`. With no such part, the table has only the key's columns.

        Contradictory rows in one file stop the import or, unless `strict`, are dropped.
        """
        editions = self.earliest_first(part)
        if not editions:
            return pd.DataFrame(columns=key, dtype=object)
        rows = pd.concat([self._once(edition, key, strict) for edition in editions])
        if revised := int(rows.drop_duplicates().duplicated(key).sum()):
            order = " < ".join(edition.place for edition in editions)
            self.report.joined.append(
                f"{part}: editions differ on {count(revised, 'row')}; the later wins ({order})"
            )
        return rows.drop_duplicates(key, keep="last").reset_index(drop=True)

    def _once(self, edition: Edition, key: list[str], strict: bool) -> pd.DataFrame:
        rows = edition.rows.drop_duplicates()
        if repeats := len(edition.rows) - len(rows):
            self.report.dropped.append(f"{edition.place}: {count(repeats, 'repeated row')}")
        clash = rows.duplicated(key, keep=False)
        if clash.any():
            keys = rows.loc[clash, key].agg(" ".join, axis=1).rename(None)
            if strict:
                complaint = "is in the file more than once, with different values. Keep one row."
                self.report.problems.add_cells(edition.place, keys, complaint)
            else:
                self.report.dropped.append(
                    f"{edition.place}: rows that contradict each other, for {some(keys)}"
                )
        return rows[~clash]
