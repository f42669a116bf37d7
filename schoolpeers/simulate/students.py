"""Who attends each school: the true shares, then the table as a publisher would print it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.tables import RACE_SHARES, SHARES
from schoolpeers.simulate.geography import neighbourhood_makeup
from schoolpeers.simulate.grids import YEARS, Random, per_school, printed, to_rows
from schoolpeers.simulate.roles import TRUTHS

SELECTIVITY = {"screened": 1.0, "specialized": 2.0}
TOP_CODE = 95
SMALLEST_COUNT = 5

# The part of a `composition_shift` school's students who are new arrivals, by year.
ARRIVALS = np.array([0, 0, 0, 0, 0.1, 0.22, 0.25])
ARRIVALS_MAKEUP = dict.fromkeys(SHARES, 0.02) | {
    "pct_economic_need": 0.98,
    "pct_poverty": 0.97,
    "pct_temp_housing": 0.6,
    "pct_english_learners": 0.95,
    "pct_hispanic": 0.93,
}


@dataclass(frozen=True)
class Students:
    """Grids of enrollment, and of each share from 0 to 1."""

    enrollment: np.ndarray
    shares: dict[str, np.ndarray]


def draw_students(schools: pd.DataFrame, random: Random) -> Students:
    shape = (len(schools), len(YEARS))
    elapsed = np.arange(len(YEARS))
    growth = random.normal(-0.012, 0.022, shape).cumsum(axis=1)
    growth[schools["role"] == "tiny"] = 0
    enrollment = (per_school(schools["size"]) * np.exp(growth)).round().astype(int)

    usual = _usual_shares(schools, random)
    arrivals = per_school(schools["role"] == "composition_shift") * ARRIVALS
    shares = {}
    for name in SHARES:
        share = per_school(usual[name])
        # Most students stay from year to year, so a share drifts by less than a fresh sample's.
        drift = random.normal(0, 0.45, shape).cumsum(axis=1)
        share = share + drift * np.sqrt(share * (1 - share) / enrollment)
        if name in ("pct_poverty", "pct_economic_need"):  # the whiter areas grow wealthier
            share = share - 0.012 * per_school(usual["pct_white"]) * elapsed
        shares[name] = (share + arrivals * (ARRIVALS_MAKEUP[name] - share)).clip(0, 1)
    everyone = np.maximum(sum(shares[name] for name in RACE_SHARES), 1)
    return Students(enrollment, shares | {name: shares[name] / everyone for name in RACE_SHARES})


def _usual_shares(schools: pd.DataFrame, random: Random) -> pd.DataFrame:
    def share(log_odds: pd.Series, spread: float) -> pd.Series:
        return 1 / (1 + np.exp(-log_odds - random.normal(0, spread, len(schools))))

    selectivity = schools["admission"].map(SELECTIVITY).fillna(0)
    is_newcomer = (schools["admission"] == "newcomer") | (schools["role"] == "loose_match")
    is_special = schools["sector"] == "special"

    race = neighbourhood_makeup(schools)
    race = race * random.lognormal(0, 0.45, race.shape)
    for group in ("pct_asian", "pct_white"):
        race[group] *= np.exp(selectivity)
    race = 0.97 * race.div(race.sum(axis=1), axis=0)  # the rest are of other groups

    hardship = 2.5 - 4.2 * race["pct_white"] - 1.5 * race["pct_asian"] - 0.4 * selectivity
    hardship += 1.5 * is_newcomer + random.normal(0, 0.5, len(schools))
    # A rate that is already low has no room to be planted lower.
    hardship = hardship.mask(schools["role"].isin(TRUTHS), hardship.clip(lower=1.5))
    languages = -3.2 + 2.2 * race["pct_hispanic"] + 2.2 * race["pct_asian"] - selectivity
    return race.assign(
        pct_poverty=share(hardship, 0.2),
        pct_economic_need=share(hardship - 0.1, 0.25),
        pct_temp_housing=share(0.6 * hardship - 2.8, 0.5),
        pct_english_learners=share(languages.mask(is_newcomer, 2.5), 0.5),
        pct_disabilities=share(
            0.12 * hardship - 1.45 - 0.6 * selectivity - 1.5 * is_newcomer + 7 * is_special, 0.3
        ),
    )


def demographics_table(schools: pd.DataFrame, students: Students) -> pd.DataFrame:
    cells = {name: printed(100 * share) for name, share in students.shares.items()}
    for name in ("pct_economic_need", "pct_poverty"):
        cells[name][100 * students.shares[name] > TOP_CODE] = f"Above {TOP_CODE}%"

    housing = cells["pct_temp_housing"]
    is_few = students.shares["pct_temp_housing"] * students.enrollment < SMALLEST_COUNT
    bounds = np.ceil(1000 * SMALLEST_COUNT / students.enrollment[is_few]) / 10
    housing[is_few] = [f"<{bound}" for bound in bounds]
    housing[schools["sector"] == "charter"] = ""
    cells["pct_disabilities"][schools["role"] == "missing_share", -1] = "s"

    is_listed = per_school(schools["role"] != "no_demographics")
    return to_rows(schools, is_listed, enrollment=students.enrollment, **cells)
