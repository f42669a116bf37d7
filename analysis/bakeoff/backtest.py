"""What a listing is worth: how the schools flagged so far stood the next year."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.arithmetic import HIGHER, LOWER
from analysis.settings import Years, shift_year


@dataclass(frozen=True)
class Outcome:
    """A case is a school and a next year in which it was scored. Shares are percentages."""

    cases: int
    still_flagged: float
    """Flagged again, on the same side."""
    same_side: float
    """Still on that side of its expected rate, flagged or not."""
    gap_before: float
    gap_after: float
    """Mean gaps in points, counted toward the flagged side."""


@dataclass(frozen=True)
class BackTest:
    """Each is None where the scored years hold no such case."""

    one_year: Outcome | None
    two_years: Outcome | None
    confirmed: Outcome | None
    """Flagged two years running, and outside the usual range in both."""


def back_test(scores: pd.DataFrame, years: Years) -> BackTest:
    rows = scores[scores["year"].isin(years.scored)].set_index(["school_id", "year"])
    rows = rows[["gap", "side", "range_side"]]
    flagged = rows[rows["side"] != ""]
    before, after = (_in_year(rows, flagged, offset) for offset in (-1, 1))
    twice = flagged["side"] == before["side"]
    outside = (flagged["range_side"] == flagged["side"]) & (before["range_side"] == flagged["side"])
    return BackTest(
        one_year=_outcome(flagged, after),
        two_years=_outcome(flagged[twice], after[twice]),
        confirmed=_outcome(flagged[twice & outside], after[twice & outside]),
    )


def _in_year(rows: pd.DataFrame, flagged: pd.DataFrame, offset: int) -> pd.DataFrame:
    """For each row of `flagged`, the same school's row `offset` years on."""
    keys = [(school_id, shift_year(year, offset)) for school_id, year in flagged.index]
    return rows.reindex(keys).set_axis(flagged.index)


def _outcome(flagged: pd.DataFrame, after: pd.DataFrame) -> Outcome | None:
    known = after["gap"].notna()
    if not known.any():
        return None
    flagged, after = flagged[known], after[known]
    toward = flagged["side"].map({HIGHER: 1, LOWER: -1})
    return Outcome(
        cases=len(flagged),
        still_flagged=100 * float((after["side"] == flagged["side"]).mean()),
        same_side=100 * float((toward * after["gap"] > 0).mean()),
        gap_before=float(np.mean(toward * flagged["gap"])),
        gap_after=float(np.mean(toward * after["gap"])),
    )
