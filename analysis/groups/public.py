"""The public form of the groups: all that a public build may hold of them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.areas import AREA, area_members, every_school, named_areas
from analysis.arithmetic import denoise
from analysis.facts import Facts
from analysis.groups.areas import AREA_GROUP, AREA_UNIT, Basis
from analysis.groups.nesting import KNOWN, areas_inside, schools_inside
from analysis.groups.protection import (
    PRINTED,
    TENTH,
    WHOLE_PERCENT,
    coarser,
    gives_away,
    leaves_no_room,
    needs_doubt,
    protect,
)
from analysis.groups.rates import FEWEST_SHOWN, hide, is_rest
from analysis.groups.rounding import printed, to_nearest
from analysis.sums import SchoolSets
from analysis.tables import EVERYONE, KEY, exact_absence

ROWS_AT_ONCE = 150_000
SIZE_STEP = 10
# Among fewer schools, what one hides is not lost in what the others hide.
MANY_SCHOOLS = 10
# Up to this many students, a whole percent leaves fewer than two counts possible.
SMALL_POOL = 200
# Under this many students, a coverage in whole percents would count the hidden ones.
LARGE_SUM, COVERAGE_STEP = 1000, 5


@dataclass(frozen=True)
class _Elsewhere:
    """What a reader knows from the site's other pages."""

    places: SchoolSets
    """Each area's schools of every sector."""
    members: SchoolSets
    """Those that are in its sums."""
    school_headlines: pd.DataFrame
    area_headlines: pd.DataFrame


def make_public(
    schools: pd.DataFrame, areas: pd.DataFrame, facts: Facts, city: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`school_groups` and `area_groups`: rounded, with what could give a child away withheld."""
    members, headlines = SchoolSets(area_members(facts, city)), _headlines(facts.panel)
    of_areas = _area_headlines(facts, headlines, members, city)
    known = _Elsewhere(SchoolSets(every_school(facts, city)), members, headlines, of_areas)
    # No sum crosses years, so a large folder is done a few years at a time to spare memory.
    rows = pd.concat([schools["year"], areas["year"]]).value_counts().sort_index()
    batch_of = rows.cumsum() // ROWS_AT_ONCE
    school_batch, area_batch = schools["year"].map(batch_of), areas["year"].map(batch_of)
    done = [
        _in_years(schools[school_batch == batch], areas[area_batch == batch], known)
        for batch in set(batch_of) or [0]
    ]
    public_schools, public_areas = (
        pd.concat(part).sort_index() for part in zip(*done, strict=True)
    )
    return public_schools, public_areas


def _in_years(
    schools: pd.DataFrame, areas: pd.DataFrame, known: _Elsewhere
) -> tuple[pd.DataFrame, pd.DataFrame]:
    schools_shown = schools[schools["students"] >= FEWEST_SHOWN]
    step = np.where(schools_shown["rate"].notna(), WHOLE_PERCENT, np.nan)
    headlines = known.school_headlines
    headlines = headlines[headlines["year"].isin(schools["year"].unique())]
    school_figures = protect(schools_shown.assign(step=step), headlines, KEY)
    area_figures = _protect_areas(areas, schools, school_figures, known)

    schools = _rounded(schools_shown, school_figures)
    is_compared = schools["rate"].notna()
    is_pooled = is_compared & (schools.pop("peer_students") > SMALL_POOL)
    schools["peer_count"] = schools["peer_count"].where(is_compared)
    schools["peer_rate"] = to_nearest(schools["peer_rate"], WHOLE_PERCENT).where(is_pooled)

    areas = areas[~(areas["students"] < FEWEST_SHOWN)]
    step = np.where(areas["students"] < LARGE_SUM, COVERAGE_STEP, 1)
    areas = areas.assign(coverage=denoise(areas["coverage"]) // step * step)
    areas["decimals"] = (area_figures["step"].reindex(areas.index) == TENTH).astype(int)
    return schools, _rounded(areas, area_figures)


def _rounded(rows: pd.DataFrame, figures: pd.DataFrame) -> pd.DataFrame:
    shown = figures[figures["step"].notna()]
    rows = hide(rows, rows["rate"].notna() & ~rows.index.isin(shown.index))
    rows.loc[shown.index, ["rate", "mark"]] = printed(shown)[["rate", "mark"]]
    return rows.drop(columns="absent").assign(students=to_nearest(rows["students"], SIZE_STEP))


def _headlines(table: pd.DataFrame) -> pd.DataFrame:
    worked = to_nearest(exact_absence(table) * table["students"] / 100, 1)
    names = table.columns.intersection([*KEY, *AREA_UNIT, "source", "students"])
    return table[names].assign(count=table["chronically_absent"].fillna(worked)).dropna()


def _protect_areas(
    areas: pd.DataFrame, schools: pd.DataFrame, school_figures: pd.DataFrame, known: _Elsewhere
) -> pd.DataFrame:
    """An area is guarded against its own totals, and then against the figures inside it."""
    places, members = known.places.members, known.members.members
    figures = _with_steps(areas[areas["rate"].notna()], schools, known.places)
    # A rate without any size is shown only where it cannot be that of a few children.
    unsized = figures[figures["students"].isna() & (figures["in_area"] >= MANY_SCHOOLS)]
    figures = figures[figures["students"] >= FEWEST_SHOWN]
    figures = protect(figures, known.area_headlines, AREA_UNIT)
    of_schools = list(schools_inside(figures, school_figures, places, members))
    of_areas = list(areas_inside(figures, places))
    protected = pd.concat(parts[needs_doubt(parts)] for parts in of_schools)
    changed = figures
    while True:
        shown = figures[figures["step"].notna()]
        telling = shown[(shown["schools"] < MANY_SCHOOLS) | (shown["step"] == TENTH)]
        # The schools' figures stay as they are, so an unchanged area has passed against them.
        untested = changed[changed["step"].notna()]
        harmful = leaves_no_room(telling, protected).union(
            *(gives_away(untested, parts) for parts in of_schools),
            *(gives_away(shown, parts.join(figures[KNOWN], on="part")) for parts in of_areas),
        )
        if not harmful:
            return pd.concat([_as_on_its_page(figures, known.area_headlines), unsized])
        before, figures = figures, coarser(figures, pd.Index(sorted(harmful)))
        changed = figures[figures[PRINTED].ne(before[PRINTED]).any(axis=1)]


def _as_on_its_page(figures: pd.DataFrame, headlines: pd.DataFrame) -> pd.DataFrame:
    """An official rate for all students keeps its decimal where the area's page prints it too."""
    same = [*AREA_UNIT, "students", "count"]
    is_printed = figures.set_index(same).index.isin(headlines.set_index(same).index)
    is_total = (figures["group"] == EVERYONE) & (figures["basis"] != Basis.SUM)
    keeps = is_printed & is_total & figures["step"].notna()
    return figures.assign(step=figures["step"].mask(keeps, TENTH))


def _with_steps(rows: pd.DataFrame, schools: pd.DataFrame, places: SchoolSets) -> pd.DataFrame:
    """Each area's figure with its finest `step`, and what its schools say of a publisher's.

    schools: those that have the group. hides_some: it may count students whom a school hides.
    """
    is_sum = rows["basis"] == Basis.SUM
    own = schools[schools["main"]]
    size, is_shown = own["students"], own["students"].notna() & own["rate"].notna()
    counts = {"size": size, "sized": size.notna(), "shown": is_shown, "in_shown": size * is_shown}
    listed = places.add_up(own, ["year", "group"], **counts)
    published = rows.loc[~is_sum, AREA_GROUP]
    listed = published.join(listed.set_index(AREA_GROUP), on=AREA_GROUP).reindex(rows.index)
    in_areas = places.members.groupby(AREA).size().rename("in_area")
    in_area = published.join(in_areas, on=AREA)["in_area"].reindex(rows.index)
    students = rows["students"].fillna(listed["size"].where(listed["sized"] > 0))
    at_schools = pd.MultiIndex.from_frame(schools[["year", "group"]].drop_duplicates())
    rows = rows.assign(
        step=np.where(is_sum, WHOLE_PERCENT, TENTH),
        students=students,
        in_area=in_area,
        schools=rows["schools"].fillna(listed["schools"]).fillna(0),
        hides_some=pd.MultiIndex.from_frame(rows[["year", "group"]]).isin(at_schools)
        & (listed["shown"].fillna(0) < in_area)
        & (listed["in_shown"].fillna(0) < students),
    )
    # A sum's rest takes in schools whose own rest is too small to show.
    return rows[~(is_sum & is_rest(rows["group"]) & (rows["schools"] < MANY_SCHOOLS))]


def _area_headlines(
    facts: Facts, schools: pd.DataFrame, members: SchoolSets, city: str
) -> pd.DataFrame:
    """The totals that an area's own page gives: the publisher's, and the sum of its schools."""
    totals = named_areas(facts, city).merge(facts.tables.totals, left_on="name", right_on="area")
    summed = members.add_up(schools, ["year"], students=schools["students"], count=schools["count"])
    both = pd.concat([_headlines(totals), summed.drop(columns="schools")])
    return both.assign(source="").merge(pd.DataFrame({"basis": list(map(str, Basis))}), how="cross")
