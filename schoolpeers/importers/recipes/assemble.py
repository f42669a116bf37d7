"""From what a recipe's tables gave to the tables of a data folder."""

import pandas as pd

from analysis.outcome import ABSENCE
from analysis.tables import EVERYONE
from schoolpeers.errors import UserError
from schoolpeers.folder import cells
from schoolpeers.formats import count
from schoolpeers.importers.recipes import absence, amounts, coverage, shares
from schoolpeers.importers.recipes.facts import Part
from schoolpeers.importers.recipes.gathering import Figures, gather
from schoolpeers.importers.recipes.hidden_sizes import without_doubtful_bounds
from schoolpeers.importers.recipes.model import ABSENT, RATE, Recipe
from schoolpeers.importers.recipes.recipe_file import RecipeFile
from schoolpeers.importers.recipes.schools import schools_table
from schoolpeers.importers.report import Report, some


def assemble(
    parts: list[Part], title: str, file: RecipeFile, report: Report
) -> dict[str, pd.DataFrame]:
    recipe = file.recipe
    by_table = [[p for p in parts if p.match.number == n] for n in range(len(recipe.tables))]
    tables = [gather(own, file, report) for own in by_table]
    rated = pd.concat(part.schools["who"] for part in parts if part.match.table.has_absence)
    if rated.empty:
        raise UserError(f"{file.place('tables', 0)}: no row of chronic absence is a school's.")
    ids = set(rated.unique())
    coverage.check_tables(by_table, tables, ids, file, report)
    tables = [_usable(figures, recipe) for figures in tables]
    schools = schools_table(parts, tables, ids, file, report)
    areas = {title, *schools.get("district", ()), *schools.get("region", ())}
    tables = _within(tables, ids, areas, report)

    enrolled = shares.enrollment(tables)
    for number, own in enumerate(by_table):
        if any(part.takes_hidden_for_small for part in own):
            limit, line = recipe.table(number).hidden_under or 0, file.place("tables", number)
            tables[number] = without_doubtful_bounds(
                tables[number], limit, amounts.exact(enrolled), line, report
            )
    group_shares = shares.group_shares(tables, file, report)
    rows = absence.absence_rows(tables, recipe)
    attendance, totals = _split(absence.by_grade(rows))
    coverage.check_rates(tables, attendance, report)
    sizes = absence.enrolled_sizes(tables, group_shares, enrolled)
    groups, group_totals = _split(absence.by_group(rows, sizes))
    demographics = shares.demographics(group_shares, enrolled, file)
    coverage.check_demographics(attendance, demographics, file, report)
    return {
        "schools": schools,
        "attendance": attendance,
        "demographics": demographics,
        "outcomes": _outcomes(tables, recipe),
        "totals": totals[totals["grade"] == EVERYONE].drop_duplicates(["area", "year"]),
        "groups": groups,
        "group_totals": group_totals.drop_duplicates(["area", "year", "group", "source"]),
    }


def _usable(figures: Figures, recipe: Recipe) -> Figures:
    """Without the years in which the recipe says that a group or an outcome is unusable."""
    usable = {}
    for field, own in figures.items():
        measure = ABSENCE if field in (ABSENT, RATE) else cells.group(field.partition(":")[2])
        for name, years in recipe.unusable.items():
            is_named = (own.index.get_level_values("group") == name) | (name == measure)
            own = own[~(is_named & own.index.get_level_values("year").isin(years))]
        usable[field] = own
    return usable


def _within(tables: list[Figures], ids: set[str], areas: set[str], report: Report) -> list[Figures]:
    """Only the schools that absence is given for, their areas, and the years since the first."""
    rates = [own[field] for own in tables for field in (ABSENT, RATE) if field in own]
    first = min((year for own in rates for year in own.index.unique("year")), default="")
    left: dict[str, set[str]] = {"school": set(), "area": set(), "year": set()}

    def within(own: pd.DataFrame) -> pd.DataFrame:
        level, who, year = map(own.index.get_level_values, ("level", "who", "year"))
        stray_schools = (level == "school") & ~who.isin(ids)
        stray_areas = (level != "school") & ~who.isin(areas)
        left["school"] |= set(who[stray_schools].unique())
        left["area"] |= set(who[stray_areas].unique())
        left["year"] |= set(year[year < first].unique())
        return own[~stray_schools & ~stray_areas & (year >= first)]

    tables = [{field: within(own) for field, own in figures.items()} for figures in tables]
    for noun, why in (
        ("school", "with no row of chronic absence in any year"),
        ("area", "with totals but no school"),
        ("year", "before the first of chronic absence"),
    ):
        if left[noun]:
            report.dropped.append(f"{count(len(left[noun]), noun)} {why}: {some(left[noun])}")
    return tables


def _split(rows: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows of schools, and those of areas with the widest first."""
    is_school = rows["level"] == "school"
    areas = rows[~is_school].sort_values("level", ascending=False, kind="stable")
    return (
        rows[is_school].rename(columns={"who": "school_id"}),
        areas.rename(columns={"who": "area"}),
    )


def _outcomes(tables: list[Figures], recipe: Recipe) -> pd.DataFrame:
    frames = [pd.DataFrame(columns=["level", "who", "year", "measure", "pct"], dtype=object)]
    for figures, table in zip(tables, recipe.tables, strict=True):
        for measure in table.outcomes:
            pct, counted, students = (
                shares.of_group(shares.of_groups(figures, f"{part}:{measure}"))
                for part in ("pct", "count", "students")
            )
            worked = amounts.percent_of(counted, amounts.exact(students).reindex(counted.index))
            value = amounts.best([pct, worked]).dropna()
            rows = pd.DataFrame({"measure": measure, "pct": amounts.percent_text(value)})
            if len(students):
                rows["students"] = amounts.count_text(students.reindex(rows.index))
                rows = rows[rows["students"] != "0"]
            frames.append(rows.reset_index())
    return _split(pd.concat(frames).drop_duplicates(["level", "who", "year", "measure"]))[0]
