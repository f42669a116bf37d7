"""Simulated cities, and the thin or odd data folders that a newsroom might bring."""

from dataclasses import replace

import numpy as np
import pandas as pd

from analysis.results import analyse
from schoolpeers.folder.read import read_folder
from schoolpeers.simulate import simulate_city, write_city

REQUIRED = {
    "schools": ["school_id", "name", "grade_band"],
    "attendance": ["school_id", "year", "pct_chronically_absent"],
    "demographics": ["school_id", "year", "enrollment", "pct_poverty"],
}


def read_city(city, folder):
    write_city(city, folder)
    return read_folder(folder)


def with_settings(city, **settings):
    return replace(city, settings=city.settings | settings)


def in_years(city, **years):
    """Only the rows of the years that are named."""
    kept = {year for value in years.values() for year in ([value] if value[0] == "2" else value)}
    tables = {
        name: table[table["year"].isin(kept)] if "year" in table else table
        for name, table in city.tables.items()
    }
    return with_settings(replace(city, tables=tables), years=years, notes=[])


def one_year():
    return in_years(simulate_city(150), scored=["2024-25"])


def no_baseline():
    return in_years(simulate_city(150), scored=["2023-24", "2024-25"])


def few_schools():
    return simulate_city(25)


def too_few_for_race():
    """Enough schools for the regression without race, but not for three more coefficients."""
    return simulate_city(95)


def required_columns():
    city = simulate_city(150)
    totals = city.tables["attendance"].query("grade == 'all' and students != 's'")
    rate = 100 * totals["chronically_absent"].astype(float) / totals["students"].astype(float)
    tables = city.tables | {"attendance": totals.assign(pct_chronically_absent=rate.round(1))}
    tables = {name: tables[name][columns] for name, columns in REQUIRED.items()}
    return with_settings(replace(city, tables=tables), notes=[], sources={}, labels={})


def no_school_compared():
    return with_settings(simulate_city(25), method={"min_students": 100_000})


THIN = (one_year, no_baseline, few_schools, too_few_for_race, required_columns, no_school_compared)


def made_to_order(folder, rate, schools=400):
    """One band over four years. `rate(school, random)` gives a year's rates from the columns."""
    random = np.random.default_rng(1)
    school = pd.DataFrame(
        {
            "school_id": [f"S{number:03}" for number in range(schools)],
            "region": random.choice(["North", "South"], schools),
            "enrollment": random.integers(300, 900, schools),
            "pct_poverty": random.uniform(10, 90, schools).round(1),
            "pct_economic_need": random.uniform(10, 90, schools).round(1),
            "lasting": random.normal(0, 1, schools),
        }
    )
    school["pct_temp_housing"] = (school["pct_economic_need"] / 4).round(1) + random.integers(
        0, 2, schools
    )
    years = ["2021-22", "2022-23", "2023-24", "2024-25"]
    rows = pd.concat(
        school.assign(year=year, pct_chronically_absent=rate(school, random).clip(1, 99).round(2))
        for year in years
    )
    # A year that repeated the last one's figures exactly would stop the build.
    for column in ("enrollment", "pct_poverty", "pct_economic_need", "pct_temp_housing"):
        rows[column] += random.integers(0, 4, len(rows)) / (1 if column == "enrollment" else 10)
    folder.mkdir(exist_ok=True)
    tables = {
        "schools": school[["school_id", "region"]].assign(
            name="Academy " + school["school_id"], grade_band="high"
        ),
        "attendance": rows[REQUIRED["attendance"]],
        "demographics": rows[[*REQUIRED["demographics"], "pct_economic_need", "pct_temp_housing"]],
    }
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    settings = f'format = 1\nname = "Testville"\n[years]\nscored = {years[1:]}\n'
    (folder / "dataset.toml").write_text(settings, encoding="utf-8")
    return folder


def results_of(dataset):
    return analyse(dataset.tables, dataset.config.years, dataset.config.method)
