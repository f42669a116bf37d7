"""A town in which nothing stands out, until a test plants something."""

from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.groups.study import study_groups
from analysis.leads.study import find_leads
from analysis.outcome import BUILT_IN
from analysis.results import analyse
from analysis.settings import Years
from tests.measures.paper import METHOD, row, tables

YEARS = Years(scored=("2022-23", "2023-24", "2024-25"))
FIRST, BEFORE, LATEST = YEARS.scored
SCHOOLS = 200


def ordinary(seed=0, years=YEARS.scored):
    """By school number and year. Poverty rises with the number, and every 20th is of one district.

    A school's true rate is the same every year, and within 3 points of the line.
    """
    random = np.random.default_rng(seed)
    rows = {}
    for number in range(SCHOOLS):
        poverty = 40 + number / 5
        true = 15 + poverty / 4 + random.uniform(-3, 3)
        for year in years:
            rows[number, year] = row(
                f"s{number:03}",
                year,
                rate=100 * random.binomial(600, true / 100) / 600,
                students=600,
                enrollment=600,
                poverty=poverty,
                district=f"D{number % 20}",
            )
    return rows


def shift(rows, number, points, *years):
    for year in years or YEARS.scored:
        rows[number, year]["rate"] += points


def rates(rows, number, *each_year, **values):
    for year, rate in zip(YEARS.scored, each_year, strict=True):
        rows[number, year].update(rate=rate, **values)


def leads_of(rows, years=YEARS, outcomes=(), key="absence", known=BUILT_IN, groups=()):
    results = analyse(_tables(rows, outcomes, groups), years, METHOD, known)
    exact = study_groups(results.facts, "Town")
    every = results.outcomes(race=False)
    return find_leads(results.facts, every[key], every.values(), (exact, exact.public()))


def _tables(rows, outcomes, groups):
    """`groups` are (school_id, group, students, chronically_absent), in the latest year."""
    town = tables(rows.values(), outcomes)
    types = {"school_id": "str", "group": "str", "students": float, "chronically_absent": float}
    table = pd.DataFrame(groups, columns=list(types)).astype(types).assign(year=LATEST, source="")
    table["pct_chronically_absent"] = 100 * table["chronically_absent"] / table["students"]
    table["pct_chronically_absent_mark"] = ""
    areas = table[:0].rename(columns={"school_id": "area"})
    benchmark = table[:0].assign(grades="", pct_comparison=0.0, pct_comparison_mark="")
    town = replace(town, schools=town.schools.assign(latitude=np.nan, longitude=np.nan))
    return replace(town, groups=table, group_totals=areas, totals=areas, benchmark=benchmark)


def named(found, *columns):
    return [tuple(each) for each in found[["school_id", "side", *columns]].to_numpy()]
