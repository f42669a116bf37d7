"""A result table's rows, school by school, as typed records of plain values."""

from typing import Generic, NamedTuple, TypeVar

import numpy as np
import pandas as pd

Row = TypeVar("Row", bound=NamedTuple)


class SchoolRows(Generic[Row]):
    """Rows are made when asked for: as Python objects, all of a large state's would not fit."""

    def __init__(self, table: pd.DataFrame, record: type[Row]) -> None:
        """The record's fields name the columns to keep. `school_id` is a column or the index."""
        keys = table.get("school_id", table.index)
        codes, ids = pd.factorize(np.asarray(keys, dtype=object))
        order = np.argsort(codes, kind="stable")
        ends = np.bincount(codes).cumsum().tolist()
        self._spans = dict(zip(ids, map(slice, [0, *ends], ends), strict=True))
        columns = {name: np.asarray(table[name]) for name in record._fields} if len(table) else {}
        self._values = np.zeros(len(table), [(name, own.dtype) for name, own in columns.items()])
        for name, column in columns.items():
            self._values[name] = column[order]
        self._make = record._make

    def all(self, school_id: str) -> list[Row]:
        span = self._spans.get(school_id)
        return list(map(self._make, self._values[span].tolist())) if span else []

    def one(self, school_id: str) -> Row | None:
        return next(iter(self.all(school_id)), None)

    def by_year(self, school_id: str) -> dict[str, Row]:
        span = self._spans.get(school_id)
        years = self._values["year"][span].tolist() if span else []
        return dict(zip(years, self.all(school_id), strict=True))
