"""A result table's rows, school by school, as plain Python values."""

from collections import namedtuple
from typing import Any

import numpy as np
import pandas as pd

Row = Any
"""A named tuple: one row of a result table."""


class SchoolRows:
    """Rows are made when asked for: as Python objects, all of a large state's would not fit."""

    def __init__(self, table: pd.DataFrame) -> None:
        """`school_id` is a column or the index. A school's rows keep their order."""
        keys = table.get("school_id", table.index)
        codes, ids = pd.factorize(np.asarray(keys, dtype=object))
        order = np.argsort(codes, kind="stable")
        ends = np.bincount(codes).cumsum().tolist()
        self._spans = dict(zip(ids, map(slice, [0, *ends], ends), strict=True))
        columns = {str(name): np.asarray(column) for name, column in table.items()}
        self._values = np.zeros(len(table), [(name, own.dtype) for name, own in columns.items()])
        for name, column in columns.items():
            self._values[name] = column[order]
        row: Any = namedtuple("row", list(table.columns))  # type: ignore[misc]
        self._make = row._make

    def all(self, school_id: str) -> list[Row]:
        span = self._spans.get(school_id)
        return list(map(self._make, self._values[span].tolist())) if span else []

    def one(self, school_id: str) -> Row | None:
        return next(iter(self.all(school_id)), None)

    def in_year(self, school_id: str, year: str) -> Row:
        rows = self._values[self._spans[school_id]]
        return self._make(rows[rows["year"].tolist().index(year)].item())

    def by_year(self, school_id: str) -> dict[str, Row]:
        return {row.year: row for row in self.all(school_id)}
