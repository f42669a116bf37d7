"""A rate over the years, of an area or of some of its students, and the changes that may be stated.

A series is the publisher's or a sum of schools, never a mixture: the two differ by several points.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from math import nan
from typing import NamedTuple, TypeVar

from analysis.groups.rates import FEWEST_SHOWN
from analysis.outcome import Outcome
from analysis.panel import EXTREMES
from analysis.recovery import LEVEL
from analysis.settings import Method, Years, shift_year

Item = TypeVar("Item")


class Level(NamedTuple):
    rate: float
    schools: float = nan
    students: float = nan
    sources: tuple[str, ...] = ()
    students_filled: bool = False
    mark: str = ""
    """With a bound, `rate` is the bound."""
    decimals: int = 1
    coverage: float = nan
    """Of a student group's sum: the percentage of the group that is in it."""


class Unlike(StrEnum):
    """Why two years are not set against each other."""

    BREAK = "break"
    NO_SAME_SCHOOLS = "no_same_schools"
    EXTREME_RATE = "extreme_rate"
    OTHER_SIZE = "other_size"
    BOUND = "bound"


class Change(NamedTuple):
    since: str
    before: float = nan
    after: float = nan
    is_clear: bool = False
    """It is more than rounding could make."""
    same_schools: int = 0
    """Where the change is like for like: the schools that it is of. A page must say so."""
    jumped: bool = False
    """Half of its schools or more had a jump in poverty, enrollment or grades."""
    why_not: Unlike | None = None

    @property
    def points(self) -> float:
        return self.after - self.before


@dataclass(frozen=True)
class RateSeries:
    is_official: bool
    levels: dict[str, Level]
    """By year, earliest first."""
    year: str
    """The one to lead with: the latest that is not excluded or still to be scored. Else ""."""
    changes: dict[str, Change]
    """To `year`, by each of `starts` that it has."""
    parted: frozenset[str]
    """The years that a chart does not join to the year before."""
    partial: frozenset[str]
    """The years whose sum has lost many of the students of the year before."""

    @property
    def now(self) -> Level:
        return self.levels[self.year]


def starts(year: str, years: Years) -> list[str]:
    """The years from which a change to `year` is given: the one before, then the baseline."""
    both = dict.fromkeys([shift_year(year, -1), years.baseline or years.scored[0]])
    return [since for since in both if since < year and since not in years.excluded]


@dataclass(frozen=True)
class SeriesRules:
    years: Years
    method: Method
    outcome: Outcome

    @property
    def set_apart(self) -> tuple[str, ...]:
        return self.years.excluded if self.outcome.from_attendance else ()

    def series(
        self,
        is_official: bool,
        levels: Mapping[str, Level],
        breaks: Collection[str] = (),
        measured: Mapping[tuple[str, str], Change] | None = None,
    ) -> RateSeries:
        """`breaks` start a new way of counting. `measured` were worked out school by school."""
        shown = {y: levels[y] for y in sorted(levels) if not levels[y].students < FEWEST_SHOWN}

        def change(since: str, year: str) -> Change:
            if measured and since not in self.years.excluded and year not in self.years.excluded:
                return measured[since, year]
            is_broken = any(since < each <= year for each in breaks)
            return self._between(since, shown[since], shown[year], is_broken)

        usable = [
            year for year in shown if year <= self.years.latest and year not in self.set_apart
        ]
        latest = max(usable, default="")
        since = starts(latest, self.years) if latest and latest not in self.years.excluded else []
        steps = {y: change(earlier, y) for y in shown if (earlier := shift_year(y, -1)) in shown}
        parted = {year for year, step in steps.items() if step.why_not or step.same_schools}
        enough = self.method.same_schools / 100
        partial = {y for y in parted if shown[y].students < enough * shown[steps[y].since].students}
        return RateSeries(
            is_official=is_official,
            levels=shown,
            year=latest,
            changes={start: change(start, latest) for start in since if start in shown},
            parted=frozenset(parted),
            partial=frozenset(() if is_official else partial),
        )

    def is_extreme(self, level: Level) -> bool:
        return level.rate in EXTREMES and not self.outcome.extremes_are_real

    def is_small(self, level: Level) -> bool:
        return level.students < self.method.alert_small

    def _between(self, since: str, before: Level, after: Level, is_broken: bool) -> Change:
        if is_broken or not self.outcome.is_comparable(since):
            return Change(since, why_not=Unlike.BREAK)
        if before.mark or after.mark:
            return Change(since, why_not=Unlike.BOUND)
        if self.is_extreme(before) or self.is_extreme(after):
            return Change(since, why_not=Unlike.EXTREME_RATE)
        growth = after.students / before.students
        if max(growth, 1 / growth) >= self.method.alert_enrollment:
            return Change(since, why_not=Unlike.OTHER_SIZE)
        # Two whole percents can be a point apart when the rates were the same.
        least = LEVEL if before.decimals and after.decimals else 1 + LEVEL
        return Change(since, before.rate, after.rate, is_clear(before.rate, after.rate, least))


def is_clear(before: float, after: float, least: float = LEVEL) -> bool:
    return round(abs(after - before), 9) >= least


def leading(official: RateSeries | None, summed: RateSeries | None) -> RateSeries | None:
    """The publisher's own figure, unless the sum of schools has a later year."""
    found = [series for series in (official, summed) if series and series.year]
    return max(found, key=lambda series: series.year, default=None)


def ends(items: Iterable[Item], value: Callable[[Item], float]) -> tuple[Item, Item] | None:
    """The lowest and the highest, of two or more that have a value."""
    ranked = sorted((item for item in items if value(item) == value(item)), key=value)
    return (ranked[0], ranked[-1]) if len(ranked) > 1 else None
