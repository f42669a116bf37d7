"""dataset.toml: written on the first import, and from then on the newsroom's own.

It is changed as text, by adding at the end or within `[years]`. Parsed and written back whole, a
file whose notes are in several places would have them moved away from their comments.
"""

import re
import tomllib
from importlib import resources
from pathlib import Path
from typing import Any

import tomlkit

from schoolpeers.errors import UserError
from schoolpeers.folder.config_file import FILE
from schoolpeers.folder.sheets import read_text
from schoolpeers.folder.toml_files import read_toml
from schoolpeers.importers.saving.record import Record
from schoolpeers.importers.saving.table_files import values_in
from schoolpeers.importers.source import Imported

_YEARS_TABLE = re.compile(r"^[ \t]*\[ *years *\].*(?:\n(?![ \t]*\[).*)*", re.MULTILINE)
_NOTE_FILTERS = {
    "years": ("attendance", "year"),
    "grade_bands": ("schools", "grade_band"),
    "sectors": ("schools", "sector"),
    "school_ids": ("schools", "school_id"),
    "groups": ("groups", "group"),
}


def updated(folder: Path, template: str, imported: Imported, last: Record) -> tuple[str, list[str]]:
    """The folder's file with what it lacks of the template, and every note offered so far."""
    document = tomlkit.parse(template)
    document["name"] = imported.name
    offered = document.unwrap()
    document.pop("notes", None)
    text = tomlkit.dumps(document).rstrip() + "\n"
    left_by_init = (resources.files("schoolpeers") / "starter" / FILE).read_text(encoding="utf-8")
    path, seen = folder / FILE, set()
    if path.exists() and read_text(path).splitlines() != left_by_init.splitlines():
        text, theirs = read_text(path), read_toml(path)
        if not last.city and "labels" in offered.keys() - theirs.keys():
            text = _adding(text, {"labels": offered["labels"]})
        for table in ("sources", "outcomes"):
            for key, entry in offered.get(table, {}).items():
                if not isinstance(theirs.get(table), dict) or key not in theirs[table]:
                    text = _adding(text, {table: {key: entry}})
        own = theirs["notes"] if isinstance(theirs.get("notes"), list) else []
        seen = {*last.notes, *(str(note.get("text")) for note in own if isinstance(note, dict))}
    narrowed = (_narrowed(note, imported) for note in offered.get("notes", []))
    notes = [note for note in narrowed if all(note.values())]
    if new := [note for note in notes if note["text"] not in seen]:
        text = _adding(text, {"notes": new})
    return text, sorted({*last.notes, *(note["text"] for note in notes)})


def with_years(text: str, years: dict[str, Any]) -> str:
    """Only the values that differ are changed, so comments beside them stay."""
    if years == tomllib.loads(text).get("years"):
        return text
    if not (found := _YEARS_TABLE.search(text)):
        return _adding(text, {"years": years})
    document = tomlkit.parse(found[0].rstrip() + "\n")
    table = document["years"]
    for part in set(table) - set(years):
        del table[part]
    table.update({part: value for part, value in years.items() if table.get(part) != value})
    rest = text[found.start() + len(found[0].rstrip()) :]
    return text[: found.start()] + tomlkit.dumps(document).rstrip() + rest


def _adding(text: str, more: dict[str, Any]) -> str:
    text = text.removesuffix("\n") + "\n\n" + tomlkit.dumps(more)
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UserError(
            f"The import cannot add to the {', '.join(more)} in {FILE}. Write them as tables"
            " ([years], [sources.KEY], [[notes]]), not on one line. Nothing was changed."
        ) from error
    return text


def _narrowed(note: dict[str, Any], imported: Imported) -> dict[str, Any]:
    """The note, with only what the folder has in its filters. It applies if none is left empty."""
    narrowed = dict(note)
    for key in note.keys() & _NOTE_FILTERS:
        present = values_in(imported.tables, *_NOTE_FILTERS[key])
        narrowed[key] = [value for value in note[key] if value in present]
    return narrowed
