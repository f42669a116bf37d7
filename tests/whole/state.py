"""A made-up state's data folder, as a reporter would paste it together, for tests to bend."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import tomlkit

from analysis.settings import shift_year

YEARS = ("2018-19", "2022-23", "2023-24", "2024-25")
LATEST = YEARS[-1]
RACES = ["pct_asian", "pct_black", "pct_hispanic", "pct_white"]


def years_up_to(last, count):
    return [shift_year(last, back) for back in range(1 - count, 1)]


@dataclass
class State:
    schools: pd.DataFrame
    attendance: pd.DataFrame
    demographics: pd.DataFrame
    settings: dict = field(default_factory=lambda: {"format": 1, "name": "Riverton"})

    def save(self, folder):
        folder.mkdir(parents=True)
        for name in ("schools", "attendance", "demographics"):
            getattr(self, name).to_csv(folder / f"{name}.csv", index=False)
        (folder / "dataset.toml").write_text(tomlkit.dumps(self.settings), encoding="utf-8")
        return folder


def make_state(size=60, years=YEARS):
    """Absence follows poverty, and the first school is far above that every year."""
    draw = np.random.default_rng(size)
    numbers = np.arange(size)
    schools = pd.DataFrame(
        {
            "school_id": [f"{number + 1:04d}" for number in numbers],
            "name": [f"Number {number + 101} School" for number in numbers],
            "grade_band": np.where(numbers % 3, "elementary", "high"),
            "sector": "district",
            "district": np.where(numbers % 2, "East", "West"),
            "region": "Lake",
        }
    )
    lasting = schools[["school_id"]].assign(
        need=draw.uniform(20, 90, size), own=np.where(numbers, draw.normal(0, 3, size), 35)
    )
    rows = lasting.merge(pd.DataFrame({"year": years}), how="cross")
    students = draw.integers(200, 900, len(rows))
    rate = 8 + rows["need"] / 4 + rows["own"] + 8 * (rows["year"] > "2020")
    key = rows[["school_id", "year"]]
    attendance = key.assign(
        students=students, chronically_absent=draw.binomial(students, rate.clip(2, 98) / 100)
    )
    races = pd.DataFrame(100 * draw.dirichlet([1, 2, 2, 3], size), columns=RACES).round(1)
    demographics = key.assign(
        enrollment=students,
        pct_poverty=(rows["need"] + draw.normal(0, 2, len(rows))).round(1),
        pct_disabilities=draw.uniform(8, 20, len(rows)).round(1),
    ).join(races.set_axis(schools["school_id"]), on="school_id")
    return State(schools, attendance, demographics)
