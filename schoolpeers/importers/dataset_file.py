"""dataset.toml: written on the first import, and from then on the newsroom's own.

It is changed as text, by adding at the end or within `[years]`. Parsed and written back whole, a
file whose notes are in several places would have them moved away from their comments.
"""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any

import pandas as pd
import tomlkit

from schoolpeers.errors import UserError
from schoolpeers.folder.sheets import read_text
from schoolpeers.folder.toml_files import read_toml
from schoolpeers.importers.publisher import Imported
from schoolpeers.importers.record import Record

NAME = "dataset.toml"
_YEARS_TABLE = re.compile(r"^[ \t]*\[ *years *\].*(?:\n(?![ \t]*\[).*)*", re.MULTILINE)


@dataclass(frozen=True)
class DatasetFile:
    text: str

    @property
    def values(self) -> dict[str, Any]:
        return tomllib.loads(self.text)

    @property
    def notes(self) -> list[str]:
        notes = self.values.get("notes")
        listed = notes if isinstance(notes, list) else []
        return [str(note.get("text")) for note in listed if isinstance(note, dict)]

    @property
    def logo(self) -> str:
        site = self.values.get("site")
        return str(site.get("logo", "")) if isinstance(site, dict) else ""

    def adding(self, more: dict[str, Any]) -> "DatasetFile":
        text = self.text.removesuffix("\n") + "\n\n" + tomlkit.dumps(more)
        try:
            tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise UserError(
                f"The import cannot add to the {', '.join(more)} in {NAME}. Write them as tables"
                " ([years], [sources.KEY], [[notes]]), not on one line. Nothing was changed."
            ) from error
        return DatasetFile(text)

    def years_are_ours(self, last: Record | None) -> bool:
        """Whether the import may set `[years]`: nobody has, or they are as it left them."""
        written = self.values.get("years")
        return not written or (last is not None and written == last.years)

    def without_years(self) -> "DatasetFile":
        return DatasetFile(tomlkit.dumps({k: v for k, v in self.values.items() if k != "years"}))

    def with_years(self, years: dict[str, Any]) -> "DatasetFile":
        """Only the values that differ are changed, so comments beside them stay."""
        if years == self.values.get("years"):
            return self
        if not (found := _YEARS_TABLE.search(self.text)):
            return self.adding({"years": years})
        document = tomlkit.parse(found[0].rstrip() + "\n")
        table = document["years"]
        for part in set(table) - set(years):
            del table[part]
        table.update({part: value for part, value in years.items() if table.get(part) != value})
        rest = self.text[found.start() + len(found[0].rstrip()) :]
        return DatasetFile(self.text[: found.start()] + tomlkit.dumps(document).rstrip() + rest)


def starter(template: str, imported: Imported) -> DatasetFile:
    """The publisher's labels and sources, and those of its notes that apply to these schools."""
    document = tomlkit.parse(template)
    document["name"] = imported.name
    listed = document.pop("notes").unwrap() if "notes" in document else []
    narrowed = (_narrowed(note, imported.tables) for note in listed)
    notes = [note for note in narrowed if all(note.values())]
    file = DatasetFile(tomlkit.dumps(document).rstrip() + "\n")
    return file.adding({"notes": notes}) if notes else file


def merged(folder: Path, offered: DatasetFile, last: Record | None) -> DatasetFile:
    """The folder's own file, with only the sources that it lacks and the notes that are new."""
    if not (folder / NAME).exists():
        return offered
    theirs = read_toml(folder / NAME)
    file = DatasetFile(read_text(folder / NAME))
    left_by_init = (resources.files("schoolpeers") / "starter" / NAME).read_text(encoding="utf-8")
    if file.text.splitlines() == left_by_init.splitlines():
        return offered
    if last is None and "labels" in offered.values and "labels" not in theirs:
        file = file.adding({"labels": offered.values["labels"]})
    for key, source in offered.values.get("sources", {}).items():
        if not isinstance(theirs.get("sources"), dict) or key not in theirs["sources"]:
            file = file.adding({"sources": {key: source}})
    seen = {*file.notes, *(last.notes if last else ())}
    new = [note for note in offered.values.get("notes", []) if note["text"] not in seen]
    return file.adding({"notes": new}) if new else file


def change(folder: Path, file: DatasetFile) -> dict[str, bytes]:
    """The file to write, if any: one that says the same keeps even its encoding."""
    same = (folder / NAME).exists() and read_text(folder / NAME) == file.text
    return {} if same else {NAME: file.text.encode("utf-8")}


def _narrowed(note: Mapping[str, Any], tables: dict[str, pd.DataFrame]) -> dict[str, Any]:
    """The note, with only what the folder has in its filters. It applies if none is left empty."""
    schools = tables["schools"]
    present = {
        "years": set(tables["attendance"]["year"]),
        "grade_bands": set(schools["grade_band"]),
        "sectors": set(schools["sector"]),
        "school_ids": set(schools["school_id"]),
    }
    return {
        key: [one for one in value if one in present[key]] if key in present else value
        for key, value in note.items()
    }
