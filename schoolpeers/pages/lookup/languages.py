"""The look-up's phrases: a file a language, with the newsroom's own laid over the project's."""

import re
from pathlib import Path

from schoolpeers.errors import UserError
from schoolpeers.folder.toml_files import read_toml
from schoolpeers.render.template_files import LANGUAGE_FILE, built_in_files, own_files
from schoolpeers.views.lookup import Language

ENGLISH = "en"
PLACEHOLDER = re.compile(r"\{[^{}]*\}")


def languages(data_folder: Path) -> dict[str, Language]:
    """By code, English first. A phrase that a language lacks is English."""
    ours, own = _by_code(built_in_files()), _by_code(own_files(data_folder))
    standard = _read(ours[ENGLISH]).phrases
    found: dict[str, Language] = {}
    for code in dict.fromkeys([ENGLISH, *ours, *own]):
        phrases = dict(found[ENGLISH].phrases if found else {})
        terms: dict[str, str] = {}
        for file in (files[code] for files in (ours, own) if code in files):
            language = _read(file)
            _check(file, language.phrases, standard)
            phrases |= language.phrases
            terms |= language.terms
        found[code] = Language(phrases, terms)
    return found


def _by_code(files: dict[str, Path]) -> dict[str, Path]:
    return {file.stem.lower(): file for name, file in files.items() if LANGUAGE_FILE.match(name)}


def _read(file: Path) -> Language:
    tables = read_toml(file)
    for name, table in tables.items():
        if name not in Language._fields or not isinstance(table, dict):
            raise UserError(f"{file}: put {name} under [phrases] or [terms].")
        for key, text in table.items():
            if not isinstance(text, str) or not text.strip():
                raise UserError(f"{file}: {key} needs some words, in quotes.")
    return Language(tables.get("phrases", {}), tables.get("terms", {}))


def _check(file: Path, phrases: dict[str, str], standard: dict[str, str]) -> None:
    for key, text in phrases.items():
        if key not in standard:
            raise UserError(f"{file}: there is no phrase called {key}. See lookup/en.toml.")
        allowed = PLACEHOLDER.findall(standard[key])
        if unknown := [name for name in PLACEHOLDER.findall(text) if name not in allowed]:
            takes = ", ".join(dict.fromkeys(allowed)) or "nothing in braces"
            raise UserError(f"{file}: {key} cannot fill in {unknown[0]}. It takes {takes}.")
