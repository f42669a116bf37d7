"""Criterion 4: does a measure track the publisher's own comparison figure?"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from analysis.bakeoff.candidates import RANKED, Candidate, Field, scored_years
from analysis.bakeoff.statistic import Criterion, Statistic
from analysis.correlation import correlation
from analysis.facts import Facts
from analysis.settings import Method
from analysis.tables import KEY

EXPECTED, DIFFERENCE, GAPS = "expected_correlation", "expected_difference", "gap_correlation"


def band_name(statistic: str, grade_band: str) -> str:
    return f"{statistic}_{grade_band}"


def benchmark(field: Field, facts: Facts) -> Iterator[Statistic]:
    usable = facts.official[facts.official["usable"]].set_index("school_id")
    counted = scored_years(facts, Candidate.OFFICIAL)
    for candidate in RANKED:
        for year, own in field[candidate].items():
            official = usable.loc[usable["year"] == year]
            rows = official.join(own[["expected", "gap"]].add_prefix("own_"), how="inner")
            found = _compare(rows, facts.method)
            for band, part in rows.groupby("grade_band"):
                in_band = _compare(part, facts.method)
                found |= {band_name(name, str(band)): value for name, value in in_band.items()}
            for name, value in found.items():
                yield Statistic(candidate, Criterion.BENCHMARK, name, year, value, year in counted)


def _compare(rows: pd.DataFrame, method: Method) -> dict[str, float]:
    if len(rows) < method.min_compared:
        return {}
    # The two tables count absence differently, which is no disagreement about what to expect.
    counting = rows["rate"].to_numpy() - rows["official_rate"].to_numpy()
    difference = rows["own_expected"].to_numpy() - rows["comparison"].to_numpy()
    return {
        EXPECTED: correlation(rows["own_expected"], rows["comparison"], method),
        DIFFERENCE: float(np.mean(difference - counting)),
        GAPS: correlation(rows["own_gap"], rows["gap"], method),
    }


def official_check(facts: Facts) -> pd.DataFrame:
    """A row per year and grade band of the benchmark table: schools, mean_gap, usable."""
    return (
        facts.official.groupby(["year", "grade_band"])
        .agg(schools=("gap", "size"), mean_gap=("band_mean_gap", "first"), usable=("usable", "all"))
        .reset_index()
    )


def unmatched(facts: Facts) -> int:
    """School-years with a comparison figure that cannot be matched to the whole school."""
    offered = facts.tables.benchmark.dropna(subset="pct_comparison")[KEY].drop_duplicates()
    offered = offered.merge(facts.standing[KEY])
    return len(offered) - len(facts.official)
