"""The areas' public figures for each student group, as series, and which of them lead."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from analysis.area_rates import AreaRates, Key, break_years, keyed
from analysis.areas import AREA, area_members
from analysis.breakdowns import largest
from analysis.breaks import GROUP
from analysis.facts import Facts
from analysis.groups.areas import AREA_GROUP, Basis
from analysis.groups.rates import FEWEST_COMPARED
from analysis.groups.study import PublicGroups
from analysis.outcome import Outcome
from analysis.rate_series import Change, Level, RateSeries, SeriesRules, Unlike, ends
from analysis.tables import EVERYONE, KEY, REST


class _Row(NamedTuple):
    area: Key
    is_official: bool
    group: str


@dataclass(frozen=True)
class GroupSeries:
    area: Key
    group: str
    rates: RateSeries
    rest: dict[str, Level]
    """By year: the students who are not in the group, from the same source."""
    everyone: dict[str, Level]

    @property
    def is_ranked(self) -> bool:
        """A bound cannot be drawn, and a few students would top or tail every chart."""
        level = self.rates.now
        return not level.mark and not level.students < FEWEST_COMPARED

    def other(self, is_rest: bool) -> Level | None:
        """What it is set against, in its leading year."""
        return (self.rest if is_rest else self.everyone).get(self.rates.year)

    def exact_other(self, is_rest: bool) -> Level | None:
        other = self.other(is_rest)
        return other if other and not other.mark else None


class GroupChart(NamedTuple):
    """Series of one year and one basis, which one chart can hold."""

    year: str
    is_official: bool
    every: list[GroupSeries]
    drawn: list[GroupSeries]
    """The highest rate first."""

    @property
    def only_largest(self) -> bool:
        return len(self.drawn) < sum(series.is_ranked for series in self.every)

    @property
    def has_rest(self) -> bool:
        """Most have a figure for the other students, which is the fairer comparison."""
        return 2 * sum(bool(series.other(True)) for series in self.drawn) > len(self.drawn)

    def higher_in(self, is_rest: bool) -> tuple[int, int]:
        """How many of those drawn are above what they are set against, and of how many."""
        pairs = [(series.rates.now, series.exact_other(is_rest)) for series in self.drawn]
        higher = [own.rate > other.rate for own, other in pairs if other]
        return sum(higher), len(higher)


def group_series(
    public: PublicGroups, areas: Mapping[Key, AreaRates], facts: Facts, city: str, outcome: Outcome
) -> list[GroupSeries]:
    """`areas` is `area_rates`. A sum is left out where the publisher gives every year of it."""
    levels, needed = _levels(public, facts, city, outcome)
    rules = SeriesRules(facts.years, facts.method, outcome)
    of_all = break_years(facts, city, outcome.key)
    of_group = {name: break_years(facts, city, GROUP + name) for name in {r.group for r in needed}}
    found = []
    for row in sorted(needed):
        own, whole = needed[row], areas.get(row.area, AreaRates())
        breaks = of_all[row.area] | of_group[row.group][row.area]
        series = rules.series(row.is_official, {y: levels[row, y, own[y]] for y in own}, breaks)
        if not series.year:
            continue
        if whole.summed and not row.is_official:
            series = _within(series, whole.summed)
        rest, everyone = (
            {y: level for y in own if (level := levels.get((other, y, own[y])))}
            for other in (row._replace(group=REST + row.group), row._replace(group=EVERYONE))
        )
        # A publisher that gives no total among its groups has it in its table of totals.
        if whole.official and row.is_official:
            totals = whole.official.levels.items()
            everyone = {y: level for y, level in totals if own.get(y) == outcome.source} | everyone
        found.append(GroupSeries(row.area, row.group, series, rest, everyone))
    return found


def unshown_groups(public: PublicGroups) -> dict[tuple[Key, str], set[str]]:
    """By area and year: the groups that it has, but with no rate that may be printed."""
    rows = public.areas
    has_rate = rows["rate"].notna().groupby([rows[name] for name in AREA_GROUP]).transform("any")
    found = defaultdict(set)
    for area, (year, group) in keyed(rows[~has_rate], AREA, "year", "group"):
        if group != EVERYONE and not group.startswith(REST):
            found[area, year].add(group)
    return dict(found)


def leading_first(every: list[GroupSeries]) -> list[GroupSeries]:
    """Of one group in one area: the publisher's, unless the sum has a later year."""
    return sorted(every, key=lambda each: (each.rates.year, each.rates.is_official), reverse=True)


def charts_of_area(own: list[GroupSeries]) -> list[GroupChart]:
    """An area's groups: the publisher's latest, then the sums that are newer or add a group."""
    official = _chart([series for series in own if series.rates.is_official])
    given = {(series.group, series.rates.year) for series in own if series.rates.is_official}
    sums = [series for series in own if not series.rates.is_official]
    summed = _chart([series for series in sums if (series.group, series.rates.year) not in given])
    if official and summed and summed.year < official.year:
        summed = None
    return [chart for chart in (official, summed) if chart]


def chart_of_group(own: list[GroupSeries]) -> GroupChart | None:
    """One group in several areas: the latest year, from the publisher if that has most areas."""
    charts = [
        chart
        for is_official in (True, False)
        if (chart := _chart([each for each in own if each.rates.is_official == is_official]))
        and len(chart.drawn) > 1
    ]
    return max(charts, key=lambda chart: (chart.year, len(chart.every)), default=None)


def widest_pair(every: list[GroupSeries]) -> tuple[GroupSeries, GroupSeries] | None:
    """An area's lowest and highest group, of those that have several years."""
    chart = next(iter(charts_of_area([e for e in every if len(e.rates.levels) > 1])), None)
    return ends(chart.drawn, lambda series: series.rates.now.rate) if chart else None


def _levels(
    public: PublicGroups, facts: Facts, city: str, outcome: Outcome
) -> tuple[dict[tuple[_Row, str, str], Level], dict[_Row, dict[str, str]]]:
    """Every figure by row, year and source; and the source in each year of the rows to show."""
    summed_from = _sources_of_sums(public, facts, city, outcome)
    columns = ("basis", "group", "year", "source", "first", "rate", "schools", "students")
    rows = keyed(public.areas.dropna(subset="rate"), AREA, *columns, "mark", "decimals", "coverage")
    levels, needed = {}, set()
    sources: dict[_Row, dict[str, str]] = defaultdict(dict)
    for area, (basis, group, year, source, is_first, rate, schools, students, *printed) in rows:
        row = _Row(area, basis == Basis.PUBLISHER, group)
        source = sources[row][year] = source or outcome.source
        credited = (source,) if row.is_official else summed_from(area, year, group)
        levels[row, year, source] = Level(rate, schools, students, credited, False, *printed)
        if is_first and group != EVERYONE and not group.startswith(REST):
            needed.add(row)
    return levels, {row: sources[row] for row in needed}


def _sources_of_sums(
    public: PublicGroups, facts: Facts, city: str, outcome: Outcome
) -> Callable[[Key, str, str], tuple[str, ...]]:
    """By area, year and group: the sources that give both that area's schools and that group."""
    rows = public.schools.dropna(subset="rate")
    used: dict[Key, set[str]] = defaultdict(set)
    in_areas = rows[[*KEY, "source"]].drop_duplicates().merge(area_members(facts, city))
    for table, by in ((rows, ["group", "year"]), (in_areas, [*AREA, "year"])):
        for key, (source,) in keyed(table[[*by, "source"]].drop_duplicates(), by, "source"):
            used[key].add(source or outcome.source)
    return lambda area, year, group: tuple(sorted(used[*area, year] & used[group, year]))


def _chart(every: list[GroupSeries]) -> GroupChart | None:
    if not every:
        return None
    year = max(series.rates.year for series in every)
    current = [series for series in every if series.rates.year == year]
    ranked = largest([each for each in current if each.is_ranked], _students)
    drawn = sorted(ranked, key=lambda series: -series.rates.now.rate)
    return GroupChart(year, every[0].rates.is_official, current, drawn)


def _students(series: GroupSeries) -> float:
    students = series.rates.now.students
    return students if students == students else 0


def _within(series: RateSeries, whole: RateSeries) -> RateSeries:
    """Without the changes that the sum of all students can give only like for like."""
    unlike = {since for since, own in whole.changes.items() if own.same_schools or own.why_not}
    changes = {
        since: Change(since, why_not=Unlike.NO_SAME_SCHOOLS) if since in unlike else change
        for since, change in series.changes.items()
    }
    return replace(series, changes=changes, parted=series.parted | whole.parted)
