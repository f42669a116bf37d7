"""Reading dataset.toml, and putting pydantic's complaints in a reporter's words."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from schoolpeers.errors import UserError
from schoolpeers.folder.config import Config, OutcomeTable
from schoolpeers.folder.files import find_file
from schoolpeers.folder.problems import Problems, did_you_mean, quoted
from schoolpeers.folder.toml_files import FORMAT, read_toml

FILE = "dataset.toml"

_STAND_INS: dict[str, Any] = {"format": FORMAT, "name": "?", "years": {"scored": ["2000-01"]}}
_REPEATED = ("notes", "accepted")
_WANTED = {
    "string_type": "text in quotation marks",
    "tuple_type": "a list in square brackets",
    "dict_type": "a table, with its name in square brackets on the line above",
    "model_type": "a table, with its name in square brackets on the line above",
}


def read_config(folder: Path, problems: Problems) -> tuple[Config, set[str]]:
    """The settings, and the keys that were wrong: stand-ins for those let the checks go on.

    Where the file gives no scored years, `years.scored` is empty until they are chosen.
    """
    settings = None
    with problems.caught():
        settings = _parse(folder)
    if settings is None:
        return Config.model_validate(_STAND_INS), set(Config.model_fields)
    years = settings.get("years", {})
    if not isinstance(years, dict) or "scored" in years:
        return _validate(settings, problems)
    config, wrong = _validate(settings | {"years": years | _STAND_INS["years"]}, problems)
    unscored = config.years.model_copy(update={"scored": ()})
    return config.model_copy(update={"years": unscored}), wrong


def _validate(settings: dict[str, Any], problems: Problems) -> tuple[Config, set[str]]:
    try:
        return Config.model_validate(settings), set()
    except ValidationError as invalid:
        errors = invalid.errors()
    for error in errors:
        problems.add(place(*error["loc"]), _complaint(error))
    wrong = {str(error["loc"][0]) for error in errors}
    sound = {key: value for key, value in settings.items() if key not in wrong}
    return Config.model_validate(_STAND_INS | sound), wrong


def place(*keys: str | int) -> str:
    """Where a key is, as the file writes it: `dataset.toml, [sources.state] url`."""
    if keys[0] in _REPEATED and len(keys) > 1:
        within = f", {keys[2]}" if keys[2:] else ""
        return f"{FILE}, [[{keys[0]}]] number {int(keys[1]) + 1}{within}"
    *tables, key = (key for key in keys if isinstance(key, str))
    return f"{FILE}, [{'.'.join(tables)}] {key}" if tables else f"{FILE}, {key}"


def _parse(folder: Path) -> dict[str, Any]:
    path = find_file(folder, FILE)
    if path is None:
        raise UserError(f"There is no {FILE}. `schoolpeers init` starts one, and keeps your files.")
    return read_toml(path)


def _complaint(error: Mapping[str, Any]) -> str:
    kind, keys = error["type"], error["loc"]
    if kind == "value_error":
        return str(error["ctx"]["error"])
    if keys == ("format",):
        return f"the file must start with the line format = {FORMAT}, without quotation marks."
    if kind == "missing":
        return "it is missing. Add it."
    if kind == "extra_forbidden":
        return f"there is no such setting.{_hint(keys)}"
    if kind == "too_short":
        return "the list is empty. Fill it, or remove the line."
    if len(keys) == 1 and keys[0] in _REPEATED:
        return f"start each one with [[{keys[0]}]], in double brackets."
    if kind in _WANTED:
        return f"{quoted(error['input'])} should be {_WANTED[kind]}."
    return f"{quoted(error['input'])} {error['msg'].removeprefix('Input ')}."


def _hint(keys: tuple[str | int, ...]) -> str:
    *above, key = map(str, keys)
    known = _table_keys(above[0]) if above else list(Config.model_fields)
    if key in Config.model_fields:
        return " It belongs at the top of the file, above the first [table]."
    for table in ("years", "method", "site", "marks"):
        if key in _table_keys(table):
            return f" It belongs under [{table}]."
    return did_you_mean(key, known) or " Remove it."


def _table_keys(table: str) -> list[str]:
    held = OutcomeTable if table == "outcomes" else Config.model_fields[table].annotation
    models = [
        m for m in (held, *get_args(held)) if isinstance(m, type) and issubclass(m, BaseModel)
    ]
    return [key for model in models for key in model.model_fields]
