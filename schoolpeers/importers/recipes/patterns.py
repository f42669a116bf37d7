"""How a recipe's names match headers, file names and cells."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from schoolpeers.folder import cells
from schoolpeers.folder.problems import quoted
from schoolpeers.folder.sheets import header_key

PLUS = " + "
_PLACEHOLDERS = {
    "{year}": r"(?P<year>(?<!\d)(?:\d{4}_?\d{4}|\d{4}_?\d\d|\d\d_?\d\d|\d\d)(?!\d))",
    "{group}": "(?P<group>.+)",
    "{grade}": "(?P<grade>.+)",
}
_SPECIAL = re.compile(r"(\{[^{}]*\}|\*+)")


def checked(name: str) -> str:
    for part in name.split(PLUS):
        used = [piece for piece in _SPECIAL.findall(part) if piece.startswith("{")]
        if len(set(used) & set(_PLACEHOLDERS)) < len(used):
            raise ValueError(
                f"{quoted(name)} may have each of {', '.join(_PLACEHOLDERS)} once, and no other."
            )
    return name


@lru_cache(maxsize=2**14)
def key(text: str) -> str:
    """A name without its case and punctuation. `Absent <10%` and `Absent >10%` stay apart."""
    for sign, word in (("<", " lt "), ("≤", " lt "), (">", " gt "), ("≥", " gt ")):
        text = text.replace(sign, word)
    return header_key(cells.tidy(text))


def captures(name: str, text: str) -> dict[str, str] | None:
    """What the name's placeholders stand for, if the text is that name."""
    match = _pattern(name).fullmatch(key(text))
    return match and {what: held.strip("_") for what, held in match.groupdict().items()}


def first_captures(names: Iterable[str], texts: Sequence[str]) -> dict[str, str] | None:
    found = (captures(name, text) for name in names for text in texts)
    return next((held for held in found if held is not None), None)


def position(name: str, header: Sequence[str]) -> int | None:
    hits = (at for at, text in enumerate(header) if text and captures(name, text) is not None)
    return next(hits, None)


def is_one_of(text: str, values: Iterable[str]) -> bool:
    """For filters. `*` is any text, though a blank is only `""`; and 0 is 0000."""
    text = cells.plain(text)
    return any(_value(value).fullmatch(text) if text else not value.strip() for value in values)


@cache
def _pattern(name: str) -> re.Pattern[str]:
    """Gaps between words are optional, so that `School Code` is also `SchoolCode`."""
    pieces: list[str] = []
    for piece in _SPECIAL.split(name):
        if piece.startswith("*"):
            pieces.append(".*?")
        elif piece in _PLACEHOLDERS:
            pieces.append(_PLACEHOLDERS[piece])
        else:
            pieces += key(piece).replace("_", "")
    return re.compile("_?".join(pieces))


@cache
def _value(value: str) -> re.Pattern[str]:
    value = cells.plain(value)
    if value.isdecimal():
        return re.compile(rf"0*{int(value)}(\.0)?")
    return re.compile(".*".join(map(re.escape, re.split(r"\*+", value))))
