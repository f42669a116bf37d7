"""What a listing is worth: how the schools flagged so far stood the next year."""

import numpy as np
import pandas as pd

from analysis.arithmetic import HIGHER, LOWER
from analysis.breaks import follows_break
from analysis.outcome import ABSENCE
from analysis.settings import Years, shift_year
from analysis.tallies import BackTest, NextYear


def back_test(scores: pd.DataFrame, years: Years, measure: str = ABSENCE) -> BackTest:
    """A next year that is counted another way is no test of a flag."""
    rows = scores[scores["year"].isin(years.scored)]
    is_new_count = follows_break(years.breaks, measure, rows).to_numpy()
    rows = rows.set_index(["school_id", "year"])[["gap", "side", "range_side"]]
    flagged = rows[rows["side"] != ""]
    before, after = _in_year(rows, flagged, -1), _in_year(rows[~is_new_count], flagged, 1)
    twice = flagged["side"] == before["side"]
    outside = (flagged["range_side"] == flagged["side"]) & (before["range_side"] == flagged["side"])
    return BackTest(
        one_year=_next_year(flagged, after),
        two_years=_next_year(flagged[twice], after[twice]),
        confirmed=_next_year(flagged[twice & outside], after[twice & outside]),
    )


def _in_year(rows: pd.DataFrame, flagged: pd.DataFrame, offset: int) -> pd.DataFrame:
    """For each row of `flagged`, the same school's row `offset` years on."""
    keys = [(school_id, shift_year(year, offset)) for school_id, year in flagged.index]
    return rows.reindex(keys).set_axis(flagged.index)


def _next_year(flagged: pd.DataFrame, after: pd.DataFrame) -> NextYear | None:
    known = after["gap"].notna()
    if not known.any():
        return None
    flagged, after = flagged[known], after[known]
    toward = flagged["side"].map({HIGHER: 1, LOWER: -1})
    return NextYear(
        cases=len(flagged),
        still_flagged=100 * float((after["side"] == flagged["side"]).mean()),
        same_side=100 * float((toward * after["gap"] > 0).mean()),
        gap_before=float(np.mean(toward * flagged["gap"])),
        gap_after=float(np.mean(toward * after["gap"])),
    )
