"""Flip-diffs: the schools that one candidate flags and another does not."""

from dataclasses import dataclass

import pandas as pd

from analysis.bakeoff.agreement import PAIRS
from analysis.bakeoff.candidates import Candidate, Field, scored_years
from analysis.facts import Facts

COMPARED = ["value", "gap", "side"]


@dataclass(frozen=True)
class FlipDiff:
    first: Candidate
    second: Candidate
    year: str
    both: int
    """How many the two flag alike."""
    schools: pd.DataFrame
    """Indexed by school_id: value, gap and side, each as `_first` and `_second`.
    Only schools that both score, and on whose side they differ. The value of (a) is the peer
    percentile, as the school's page gives it."""

    def only(self, which: str) -> pd.DataFrame:
        """Those that `first` or `second` flags: higher before lower, and the widest gap first.

        One flagged on opposite sides is under each.
        """
        rows = self.schools[self.schools[f"side_{which}"] != ""]
        widest = rows.sort_values(f"gap_{which}", key=abs, ascending=False, kind="stable")
        return widest.sort_values(f"side_{which}", kind="stable")


def flip_diffs(field: Field, facts: Facts) -> list[FlipDiff]:
    """One for each pair of candidates and each year that is scored for both, earliest first."""
    diffs = []
    for first, second in PAIRS:
        for year in scored_years(facts, first, second):
            if year in field[first] and year in field[second]:
                one, other = (_as_printed(each, field[each][year]) for each in (first, second))
                rows = one.add_suffix("_first").join(other.add_suffix("_second"), how="inner")
                alike = rows["side_first"] == rows["side_second"]
                both = int((alike & (rows["side_first"] != "")).sum())
                diffs.append(FlipDiff(first, second, year, both, rows[~alike]))
    return diffs


def _as_printed(candidate: Candidate, table: pd.DataFrame) -> pd.DataFrame:
    """The contest turns the percentile round, so that higher is more absence."""
    rows = table[COMPARED]
    return rows.assign(value=100 - rows["value"]) if candidate is Candidate.PEERS else rows
