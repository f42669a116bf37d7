"""An area's rate, change and recovery, part by part: by grade band, need, grade or smaller area."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from math import nan
from typing import NamedTuple

import pandas as pd

from analysis.area_rates import AreaRates, Key, Recovered, keyed, summed_series
from analysis.areas import AREA, CITY, ROW, area_members, rows_to_sum, sum_up
from analysis.arithmetic import HIGHER, LOWER, common_side
from analysis.changes import is_extreme, paired
from analysis.facts import Facts
from analysis.outcome import ABSENCE, Measure
from analysis.outcome_facts import OutcomeFacts
from analysis.rate_series import Change, Item, Level, RateSeries, SeriesRules, ends, starts
from analysis.settings import shift_year
from analysis.sums import SchoolSets
from analysis.tables import GRADES, KEY, exact_absence

FEWEST_SCHOOLS = 5
"""A part with fewer is mostly one school's story, so it is neither drawn nor ranked."""
MOST_DRAWN, LARGEST_DRAWN = 40, 25
"""Of more parts than the first number, only the largest are drawn."""
FEWEST_FOR_DECILES = 100
PART = [*AREA, "by", "part"]


class By(StrEnum):
    BAND = "band"
    GRADE = "grade"
    REGION = "region"
    DISTRICT = "district"
    DECILE = "decile"


class Part(NamedTuple):
    """A band, grade, decile or smaller area that is drawn. It has a rate in the year shown."""

    name: str
    series: RateSeries
    schools: float
    students: float
    recovery: Recovered | None

    @property
    def level(self) -> Level:
        return self.series.now

    def change(self, since: str) -> Change | None:
        change = self.series.changes.get(since)
        return change if change and not change.why_not else None


@dataclass(frozen=True)
class Breakdown:
    by: By
    year: str
    is_official: bool
    """Its rates are all the publisher's, or all sums of schools."""
    starts: list[str]
    """The years from which any part has a change."""
    every: dict[str, AreaRates]
    drawn: list[Part]
    """Two or more, or none."""
    only_largest: bool

    def rate_ends(self) -> tuple[Part, Part] | None:
        return ends(self.drawn, lambda part: part.level.rate)

    def change_ends(self, since: str) -> tuple[Part, Part] | None:
        return ends(self.drawn, lambda part: own.points if (own := part.change(since)) else nan)

    def common_side(self, since: str) -> str:
        """The way that every part moved, drawn or not. Else ""."""
        changes = [part.change(since) for part in self.drawn]
        moves = [own.points for own in changes if own and own.is_clear and not own.same_schools]
        return common_side(moves) if len(moves) == len(self.every) else ""

    def recovered(self) -> list[tuple[Part, Recovered]]:
        """Those with enough schools whose recovery is known, the least recovered first."""
        known = [(part, part.recovery) for part in self.drawn if part.recovery]
        enough = [(part, own) for part, own in known if own.schools >= FEWEST_SCHOOLS]
        return sorted(enough, key=lambda each: (each[1].share, -each[1].schools))


class Moves(NamedTuple):
    """Schools by their change over the latest year. `clearly` is beyond sampling error."""

    clearly_lower: int
    lower: int
    same: int
    higher: int
    clearly_higher: int


def breakdowns(
    facts: Facts, city: str, results: OutcomeFacts, areas: dict[Key, AreaRates]
) -> dict[Key, dict[By, Breakdown]]:
    """For each area. `areas` is `area_rates`. Only the city is broken down by grade, and by
    band or need for an outcome other than absence."""
    rules = SeriesRules(facts.years, facts.method, results.outcome)
    parts: dict[tuple[Key, By], dict[str, AreaRates]] = defaultdict(dict)
    summed = _by_band_and_need(facts, city, results, rules)
    if Measure.COHERENCE in results.outcome.measures:
        summed |= _by_grade(facts, city, rules)
    for (kind, name, by, part), rates in summed.items():
        parts[(kind, name), By(by)][part] = rates
    for area, by, part in _smaller_areas(facts, city):
        parts[area, by][part] = areas.get((by, part), AreaRates())

    found: dict[Key, dict[By, Breakdown]] = defaultdict(dict)
    for (area, by), own in parts.items():
        if len(own) > 1:
            found[area][by] = _breakdown(by, own, rules)
    return found


def largest(items: list[Item], students: Callable[[Item], float]) -> list[Item]:
    """All of them, unless they are too many for one chart."""
    if len(items) <= MOST_DRAWN:
        return items
    return sorted(items, key=students, reverse=True)[:LARGEST_DRAWN]


def school_moves(changes: pd.DataFrame, facts: Facts) -> Moves:
    """Of the adjusted sectors. `changes` is `school_changes`."""
    schools, latest = facts.tables.schools, facts.years.latest
    adjusted = schools.loc[schools["sector"].isin(facts.method.adjusted_sectors), "school_id"]
    rows = changes[(changes["year"] == latest) & (changes["since"] == shift_year(latest, -1))]
    rows = rows[rows["school_id"].isin(adjusted) & rows["change"].notna()]
    lower, higher, clear = rows["direction"] == LOWER, rows["direction"] == HIGHER, rows["clear"]
    kinds = (lower & clear, lower & ~clear, ~lower & ~higher, higher & ~clear, higher & clear)
    return Moves(*(int(kind.sum()) for kind in kinds))


def need_by_decile(facts: Facts) -> tuple[str, dict[str, Level]]:
    """The share that best says what a decile means, and that of each decile's middle school."""
    schools = facts.adjusted[facts.years.latest].merge(facts.standing[[*KEY, "decile"]])
    share = "pct_poverty" if schools["pct_poverty_given"].notna().any() else "pct_economic_need"
    given = schools.dropna(subset=f"{share}_given").sort_values(f"{share}_given")
    middle = {}
    for decile, own in given.groupby(_as_text(given["decile"])):
        school = own.iloc[len(own) // 2]
        middle[str(decile)] = Level(float(school[f"{share}_given"]), mark=school[f"{share}_mark"])
    return share, middle


def _breakdown(by: By, every: dict[str, AreaRates], rules: SeriesRules) -> Breakdown:
    year = max((own.summed.year for own in every.values() if own.summed), default="")
    sizes = {name: level for name, own in every.items() if (level := own.level(False, year))}
    published = [name for name in sizes if every[name].level(True, year)]
    is_official = bool(published) and 100 * len(published) >= rules.method.same_schools * len(sizes)
    candidates = [
        Part(name, series, size.schools, size.students, every[name].recovery)
        for name, size in sizes.items()
        if size.schools >= FEWEST_SCHOOLS
        and (series := every[name].series(is_official))
        and series.year == year
        and not rules.is_extreme(series.now)
    ]
    drawn = largest(candidates, lambda part: part.students)
    stated = {
        since
        for own in every.values()
        if (series := own.series(is_official)) and series.year == year
        for since, change in series.changes.items()
        if not change.why_not
    }
    return Breakdown(
        by=by,
        year=year,
        is_official=is_official,
        starts=sorted(stated, reverse=True),
        every=every,
        drawn=drawn if len(drawn) > 1 else [],
        only_largest=len(drawn) < len(candidates),
    )


def _by_band_and_need(
    facts: Facts, city: str, own: OutcomeFacts, rules: SeriesRules
) -> dict[Key, AreaRates]:
    """A school keeps its latest decile in every year, so a change is of the same schools."""
    members = area_members(facts, city)
    if rules.outcome.key != ABSENCE:
        members = members[members["kind"] == CITY]
    size = members.groupby(AREA)["school_id"].transform("size")
    bands = facts.tables.schools[["school_id"]].assign(part=facts.tables.schools["grade_band"])
    latest = facts.standing[facts.standing["year"] == facts.years.latest]
    deciles = latest[["school_id"]].assign(part=_as_text(latest["decile"]))
    has_deciles = (size >= FEWEST_FOR_DECILES) | (members["kind"] == CITY)
    in_bands = members[size >= 2 * FEWEST_SCHOOLS].merge(bands).assign(by=By.BAND.value)
    in_deciles = members[has_deciles].merge(deciles).assign(by=By.DECILE.value)
    members = pd.concat([in_bands, in_deciles])
    rows = _in_latest_years(rows_to_sum(own), rules)
    return _sum_parts(rows, own.changes, SchoolSets(members), facts, rules)


def _by_grade(facts: Facts, city: str, rules: SeriesRules) -> dict[Key, AreaRates]:
    """One grade can truly be at 0 or 100. It is the whole school that cannot."""
    table, panel = facts.tables.attendance, facts.panel
    sound = panel.loc[panel["adjusted_sector"] & ~is_extreme(panel["rate"], rules.outcome), KEY]
    rows = table.assign(rate=exact_absence(table), students_filled=False, part=table["grade"])
    rows = rows[rows["grade"].isin(GRADES) & rows["rate"].notna() & (rows["students"] > 0)]
    rows = _in_latest_years(rows[[*ROW, "part"]].merge(sound), rules)
    members = rows[["school_id", "part"]].drop_duplicates()
    members = members.assign(kind=CITY, name=city, by=By.GRADE.value)
    of_grades = {"extremes_are_real": True, "measures": ()}
    rules = replace(rules, outcome=rules.outcome.model_copy(update=of_grades))
    grades = SchoolSets(members, unit=("school_id", "part"))
    pairs = paired(rows, facts.years, rules.outcome, grades.unit)
    return _sum_parts(rows, pairs, grades, facts, rules)


def _in_latest_years(rows: pd.DataFrame, rules: SeriesRules) -> pd.DataFrame:
    """Only the latest year that has rows is summed, and the years that it is set against."""
    has = [y for y in rows["year"].unique() if y <= rules.years.latest and y not in rules.set_apart]
    return rows[rows["year"].isin([max(has), *starts(max(has), rules.years)] if has else [])]


def _sum_parts(
    rows: pd.DataFrame, pairs: pd.DataFrame, parts: SchoolSets, facts: Facts, rules: SeriesRules
) -> dict[Key, AreaRates]:
    if rows.empty or parts.members.empty:
        return {}
    pairs = pairs[pairs["year"].isin(rows["year"].unique())]
    return summed_series(sum_up(rows, pairs, parts, facts, rules.outcome), PART, rules, {})


def _smaller_areas(facts: Facts, city: str) -> Iterable[tuple[Key, By, str]]:
    places = facts.tables.schools[["region", "district"]].drop_duplicates()
    for (region,), (district,) in keyed(places, ["region"], "district"):
        if region:
            yield (CITY, city), By.REGION, region
        if district:
            yield (CITY, city), By.DISTRICT, district
        if region and district:
            yield ("region", region), By.DISTRICT, district


def _as_text(deciles: pd.Series) -> pd.Series:
    return deciles.astype(int).astype("str")
