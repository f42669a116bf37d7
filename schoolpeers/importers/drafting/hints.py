"""What only a trial import shows: schools that look set apart, and years of unusable poverty."""

import pandas as pd

from schoolpeers.importers.drafting.lexicon import SECTORS
from schoolpeers.importers.drafting.sample import Guess
from schoolpeers.importers.numbers import number
from schoolpeers.importers.report import some

SHIFT_POINTS = 15
"""Poverty does not move this far across a state unless it is counted another way."""
ALL_POOR_SCHOOLS = 0.1
NAMES_SHOWN = 40
UNMARKED = {
    "grade_bands": Guess(["middle-high", "high"]),
    "sectors": Guess("district"),
    "text": Guess(
        "The files do not mark alternative schools, and only those whose names show it are set"
        " apart. Check that a school is not one before comparing it."
    ),
}
"""The caveat that pages need for as long as sectors go by names."""


def sector_hints(schools: pd.DataFrame) -> dict[str, Guess]:
    hints = {}
    for sector, words in SECTORS.items():
        conditions, named = [], pd.Series(False, index=schools.index)
        for column in schools.columns.intersection(["name", "district"]):
            hits = {w: schools[column].str.contains(w, case=False) & ~named for w in words}
            if found := [word for word in words if hits[word].any()]:
                conditions.append({column: [f"*{word}*" for word in found]})
                named |= pd.DataFrame(hits).any(axis="columns")
        if conditions:
            names = sorted(schools.loc[named, "name"])
            listed = some(names) if len(names) > NAMES_SHOWN else "; ".join(names)
            hints[sector] = Guess(conditions, f"By their names or their districts': {listed}")
            schools = schools[~named]
    return hints


def poverty_hints(demographics: pd.DataFrame) -> dict[str, dict[str, Guess]]:
    by_year = number(demographics["pct_poverty"]).groupby(demographics["year"])
    means = by_year.mean().dropna()
    hints: dict[str, dict[str, Guess]] = {}
    if means.empty:
        return hints
    if len(shifted := means[(means - means.iloc[-1]).abs() > SHIFT_POINTS]):
        averages = ", ".join(f"{mean:.0f}% in {year}" for year, mean in means.items())
        why = f"Schools average {averages}, so these years count poverty unlike the latest."
        hints["unusable"] = {"poverty": Guess(list(shifted.index), why)}
    if (share := (by_year.get_group(means.index[-1]).dropna() == 100).mean()) > ALL_POOR_SCHOOLS:
        why = f"{share:.0%} of schools count every student as poor, as with free meals for all."
        hints["top_code"] = {"poverty": Guess(99, why)}
    return hints
