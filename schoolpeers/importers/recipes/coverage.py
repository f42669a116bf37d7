"""Whether a recipe's tables meet: on the same schools, and with the same things each year."""

import pandas as pd

from analysis.tables import EVERYONE
from schoolpeers.errors import UserError
from schoolpeers.folder.problems import first_few, quoted
from schoolpeers.formats import count
from schoolpeers.importers.recipes.facts import FEW, Part
from schoolpeers.importers.recipes.gathering import Figures
from schoolpeers.importers.recipes.model import ABSENT, RATE
from schoolpeers.importers.recipes.recipe_file import RecipeFile
from schoolpeers.importers.recipes.shares import of_group, of_groups
from schoolpeers.importers.report import Report, some
from schoolpeers.importers.source import Cut

FEWEST_JOINED = 0.1
"""A sheet that shares under this part of its ids with the rates writes them another way."""
FEWEST_IDS = 10
NAMES_SHOWN = 40
SHORTFALL = 0.05
"""From one year to the next, a table loses fewer of its schools than this."""
MANY_CLOSED = 5
"""So many schools do not close by chance in a row, at the very end of a file."""


def check_tables(
    by_table: list[list[Part]],
    tables: list[Figures],
    ids: set[str],
    file: RecipeFile,
    report: Report,
) -> None:
    given = [_groups_by_year(figures) for figures in tables]
    rated = {year for own in tables for year in _groups_by_year(own, (ABSENT, RATE))}
    whole = set()
    for number, (parts, years) in enumerate(zip(by_table, given, strict=True)):
        line = file.place("tables", number)
        if parts and not any(len(part.about) for part in parts):
            raise UserError(f"{line}: its filters leave no row in any file.")
        for part in parts:
            _check_ids(part, ids, line)
        if unread := sorted({name for part in parts for name in part.unread}):
            shown = first_few(list(map(quoted, unread)), NAMES_SHOWN)
            report.dropped.append(f"{line}: not in [groups] or [grades]: {shown}")
        if years and (lacking := {year for year in rated - set(years) if year > min(years)}):
            report.check.append(f"{line}: no file gives this table for {some(lacking)}.")
        totalled = {year for year, groups in years.items() if EVERYONE in groups}
        if totalled and (untotalled := years.keys() - totalled):
            report.check.append(f"{line}: nothing in it is for all students in {some(untotalled)}.")
        absence = _groups_by_year(tables[number], (ABSENT, RATE))
        whole |= {year for year, groups in absence.items() if EVERYONE in groups}
    if not rated or rated - whole:
        number = next(n for n, table in enumerate(file.recipe.tables) if table.has_absence)
        raise UserError(
            f"{file.place('tables', number, RATE)}: no row or column gives chronic absence for all"
            f" of a school's students{f' in {some(rated - whole)}' if rated else ''}. List that"
            " column here, or the publisher's name for them as all, under [groups] or [grades]."
        )
    _check_groups(given, file, report)


def _groups_by_year(figures: Figures, fields: tuple[str, ...] = ()) -> dict[str, set[str]]:
    """The groups that have figures for whole schools, even blank ones."""
    found: dict[str, set[str]] = {}
    for field in (figures.keys() & fields if fields else figures.keys()) - {FEW}:
        for level, year, group, grade in figures[field].droplevel("who").index.unique():
            if level == "school":
                found.setdefault(year, set()).update([group] if grade == EVERYONE else [])
    return found


def _check_ids(part: Part, ids: set[str], line: str) -> None:
    own = set(part.schools["who"].unique())
    fewer = min(len(own), len(ids))
    if fewer >= FEWEST_IDS and len(own & ids) < FEWEST_JOINED * fewer:
        raise UserError(
            f"{part.match.place} has ids such as {quoted(min(own - ids))}, and the rates have ids"
            f" such as {quoted(min(ids - own))}, so they do not join. Name the same parts in each"
            f" table's school_id, or set id_format ({line})."
        )


def _check_groups(given: list[dict[str, set[str]]], file: RecipeFile, report: Report) -> None:
    """A group that a table had, and then has not, was probably renamed."""
    seen = {group for years in given for groups in years.values() for group in groups}
    for group in sorted(file.recipe.groups.keys() - seen):
        report.check.append(f"{file.place('groups', group)}: no file has the group {group}.")
    for group in sorted(seen):
        has = {year for years in given for year, groups in years.items() if group in groups}
        lost = {
            year
            for years in given
            for year in years.keys() - has - set(file.recipe.unusable.get(group, ()))
            if any(group in groups for earlier, groups in years.items() if earlier < year)
        }
        if lost:
            said = (
                f"{file.place('groups', group)}: the files have {group} before {min(lost)}, but"
                f" not in {some(lost)}. If the publisher renamed it, list the new name too; if"
                " it is gone, list those years under [unusable]."
            )
            if group == "poverty":  # without it, the year would not be scored
                raise UserError(said)
            report.check.append(said)


def cut_short(parts: list[Part], file: RecipeFile, report: Report) -> list[Cut]:
    """Each year that lacks the last schools of the year before. Any other shortfall is reported."""
    cuts = []
    for number, table in enumerate(file.recipe.tables):
        own = [part for part in parts if part.match.number == number and part.facts]
        if not own:
            continue
        rows = pd.concat(p.schools[["year", "who"]].assign(place=p.match.place) for p in own)
        years = [listed.drop_duplicates("who") for _, listed in rows.groupby("year")]
        # The first year has only the second to be set against.
        for now, other in zip(years, years[1:2] + years[:-1], strict=False):
            year, other_year = now["year"].iloc[0], other["year"].iloc[0]
            missing = ~other["who"].isin(now["who"])
            at_end = int(missing[::-1].cummin().sum())
            said = (
                f"{some(now['place'])} has {count(len(now), 'school')} for {year}, against"
                f" {len(other):,} for {other_year}"
            )
            if year > other_year and at_end >= MANY_CLOSED and len(now) < len(other):
                into = "attendance" if table.has_absence else "demographics"
                said += f", and lacks all of the last {at_end:,}"
                cuts.append(Cut(into, year, said))
            elif len(other) - len(now) < max(MANY_CLOSED, SHORTFALL * len(other)):
                continue
            report.check.append(f"{said}. It has no row for {some(other['who'][missing])}.")
    return cuts


def check_rates(tables: list[Figures], attendance: pd.DataFrame, report: Report) -> None:
    """Name the schools that have a row of absence with nothing in it."""
    listed = {
        (who, year)
        for figures in tables
        for field in (ABSENT, RATE)
        for level, who, year in of_group(of_groups(figures, field)).index
        if level == "school"
    }
    kept = attendance[attendance["grade"] == EVERYONE]
    if blank := listed - set(zip(kept["school_id"], kept["year"], strict=True)):
        report.check.append(
            f"No figure for absence is in {count(len(blank), 'row')} for a whole school:"
            f" {some(map(' in '.join, blank))}. If another column has a bound or a mark for it,"
            f" list that column too under {RATE}."
        )


def check_demographics(
    attendance: pd.DataFrame, demographics: pd.DataFrame, file: RecipeFile, report: Report
) -> None:
    needs = demographics.filter(["pct_poverty", "pct_economic_need"])
    if not needs.ne("").any(axis=None):
        raise UserError(
            f"{file.name} gives no school both an enrollment and a share in poverty, so none can"
            " be compared. A table needs enrollment or students, and pct_poverty or the group"
            " poverty."
        )
    rated = attendance[attendance["grade"] == EVERYONE]
    rated = rated[rated["year"].isin(demographics["year"])]
    both = rated.merge(demographics, how="left", on=["school_id", "year"])
    if len(alone := both[both["enrollment"].isna()]):
        report.check.append(
            f"There is no enrollment for {count(alone['school_id'].nunique(), 'school')} in a year"
            f" with a row of absence: {some(alone['school_id'] + ' in ' + alone['year'])}."
        )
