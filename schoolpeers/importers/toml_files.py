"""Reading the TOML files that the importers keep or are given."""

import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from analysis.record import Settings
from schoolpeers.errors import UserError
from schoolpeers.folder.sheets import read_text

Model = TypeVar("Model", bound=Settings)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path} is not valid TOML: {error}") from error


def read_settings(path: Path, model: type[Model]) -> Model:
    try:
        return model.model_validate(read_toml(path))
    except ValidationError as error:
        faults = (f"{' > '.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise UserError("\n- ".join([f"{path} cannot be used:", *faults])) from error
