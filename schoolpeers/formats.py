"""One function for each kind of number. All are Jinja filters too."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import trunc
from typing import Any

from jinja2.runtime import LoopContext

from analysis.settings import shift_year

NOTHING = "–"
MINUS = "−"


def known(value: float | None) -> bool:
    return value is not None and value == value


def rounded(value: float, digits: int = 0) -> float:
    """Halves go away from zero, as on paper, and float noise does not decide which way."""
    if value != value:
        return value
    scale = 10**digits
    return trunc(value * scale + (0.500000001 if value > 0 else -0.500000001)) / scale


def difference(value: float, other: float, digits: int = 1) -> float:
    """The difference of two numbers as they are printed, so that the three add up."""
    return rounded(rounded(value, digits) - rounded(other, digits), digits)


def number(value: float | None, digits: int = 0) -> str:
    return NOTHING if value is None or value != value else _print(rounded(value, digits), digits)


def number_or_none(value: float) -> str:
    return number(value) if value else "none"


def signed(value: float | None, digits: int = 1) -> str:
    printed = number(value, digits)
    return f"+{printed}" if value is not None and rounded(value, digits) > 0 else printed


def needs_decimal(share: float) -> bool:
    """A share that is nearly none or nearly all must not pass for 0 or 100."""
    return 0 < share < 0.5 or 99.5 <= share < 100


def percent(value: float | None, digits: int = 0) -> str:
    if value is None or value != value:
        return NOTHING
    digits = digits or int(needs_decimal(value))
    near = rounded(value, digits)
    if digits == 1 and near in (0, 100) and needs_decimal(round(value, 6)):
        return "over 99.9%" if near else "under 0.1%"
    return _print(near, digits) + "%"


# A city's pages print the same few thousand rounded numbers some million times.
@lru_cache(maxsize=65536)
def _print(value: float, digits: int) -> str:
    return f"{value:,.{digits}f}".replace("-", MINUS)


def published(value: float | None, mark: str, digits: int = 0) -> str:
    """A share as its publisher gave it: the bound, or the reason that there is no number."""
    if mark in ("above", "below") and value is not None:
        return f"{'over' if mark == 'above' else 'under'} {rounded(value, 1):g}%"
    if known(value):
        return percent(value, digits)
    return "suppressed" if mark == "suppressed" else "not reported"


def points(value: float, digits: int = 1) -> str:
    """The size of a gap, without its sign: `8.2 points`."""
    size = number(abs(value), digits)
    return f"{size} point" if size == "1" else f"{size} points"


def higher_or_lower(gap: float, digits: int = 1) -> str:
    return f"{points(gap, digits)} {'higher' if gap > 0 else 'lower'}"


def count(value: float, noun: str, plural: str = "") -> str:
    return f"{number(value)} {noun if value == 1 else plural or noun + 's'}"


def as_set(value: object, noun: str = "") -> str:
    """A setting, which is never rounded: 2.5 points is not 3."""
    if isinstance(value, tuple | list):
        return listed(map(as_set, value)) or "none"
    text = f"{value:.12g}" if isinstance(value, float) else str(value)
    return f"{text} {noun}{'' if text == '1' else 's'}" if noun else text


def ordinal(value: float) -> str:
    whole = int(rounded(value))
    ending = "th" if whole % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(whole % 10)
    return f"{whole}{ending or 'th'}"


def year_before(year: str) -> str:
    return shift_year(year, -1)


def year_span(years: Iterable[str]) -> str:
    ordered = sorted(set(years))
    return " to ".join(dict.fromkeys(ordered[:1] + ordered[-1:]))


def listed(items: Iterable[str], word: str = "and") -> str:
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {word} {last}" if rest else last


def separator(loop: LoopContext, word: str = "and") -> str:
    """What follows an item in a template's loop, for a list that reads as `listed` does."""
    return "" if loop.last else f" {word} " if loop.revindex == 2 else ", "


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


FILTERS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (
        *(difference, number, number_or_none, signed, percent, published, as_set),
        *(points, higher_or_lower, count, ordinal, year_before, listed, separator, upper_first),
    )
}
