"""A table to download. Its key chooses and orders its columns, so none can go unexplained."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.tables import Mark
from schoolpeers.formats import published
from schoolpeers.pages.site import Site
from schoolpeers.pages.table_csv import table_csv
from schoolpeers.views.download import Download

DIGITS = 4
NOT_EXACT = "Why there is no rate: suppressed, not reported, or only a bound such as “under 5%”."
YEAR = {"year": "The school year.", "year_use": "The part that the year plays."}


class BulkFile(NamedTuple):
    key: Download
    rows: Callable[[], pd.DataFrame]

    def table(self) -> pd.DataFrame:
        return self.rows()[self.key.names]

    def csv(self) -> bytes:
        return table_csv(self.table())


def each_distinct(rows: pd.DataFrame, words: Callable[..., str]) -> pd.Series:
    """`words(*row)` for every row, worked out once for rows that are alike."""
    kinds = rows.groupby(list(rows.columns), sort=False, dropna=False).ngroup()
    texts = [words(*row) for row in rows[~kinds.duplicated()].to_numpy().tolist()]
    return pd.Series(np.array(texts, object)[kinds], rows.index, "str")


def not_exact(rates: pd.Series, marks: pd.Series) -> pd.Series:
    bounds = pd.DataFrame({"rate": rates.mask(marks == Mark.PUBLISHED), "mark": marks})
    return each_distinct(bounds, lambda rate, mark: mark and published(rate, mark, 1))


def year_uses(site: Site, years: pd.Series) -> pd.Series:
    return years.map({year: site.config.years.use_of(year) for year in years.unique()})


def source_titles(site: Site, keys: pd.Series) -> pd.Series:
    return keys.map({key: source.title for key, source in site.config.sources.items()})
