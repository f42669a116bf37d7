"""Numbers as the text of a data folder's cells, in which `>95`, `s` and a blank have meanings."""

import numpy as np
import pandas as pd

from schoolpeers.folder import cells

SUPPRESSED = "s"


def number(column: pd.Series) -> pd.Series:
    """The exact values of a rewritten column: a bound or a mark is NaN."""
    return pd.to_numeric(column, errors="coerce").astype(float)


def written(values: pd.Series) -> pd.Series:
    """Numbers as text, to two decimals; NaN is a blank."""
    return cells.each_distinct(
        values.round(2).fillna(-1), lambda value: "" if value == -1 else f"{value:.10g}"
    )


def share_under(limit: int, students: pd.Series) -> pd.Series:
    """The bound on the share of a group that was hidden for having under `limit` students.

    Read as missing, such a share would be filled with the median of other schools, which is far
    too high for a school that has almost none. It is NaN where the whole school is that small.
    """
    total = students.where(students > limit)
    nearest, least = (1000 * limit / total).round(), np.floor(1000 * (limit - 1) / total) + 1
    return nearest.clip(lower=least) / 10
