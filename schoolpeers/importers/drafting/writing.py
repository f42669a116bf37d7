"""A draft as TOML that a person would have written."""

import textwrap
from collections.abc import Mapping
from typing import Any

import tomlkit

from schoolpeers.folder import cells
from schoolpeers.importers.drafting.sample import Guess


def comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(cells.tidy(text), 98)]


def section(heading: str, guesses: Mapping[str, Guess], above: str = "") -> str:
    lines = [*comment(above), heading]
    for key, guess in guesses.items():
        lines += [*comment(guess.why), f"{key} = {_value(guess.value)}"]
    return "\n".join(filter(None, lines))


def _value(value: Any) -> str:
    """A list of one is written as that one, and a table on one line."""
    if isinstance(value, list):
        return _value(value[0]) if len(value) == 1 else f"[{', '.join(map(_value, value))}]"
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_value(own)}" for key, own in value.items())
        return f"{{ {', '.join(pairs)} }}"
    return str(tomlkit.item(value).as_string())
