"""Reading a TOML file, whoever wrote it."""

import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from analysis.settings_base import Settings
from schoolpeers.errors import UserError
from schoolpeers.folder.problems import StopAtOnceError
from schoolpeers.folder.sheets import read_text

Model = TypeVar("Model", bound=Settings)

FORMAT = 1
SYNTAX = (
    'Text goes in straight quotation marks ("2024-25"), lists go in square brackets, and a key is'
    " given once."
)


def read_toml(path: Path, mend: str = SYNTAX) -> dict[str, Any]:
    try:
        values = tomllib.loads(read_text(path).replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path.name} cannot be read: {error}. {mend}") from error
    if isinstance(number := values.get("format"), int) and number > FORMAT:
        raise StopAtOnceError(
            f"{path.name} is in format {number}, and this version of schoolpeers reads up to"
            f" format {FORMAT}. Upgrade schoolpeers."
        )
    return values


def read_settings(path: Path, model: type[Model], mend: str = "") -> Model:
    try:
        return model.model_validate(read_toml(path, mend or SYNTAX))
    except ValidationError as error:
        faults = [f"- {'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()]
        raise UserError("\n".join([f"{path} cannot be used:", *faults, mend]).strip()) from error
