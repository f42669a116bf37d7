"""Criterion 1: does a measure say much the same of a school two years running?"""

from collections.abc import Iterator

from analysis.bakeoff.candidates import Field, scored_years
from analysis.bakeoff.statistic import Criterion, Statistic
from analysis.breaks import across_break
from analysis.correlation import correlation
from analysis.facts import Facts
from analysis.outcome import ABSENCE
from analysis.settings import shift_year

STABILITY = "stability"


def stability(field: Field, facts: Facts) -> Iterator[Statistic]:
    """One for each pair of adjacent years, under the later. No school counts across a break."""
    for candidate, by_year in field.items():
        counted = scored_years(facts, candidate)
        for year, later in by_year.items():
            if (before := shift_year(year, -1)) in by_year:
                broken = across_break(facts.years.breaks, ABSENCE, later.index, before, year)
                value = correlation(by_year[before]["value"], later["value"][~broken], facts.method)
                scored = before in counted and year in counted
                yield Statistic(candidate, Criterion.STABILITY, STABILITY, year, value, scored)
