"""The publisher's own figures: its comparison groups and its totals."""

import numpy as np
import pandas as pd

from analysis.tables import GRADES
from schoolpeers.simulate.absence import Absence
from schoolpeers.simulate.grids import YEARS, Random, per_school, printed, to_rows

BROKEN_BAND, BROKEN_YEAR, BROKEN_BY = "middle", "2023-24", 0.14
FIRST_COMPARED_YEAR = "2022-23"

# The reports leave out pre-K, and a 6-12 school is in both.
REPORTS = {
    "elementary-middle": slice(GRADES.index("K"), GRADES.index("9")),
    "high": slice(GRADES.index("9"), None),
}


def benchmark_table(schools: pd.DataFrame, absence: Absence, random: Random) -> pd.DataFrame:
    comparison = absence.predictable - 0.01 + random.normal(0, 0.025, absence.predictable.shape)
    comparison[schools["grade_band"] == BROKEN_BAND, YEARS.index(BROKEN_YEAR)] += BROKEN_BY
    comparison = printed(100 * comparison.clip(0.01, 0.99))
    comparison[:, : YEARS.index(FIRST_COMPARED_YEAR)] = ""

    is_withheld = schools["role"].isin(["suppressed", "bounded_rate", "tiny"])
    is_reported = per_school((schools["sector"] == "district") & ~is_withheld)
    parts = []
    for report, grades in REPORTS.items():
        counted = absence.counted[:, :, grades].sum(axis=2)
        rate = absence.absent[:, :, grades].sum(axis=2) / counted.clip(min=1)
        parts.append(
            to_rows(
                schools,
                is_reported & (counted > 0),
                grades=report,
                students=counted,
                pct_chronically_absent=printed(100 * rate),
                pct_comparison=comparison,
            )
        )
    return pd.concat(parts)


def totals_table(
    schools: pd.DataFrame, counted: np.ndarray, absent: np.ndarray, city: str
) -> pd.DataFrame:
    """Not the sum of the schools shown: transfer schools are in, and movers count once."""
    rows = to_rows(
        schools,
        per_school(schools["sector"] != "charter"),
        students=0.98 * counted,
        chronically_absent=0.96 * absent,
        district=per_school(schools["district"]),
        region=per_school(schools["region"]),
        city=city,
    )
    counts = ["students", "chronically_absent"]
    sums = pd.concat(
        rows.groupby([area, "year"])[counts].sum() for area in ("city", "region", "district")
    )
    return sums.round().astype(int).rename_axis(["area", "year"]).reset_index()
