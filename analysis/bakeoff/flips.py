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
    Only schools that both score, and on whose side they differ."""

    def only(self, which: str) -> pd.DataFrame:
        """Those that `first` or `second` flags. One flagged on opposite sides is under each."""
        return self.schools[self.schools[f"side_{which}"] != ""]


def flip_diffs(field: Field, facts: Facts) -> list[FlipDiff]:
    """One for each pair of candidates and each year that is scored for both, earliest first."""
    diffs = []
    for first, second in PAIRS:
        for year in scored_years(facts, first, second):
            if year in field[first] and year in field[second]:
                one, other = (field[each][year][COMPARED] for each in (first, second))
                rows = one.add_suffix("_first").join(other.add_suffix("_second"), how="inner")
                alike = rows["side_first"] == rows["side_second"]
                both = int((alike & (rows["side_first"] != "")).sum())
                diffs.append(FlipDiff(first, second, year, both, rows[~alike]))
    return diffs
