"""Which schools each outcome is scored on, by grade band and scored year."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from analysis.approaches.cohort import Cohort, city_cohort
from analysis.breaks import follows_break
from analysis.facts import Facts
from analysis.outcome import ABSENCE
from analysis.settings import shift_year
from analysis.tables import KEY, exact

OUTCOMES = (ABSENCE, "ela", "math", "graduation")
"""The same in every city, so that another table of results cannot change who leads."""


@dataclass(frozen=True)
class Sample:
    """One outcome of one band in one year. A band's outcomes share one cohort, and so one fit."""

    outcome: str
    grade_band: str
    year: str
    has_prior: bool
    """The cohort is the schools with this outcome the year before, and holds it as a feature."""
    cohort: Cohort
    values: np.ndarray
    city_mean: float

    @cached_property
    def known(self) -> np.ndarray:
        return ~np.isnan(self.values)

    @cached_property
    def schools(self) -> int:
        return int(self.known.sum())

    @cached_property
    def variance(self) -> float:
        return float(self.values[self.known].var())


def draw_samples(facts: Facts) -> list[Sample]:
    """Those with enough schools, and values that differ, earliest year first."""
    published, least = _published(facts), facts.method.approach_min_schools
    samples = [
        sample
        for year in facts.years.scored
        if len(facts.adjusted[year]) >= least
        for sample in _samples_of(year, published, facts)
    ]
    return [each for each in samples if each.schools >= least and np.ptp(each.values[each.known])]


def _published(facts: Facts) -> dict[tuple[str, str], pd.Series]:
    """By outcome and year, each school's value. An excluded year is no one's prior year."""
    table = facts.tables.outcomes
    rows = pd.concat(
        [
            table[[*KEY, "measure"]].assign(pct=exact(table, "pct")),
            facts.panel[KEY].assign(measure=ABSENCE, pct=facts.panel["rate"]),
        ]
    )
    rows = rows[rows["measure"].isin(OUTCOMES) & ~rows["year"].isin(facts.years.excluded)]
    by_school = rows.dropna().set_index("school_id")
    return {
        (str(outcome), str(year)): part["pct"]
        for (outcome, year), part in by_school.groupby(["measure", "year"])
    }


def _samples_of(
    year: str, published: dict[tuple[str, str], pd.Series], facts: Facts
) -> list[Sample]:
    city, ids = city_cohort(facts, year), facts.adjusted[year]["school_id"]
    bands = {
        str(band): np.asarray(rows)
        for band, rows in city.schools.groupby("grade_band").indices.items()
        if len(rows) >= facts.method.approach_min_schools
    }
    cohorts = {band: city.take(rows) for band, rows in bands.items()}
    samples = []
    for outcome in OUTCOMES:
        values, prior = (
            published.get((outcome, when), pd.Series(dtype=float)).reindex(ids).to_numpy()
            for when in (year, shift_year(year, -1))
        )
        broken = follows_break(facts.years.breaks, outcome, facts.adjusted[year])
        prior = np.where(broken, np.nan, prior)
        if np.isnan(values).all():
            continue
        mean, informed = float(np.nanmean(values)), city.knowing(prior)
        for band, rows in bands.items():
            samples.append(Sample(outcome, band, year, False, cohorts[band], values[rows], mean))
            if len(kept := rows[~np.isnan(prior[rows])]):
                cohort = informed.take(kept)
                samples.append(Sample(outcome, band, year, True, cohort, values[kept], mean))
    return samples
