"""The clusters' trends, picked out and labelled for a page."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from analysis.clusters.leads import fell_most, standing_apart
from analysis.clusters.study import Clusters
from analysis.clusters.trends import FIXED, YEARLY
from schoolpeers.formats import known

SHARE_NAMES = {
    "pct_black": "Black",
    "pct_hispanic": "Hispanic",
    "pct_asian": "Asian",
    "pct_white": "white",
    "pct_poverty": "low-income",
}
OUTCOME_NAMES = {
    "pct_chronically_absent": "chronic absence",
    "attendance": "daily attendance",
    "dropout": "the dropout rate",
    "graduation": "graduation",
    "college": "college enrollment",
    "ela": "English proficiency",
    "math": "math proficiency",
}


@dataclass(frozen=True)
class Series:
    """One measure's rows of `Clusters.trends`, under one kind of membership."""

    rows: pd.DataFrame

    @property
    def years(self) -> list[str]:
        return sorted(self.rows["year"].unique())

    @property
    def partial_years(self) -> list[str]:
        return sorted(self.rows.loc[self.rows["partial"], "year"].unique())

    def at(self, year: str, column: str = "value") -> dict[int, float]:
        """By cluster."""
        rows = self._records
        return {r["cluster"]: r[column] for r in rows if r["year"] == year and known(r[column])}

    @cached_property
    def _records(self) -> list[dict[Any, Any]]:
        return self.rows.to_dict("records")

    def apart(self, year: str, by: float) -> tuple[str, int] | None:
        return standing_apart(self.at(year), by)

    def fell_most(self, year: str, by: float) -> int | None:
        return fell_most(self.at(year, "step"), by)


@dataclass(frozen=True)
class Measure:
    key: str
    name: str
    yearly: Series
    fixed: Series

    @property
    def is_attendance(self) -> bool:
        """Then the folder's excluded years are not comparable with the others."""
        return self.key in ("pct_chronically_absent", "attendance")

    @property
    def is_widely_reported(self) -> bool:
        """Otherwise its means are of a few odd schools, such as high schools with a grade 8."""
        return not self.yearly.rows["partial"].all()


def measures(clusters: Clusters, names: dict[str, str]) -> list[Measure]:
    """Those of `names` that any clustered school has."""

    def series(key: str, membership: str) -> Series:
        trends = clusters.trends
        return Series(trends[(trends["measure"] == key) & (trends["membership"] == membership)])

    return [
        Measure(key, name, series(key, YEARLY), series(key, FIXED))
        for key, name in names.items()
        if key in clusters.profiles
    ]


def phrases(clusters: Clusters) -> dict[int, str]:
    """Each cluster as it reads in a sentence: `the mostly Black cluster`."""
    return {n: f"the {name[0].lower()}{name[1:]} cluster" for n, name in clusters.names.items()}
