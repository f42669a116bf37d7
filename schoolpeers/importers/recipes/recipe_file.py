"""Reading a recipe, and saying on which line it is wrong."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError

from analysis.outcome import ABSENCE, BUILT_IN
from analysis.tables import SHARES
from schoolpeers.errors import UserError
from schoolpeers.folder import cells
from schoolpeers.folder.config import Config, Note
from schoolpeers.folder.problems import did_you_mean, quoted
from schoolpeers.folder.sheets import read_text
from schoolpeers.folder.toml_files import read_toml
from schoolpeers.importers.recipes.model import Keys, Recipe, Table
from schoolpeers.importers.recipes.patterns import PLUS

QUESTION = "?"
"""A value that starts with this is a question, which stops the import until it is answered."""
MOST_LINES = 1000

Fault = tuple[Keys, str]
_WANTED = {
    "string_type": "text in quotation marks",
    "tuple_type": 'like { "Header" = "value" }',
    "dict_type": 'like { "Header" = "value" }',
    "model_type": "a table, with its name in square brackets on the line above",
}


@dataclass(frozen=True)
class RecipeFile:
    name: str
    text: str
    recipe: Recipe

    def place(self, *keys: str | int) -> str:
        return _place(self.name, self.text, keys)

    @property
    def settings(self) -> str:
        """The dataset.toml that a new folder starts with."""
        start = {"format": 1, "name": self.recipe.name, "years": {}}
        heading = "# Importing again keeps whatever you write in this file.\n"
        settings = start | self.recipe.dataset
        if "notes" in settings:  # the import needs their filters as lists, in our spelling
            notes = map(Note.model_validate, self.recipe.dataset["notes"])
            settings["notes"] = [note.model_dump(mode="json", exclude_unset=True) for note in notes]
        return heading + tomlkit.dumps(settings)


def read_recipe(path: Path) -> RecipeFile:
    text = "\n".join(read_text(path).splitlines())
    if text.count("\n") > MOST_LINES:
        raise UserError(f"{path.name} has over {MOST_LINES:,} lines, the limit for a recipe.")
    return parsed(path.name, text, read_toml(path))


def parsed(name: str, text: str, values: dict[str, Any]) -> RecipeFile:
    faults = list(_questions(values, ()))
    if not faults:
        try:
            recipe = Recipe.model_validate(values)
        except ValidationError as invalid:
            faults = [(error["loc"], _complaint(error)) for error in invalid.errors()]
            # pydantic also calls a list empty when it has refused what was in it.
            faults = [fault for fault in faults if fault[0] != ("tables",)] or faults
        else:
            faults = [*_disagreements(recipe), *_dataset_faults(recipe)]
    if faults:
        lines = dict.fromkeys(f"- {_place(name, text, keys)}: {said}" for keys, said in faults)
        raise UserError("\n".join([f"{name} cannot be used yet:", *lines]))
    return RecipeFile(name, text, recipe)


def _questions(value: object, keys: Keys) -> Iterator[Fault]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _questions(inner, (*keys, key))
    elif isinstance(value, str) and value.startswith(f"{QUESTION} "):
        yield keys, f"{value[2:]} Put the answer in place of the question."


def _disagreements(recipe: Recipe) -> Iterator[Fault]:
    if not any(table.has_absence for table in recipe.tables):
        yield ("tables", 0), "no table has chronically_absent or pct_chronically_absent."
    measures = {measure for table in recipe.tables for measure in table.outcomes}
    shares = {share.removeprefix("pct_") for share in SHARES}
    known = {ABSENCE, *shares, *recipe.groups, *map(cells.group, measures)}
    for key, names, allowed in (
        ("unusable", recipe.unusable, known),
        ("top_code", recipe.top_code, shares),
    ):
        for name in sorted(set(names) - allowed):
            yield (key, name), f"{quoted(name)} is not one of {', '.join(sorted(allowed))}."
    for number in range(len(recipe.tables)):
        for keys, said in _table_faults(recipe, recipe.table(number)):
            yield ("tables", number, *keys), said


def _table_faults(recipe: Recipe, table: Table) -> Iterator[Fault]:
    if (table.small or table.no_row == "hidden") and not table.hidden_under:
        yield (), "add hidden_under, the size under which the publisher hides a group."
    for mark in set(table.nobody) & {*table.hidden, *table.small}:
        yield (), f"{quoted(mark)} cannot mean both nobody and a hidden value."
    sources = recipe.dataset.get("sources", {})
    if table.source and not (isinstance(sources, dict) and table.source in sources):
        yield ("source",), f"add [dataset.sources.{table.source}], with a title."
    described = recipe.dataset.get("outcomes", {})
    own = map(cells.word, described) if isinstance(described, dict) else ()
    measures = sorted({*BUILT_IN, *own} - {ABSENCE})
    for measure in sorted(set(table.outcomes) - set(measures)):
        said = f"is not one of {', '.join(measures)}. Describe it in [dataset.outcomes.{measure}]."
        yield ("outcomes", measure), f"{quoted(measure)} {said}"
    widths = recipe.id_format.count("-") + 1
    for parts in {name.count(PLUS) + 1 for name in table.school_id} - {1, widths}:
        if recipe.id_format:
            yield ("school_id",), f"it has {parts} parts, so id_format needs as many."


def _dataset_faults(recipe: Recipe) -> Iterator[Fault]:
    stand_ins = {"format": 1, "name": recipe.name, "years": {"scored": ["2000-01"]}}
    for key in stand_ins.keys() & recipe.dataset.keys():
        yield ("dataset", key), "the import sets this. Change it afterwards, in dataset.toml."
    try:
        Config.model_validate(recipe.dataset | stand_ins)
    except ValidationError as invalid:
        for error in invalid.errors():
            yield ("dataset", *error["loc"]), _complaint(error, "dataset")


def _complaint(error: Mapping[str, Any], within: str = "") -> str:
    kind, keys = error["type"], error["loc"]
    key = next((key for key in reversed(keys) if isinstance(key, str)), "")
    if kind == "value_error":
        return str(error["ctx"]["error"])
    if keys == ("tables",):
        return "a recipe needs a table: start each with [[tables]], in double brackets."
    if kind == "missing":
        return f"{key} is missing. Add it."
    if kind == "extra_forbidden":
        return f"there is no key {quoted(key)} here.{'' if within else _hint(keys)}"
    wanted = f"should be {_WANTED[kind]}" if kind in _WANTED else error["msg"]
    return f"{key}: {quoted(error['input'])} {wanted.removeprefix('Input ')}."


def _hint(keys: Keys) -> str:
    key = str(keys[-1])
    if len(keys) > 1 and key in Recipe.model_fields:
        return " It belongs at the top of the file, above the first [table]."
    if len(keys) == 1 and key in Table.model_fields:
        return " It belongs under [[tables]]."
    if len(keys) == 1 and key in Config.model_fields:
        return f" It belongs in dataset.toml, so write it as dataset.{key}."
    return did_you_mean(key, Table.model_fields if len(keys) > 1 else Recipe.model_fields)


def _place(name: str, text: str, keys: Keys) -> str:
    """No TOML library gives a key's line, so ever longer beginnings of the file are parsed."""
    lines, start, best = text.split("\n"), 1, (0, 0)
    for end in range(1, len(lines) + 1):
        try:
            depth = _depth(tomllib.loads("\n".join(lines[:end])), keys)
        except tomllib.TOMLDecodeError:
            continue
        if depth > best[0]:
            best = depth, start
        if depth == len(keys):
            break
        start = end + 1
    return f"{name}, line {best[1]}" if best[0] else name


def _depth(value: Any, keys: Keys) -> int:
    """How many of the keys lead somewhere."""
    for depth, key in enumerate(keys):
        if key not in (range(len(value)) if isinstance(value, list) else value):
            return depth
        value = value[key]
        if not isinstance(value, dict | list):
            return depth + 1
    return len(keys)
