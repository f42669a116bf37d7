"""Which sheets of which files are a recipe's tables, and where their columns are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from schoolpeers.errors import UserError
from schoolpeers.folder.problems import did_you_mean, quoted
from schoolpeers.folder.sheets import Sheet, place_of, sheets_in
from schoolpeers.importers.recipes import patterns
from schoolpeers.importers.recipes.model import LEVELS, TEXTS, Filter, Table, Value
from schoolpeers.importers.recipes.recipe_file import RecipeFile
from schoolpeers.importers.recipes.vocabulary import Vocabulary, grades_of, groups_of
from schoolpeers.importers.report import Report

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
FILTERS = ("keep", "skip", *(f"{level}_rows" for level in LEVELS))
NEARLY = 0.6
"""A sheet with this share of a table's columns is probably that table, with a column renamed."""


@dataclass(frozen=True)
class NumberColumn:
    """A column of numbers, or several to be added up, and what its header says they are of."""

    value: Value
    positions: tuple[int, ...]
    year: str
    group: str
    grade: str


@dataclass
class Match:
    """How one row of a sheet does as a table's header."""

    path: Path
    sheet: str
    number: int
    table: Table
    top: list[list[str]]
    """The sheet's rows, down to the header's last."""
    header: list[str]
    named: dict[str, str]
    """What the placeholders in `files` and `sheets` stand for."""
    texts: dict[str, tuple[int, ...]] = field(default_factory=dict)
    numbers: list[NumberColumn] = field(default_factory=list)
    unread_groups: set[str] = field(default_factory=set)
    needed: int = 0
    lacking: list[tuple[tuple[str, ...], str]] = field(default_factory=list)
    """The keys whose columns are not there, each with the header that it names."""

    @property
    def place(self) -> str:
        return place_of(self.path, self.sheet)

    @property
    def fit(self) -> float:
        return 1 - len(self.lacking) / max(self.needed, 1)

    def need(self, keys: tuple[str, ...], name: str, found: bool) -> None:
        if keys[0] not in self.table.optional:
            self.needed += 1
            self.lacking += [] if found else [(keys, name)]


def header_at(top: list[list[str]], rows: int) -> list[str]:
    """The last row or, of two, each lower cell after the upper one that spans it."""
    if rows == 1 or len(top) == 1:
        return top[-1]
    header, above = [], ""
    for at, lower in enumerate(top[-1]):
        upper = top[-2][at] if at < len(top[-2]) else ""
        above = upper or (above if lower else "")
        header.append(f"{above} {lower}".strip())
        above = above if lower else ""
    return header


def matches_in(path: Path, file: RecipeFile, report: Report) -> list[tuple[Sheet, Match]]:
    """The file's sheets that are tables of the recipe. Any other is named in the report."""
    found: list[tuple[Sheet, Match]] = []
    others: dict[str, Match | None] = {}
    for sheet in sheets_in(path):
        tried = list(_tried(sheet, file))
        fitting = [match for match in tried if not match.lacking]
        # A sheet of schools also has every column of a table of districts alone.
        fitting = [match for match in fitting if match.table.school_id] or fitting
        found += [(sheet, match) for match in fitting]
        if not fitting:
            others[sheet.name] = max(tried, key=lambda match: match.fit, default=None)
    matches = [match for _, match in found]
    for miss in filter(None, others.values()):
        if _was_meant(miss, matches):
            raise UserError(_why_not(miss, file))
        if miss.fit >= NEARLY and miss.numbers and "school_id" in miss.texts:
            report.check.append(f"{_why_not(miss, file)} It was passed over.")
    if not matches:
        report.passed_over.append(f"{path.name}: it fits no table of the recipe")
    elif others:
        named = ", ".join(map(quoted, others))
        report.passed_over.append(f"{path.name}: sheets that fit no table of the recipe: {named}")
    return found


def _was_meant(miss: Match, matches: list[Match]) -> bool:
    """Whether passing over a sheet that lacks some columns would lose data that was asked for."""
    if not matches:
        return miss.fit >= NEARLY or bool(miss.table.files and not miss.sheet)
    like_its_neighbours = any(match.number == miss.number for match in matches)
    has_data = bool(miss.numbers) and "school_id" in miss.texts and miss.fit >= NEARLY
    return has_data and (like_its_neighbours or bool(miss.table.sheets))


def _why_not(miss: Match, file: RecipeFile) -> str:
    lacks = [
        f"no column {quoted(name)} ({file.place('tables', miss.number, *keys)})."
        f"{did_you_mean(name, filter(None, miss.header))}"
        for keys, name in miss.lacking
    ]
    return (
        f"{miss.place} looks like a table of the recipe, but has {' It has '.join(lacks)}"
        " If the publisher renamed it, list the new name too; if this is something else, leave it"
        " out with the table's files or sheets."
    )


def _tried(sheet: Sheet, file: RecipeFile) -> Iterator[Match]:
    """For each table that may be on this sheet, the row that does best as its header."""
    recipe, path = file.recipe, sheet.path
    groups, grades = groups_of(recipe), grades_of(recipe)
    for number in range(len(recipe.tables)):
        table = recipe.table(number)
        in_file = patterns.first_captures(table.files or ["*"], [path.stem, path.name])
        in_sheet = patterns.first_captures(table.sheets or ["*"], [sheet.name])
        if in_file is None or in_sheet is None:
            continue
        top, named, rows = sheet.top, in_file | in_sheet, []
        for end in range(1, len(top) + 1):
            header = header_at(top[:end], table.header_rows)
            rows.append(Match(path, sheet.name, number, table, top[:end], header, named))
            _find_texts(rows[-1])
            _find_numbers(rows[-1], groups, grades)
            if not rows[-1].lacking:
                break
        if rows:
            yield max(rows, key=lambda match: match.fit)


def _find_texts(match: Match) -> None:
    table = match.table
    for key in TEXTS:
        if names := getattr(table, key):
            if found := next(filter(None, (positions(name, match.header) for name in names)), None):
                match.texts[key] = found
            if key != "year":  # without its column, the year comes from a name
                match.need((key,), names[0], bool(found))
    for name in table.fill_down:
        match.need(("fill_down",), name, bool(positions(name, match.header)))
    for key in FILTERS:
        if any(conditions := getattr(table, key)):
            match.need((key,), " and ".join(conditions[0]), bool(usable(conditions, match.header)))


def positions(name: str, header: Sequence[str]) -> tuple[int, ...]:
    """Of each column in a name such as `District + School`; or nothing, if one is not there."""
    found = [patterns.position(part, header) for part in name.split(patterns.PLUS)]
    return () if None in found else tuple(at for at in found if at is not None)


def usable(conditions: Filter, header: Sequence[str]) -> Filter:
    """Those whose columns the sheet has. The others are for other years' headers."""
    return tuple(one for one in conditions if all(positions(name, header) for name in one))


def _find_numbers(match: Match, groups: Vocabulary, grades: Vocabulary) -> None:
    for value in match.table.values:
        found = []
        if not value.where or usable(value.where, match.header):
            for name in value.names:
                parts = name.split(patterns.PLUS)
                first, *rest = (_columns(part, match, groups, grades) for part in parts)
                found += [
                    NumberColumn(value, (at, *(part[about][0] for part in rest)), *about)
                    for about, places in first.items()
                    for at in places
                    if all(about in part for part in rest)
                ]
        match.numbers += [column for at, column in enumerate(found) if column not in found[:at]]
        match.need(value.keys, value.names[0], bool(found))


def _columns(
    name: str, match: Match, groups: Vocabulary, grades: Vocabulary
) -> dict[tuple[str, str, str], list[int]]:
    """The columns that have this name, by the year, group and grade in their headers."""
    columns: dict[tuple[str, str, str], list[int]] = {}
    for at, text in enumerate(match.header):
        held = patterns.captures(name, text) if text else None
        if held is None:
            continue
        group = groups.label(held["group"]) if "group" in held else ""
        grade = grades.label(held["grade"]) if "grade" in held else ""
        if bool(group) == ("group" in held) and bool(grade) == ("grade" in held):
            columns.setdefault((held.get("year", ""), group, grade), []).append(at)
        elif "group" in held and patterns.key(name) not in ("group", "year_group"):
            match.unread_groups.add(held["group"])
    return columns
