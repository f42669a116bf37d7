"""A recipe as something to import from."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from schoolpeers.folder import cells
from schoolpeers.folder.layout import MAX_SCHOOLS
from schoolpeers.formats import count, year_span
from schoolpeers.importers.publisher_files import files_in, too_many
from schoolpeers.importers.recipes.assemble import assemble
from schoolpeers.importers.recipes.coverage import cut_short
from schoolpeers.importers.recipes.facts import Part, read_part
from schoolpeers.importers.recipes.finding import SUFFIXES, matches_in
from schoolpeers.importers.recipes.identities import identified
from schoolpeers.importers.recipes.recipe_file import RecipeFile
from schoolpeers.importers.report import Report
from schoolpeers.importers.source import Imported, Progress, Source


@dataclass(frozen=True)
class Chosen:
    """The rows of the district that `--district` asks for, its name, and its key."""

    parts: list[Part]
    title: str
    key: str


Choose = Callable[[list[Part], str, Report], Chosen]


def recipe_source(file: RecipeFile, choose: Choose | None = None) -> Source:
    """A folder knows its recipe by the recipe's `name`, so the file may be moved or copied."""

    def read(files: Path, district: str, report: Report, progress: Progress) -> Imported:
        parts = _read_files(files, file, report, progress)
        chosen = choose(parts, district, report) if choose else Chosen(parts, name, "")
        parts = identified(chosen.parts, chosen.title, file, report)
        report.problems.raise_any(files)
        progress("Joining the tables")
        tables = assemble(parts, chosen.title, file, report)
        cuts = tuple(cut_short(parts, file, report))
        return Imported(chosen.title, tables, district=chosen.key, cuts=cuts)

    name = file.recipe.name
    return Source(cells.word(name), file.settings, read, has_districts=choose is not None)


def _read_files(folder: Path, file: RecipeFile, report: Report, progress: Progress) -> list[Part]:
    parts: list[Part] = []
    ids: set[str] = set()
    for path in files_in(folder, SUFFIXES, report):
        progress(f"Reading {path.name}")
        with report.problems.caught():
            for sheet, match in matches_in(path, file, report):
                parts.append(part := read_part(sheet, match, file, report))
                report.read.append(f"{match.place}: {_summary(part, file)}")
                if match.table.has_absence:
                    ids |= set(part.schools["school_id"])
        # An id may be here both with and without its zeros. The folder's own check is exact.
        if len(ids) > 2 * MAX_SCHOOLS:
            raise too_many(path, len(ids), "school", MAX_SCHOOLS)
    report.problems.raise_any(folder)
    for number, table in enumerate(file.recipe.tables):
        matches = [part.match for part in parts if part.match.number == number]
        if not matches:
            complaint = "no file has this table's columns. Check its headers, files and sheets."
            report.problems.add(file.place("tables", number), complaint)
        elif table.year and not any("year" in match.texts for match in matches):
            complaint = "no sheet has this column. Mend it, or remove the line to use their names."
            report.problems.add(file.place("tables", number, "year"), complaint)
    report.problems.raise_any(folder)
    return parts


def _summary(part: Part, file: RecipeFile) -> str:
    years = pd.concat([part.about["year"], *(facts["year"] for facts in part.facts.values())])
    table = f"table {part.match.number + 1}" if len(file.recipe.tables) > 1 else ""
    said = [table, count(len(part.about), "row"), year_span(filter(None, years.unique()))]
    return ", ".join(filter(None, said))
