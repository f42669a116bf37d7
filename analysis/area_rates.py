"""All that is known of one outcome in each area, as the records that its pages are made from."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import isnan
from typing import Any, NamedTuple

import pandas as pd

from analysis.areas import AREA, Sums, area_members
from analysis.facts import Facts
from analysis.outcome import Outcome
from analysis.rate_series import Change, Level, RateSeries, SeriesRules, Unlike, is_clear, leading

Key = tuple[str, ...]
"""The values that a sum is by: an area's kind and name, say."""


class Recovered(NamedTuple):
    schools: int
    back: int
    median_gap: float

    @property
    def share(self) -> float:
        return 100 * self.back / self.schools


@dataclass(frozen=True)
class AreaRates:
    summed: RateSeries | None = None
    official: RateSeries | None = None
    recovery: Recovered | None = None

    @property
    def lead(self) -> RateSeries | None:
        return leading(self.official, self.summed)

    def series(self, is_official: bool) -> RateSeries | None:
        return self.official if is_official else self.summed

    def level(self, is_official: bool, year: str) -> Level | None:
        series = self.series(is_official)
        return series.levels.get(year) if series else None


def area_rates(sums: Sums, facts: Facts, city: str, outcome: Outcome) -> dict[Key, AreaRates]:
    """`sums` are those of `sum_areas`."""
    rules = SeriesRules(facts.years, facts.method, outcome)
    breaks = break_years(facts, city, outcome.key)
    found = summed_series(sums, AREA, rules, breaks)
    totals: dict[Key, dict[str, Level]] = defaultdict(dict)
    for key, (year, rate) in keyed(sums.rates.dropna(subset="official"), AREA, "year", "official"):
        totals[key][year] = Level(rate, sources=(outcome.source,))
    for key, levels in totals.items():
        official = rules.series(True, levels, breaks.get(key, ()))
        found[key] = replace(found.get(key, AreaRates()), official=official)
    return found


def summed_series(
    sums: Sums, by: list[str], rules: SeriesRules, breaks: dict[Key, set[str]]
) -> dict[Key, AreaRates]:
    sources: dict[tuple[Key, str], set[str]] = defaultdict(set)
    filled = set()
    for key, (year, source, is_filled) in keyed(
        sums.sources, by, "year", "source", "students_filled"
    ):
        sources[key, year].add(source or rules.outcome.source)
        if is_filled:
            filled.add((key, year))

    levels: dict[Key, dict[str, Level]] = defaultdict(dict)
    rates = sums.rates.dropna(subset="rate")
    for key, (year, rate, schools, students) in keyed(
        rates, by, "year", "rate", "schools", "students"
    ):
        own_sources = tuple(sorted(sources[key, year]))
        levels[key][year] = Level(rate, schools, students, own_sources, (key, year) in filled)

    changes: dict[Key, dict[tuple[str, str], Change]] = defaultdict(dict)
    columns = ("rate_before", "rate", "like_for_like", "schools", "broken", "jumped")
    for key, (since, year, *values) in keyed(sums.changes, by, "since", "year", *columns):
        before, after, like_for_like, schools, broken, jumped = values
        if isnan(after - before):
            change = Change(since, why_not=Unlike.BREAK if broken else Unlike.NO_SAME_SCHOOLS)
        else:
            same_schools = schools if like_for_like else 0
            change = Change(since, before, after, is_clear(before, after), same_schools, jumped)
        changes[key][since, year] = change

    recovered = {key: Recovered(*row) for key, row in keyed(sums.recovery, by, *Recovered._fields)}
    return {
        key: AreaRates(
            summed=rules.series(False, own, breaks.get(key, ()), changes[key]),
            recovery=recovered.get(key),
        )
        for key, own in levels.items()
    }


def break_years(facts: Facts, city: str, measure: str) -> dict[Key, set[str]]:
    """By area, the years in which an accepted break concerns any of its schools."""
    found: dict[Key, set[str]] = defaultdict(set)
    for each in (each for each in facts.years.breaks if each.measure == measure):
        members = area_members(facts, city)
        for key, _ in keyed(members[each.concerns(members["school_id"])], AREA, "school_id"):
            found[key].add(each.year)
    return found


def keyed(table: pd.DataFrame, by: list[str], *columns: str) -> Iterator[tuple[Key, Any]]:
    """Each row as plain values: those of `by`, and those of `columns`."""
    keys, rows = (
        zip(*(table[name].tolist() for name in own), strict=True) for own in (by, columns)
    )
    return zip(keys, rows, strict=True)
