"""What the text in a column means. Each distinct value is parsed once."""

import re
from collections.abc import Callable
from decimal import Decimal
from math import nan
from typing import Literal

import pandas as pd

from analysis.settings import shift_year
from analysis.tables import GRADES, Mark

UNREADABLE = "unreadable"
"""The mark of a cell that is no number, bound, or known way to say that there is none."""

_MISSING = re.compile(r"|#?n/?a|n\.a\.|nan|null|none|no data|not reported|missing|\.|-+")
_SUPPRESSED = re.compile(r"s|\*+|‡|suppressed|redacted|n ?<=? ?\d+")
_NUMBER = re.compile(
    r"(?:(?P<above>>=?|≥|above|over|more than|greater than)"
    r"|(?P<below><=?|≤|below|under|less than|fewer than))?"
    r" ?(?P<digits>[+-]?[.,]?\d[\d.,'’ ]*?(?:e[+-]?\d{1,2})?) ?(?P<percent>%)?",
    re.ASCII,
)
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(?P<by>[.,'’ ])\d{3}((?P=by)\d{3})*(?P<tail>[.,]0\d?)?")
_YEAR = re.compile(r"(?:sy|ay|school year)?[ _]?(\d{4}|\d\d)(?: ?(?:[-/_]|to) ?(\d{4}|\d\d))?")
_GRADE = re.compile(r"(?:grade ?)?0?(\d\d?)(?:\.0|st|nd|rd|th)?(?: grade)?")
_GRADE_NAMES = {
    **dict.fromkeys(["", "all", "all grades", "total"], "all"),
    **dict.fromkeys(["pk", "prek", "pre-k", "pre k", "pre-kindergarten", "prekindergarten"], "PK"),
    **dict.fromkeys(["k", "0k", "kg", "kindergarten"], "K"),
}
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011–—−", "-"))


def each_distinct(cells: pd.Series, parse: Callable[[str], object]) -> pd.Series:
    codes, distinct = pd.factorize(cells)
    parsed = pd.Series([parse(text) for text in distinct], dtype=object)
    return parsed.take(codes).set_axis(cells.index)


def numbers(cells: pd.Series, *, fractions: bool = False) -> pd.DataFrame:
    """Percentages or coordinates, in which a comma can only be a decimal comma.

    The columns are `value`; `mark`, a `Mark` or UNREADABLE; and `percent`, whether the cell had a
    percent sign. With `fractions`, a number without that sign is multiplied by 100.
    """

    def value(digits: str, percent: bool) -> float | None:
        if not _DECIMAL.fullmatch(digits):
            return None
        digits = digits.replace(",", ".")
        return float(Decimal(digits) * 100 if fractions and not percent else digits)

    return _marked(cells, value)


def counts(cells: pd.Series, *, dot_thousands: bool = False) -> pd.DataFrame:
    """Whole numbers, with the columns of `numbers`. `1.204` is 1,204 only with `dot_thousands`."""

    def value(digits: str, percent: bool) -> float | None:
        grouped = _THOUSANDS.fullmatch(digits)
        if grouped and (dot_thousands or grouped["by"] != "."):
            tail = grouped["tail"] or ""
            digits = digits.removesuffix(tail).replace(grouped["by"], "") + tail
        if percent or not _DECIMAL.fullmatch(digits):
            return None
        number = float(digits.replace(",", "."))
        return number if number.is_integer() else None

    return _marked(cells, value)


def year(text: str, bare: Literal["autumn", "spring"] | None = None) -> str:
    """A school year as `2024-25`, or "". `bare` says which end of it a lone `2024` is."""
    match = _YEAR.fullmatch(plain(text))
    if not match:
        return ""
    first, last = match.groups()
    start = int(first) if len(first) == 4 else 2000 + int(first)
    if last is None:
        if bare is None or len(first) < 4:
            return ""
        start -= bare == "spring"
    elif not str(start + 1).endswith(last):
        return ""
    return shift_year(str(start), 0) if 1900 <= start < 2100 else ""


def years(cells: pd.Series, bare: Literal["autumn", "spring"] | None = None) -> pd.Series:
    return each_distinct(cells, lambda text: year(text, bare))


def grades(cells: pd.Series) -> pd.Series:
    """`all` (a blank too) or one of GRADES, and "" for anything else."""

    def grade(text: str) -> str:
        match = _GRADE.fullmatch(plain(text))
        return match[1] if match and match[1] in GRADES else _GRADE_NAMES.get(plain(text), "")

    return each_distinct(cells, grade)


def word(text: str) -> str:
    """A sector, band or the like in its one spelling: `Middle High` is `middle-high`."""
    return re.sub(r"[ _/-]+", "-", plain(text)).strip("-")


def words(cells: pd.Series) -> pd.Series:
    return each_distinct(cells, word)


def plain(text: str) -> str:
    """Lower case, with single spaces and one kind of dash."""
    return " ".join(text.lower().translate(_DASHES).split())


def _marked(cells: pd.Series, value: Callable[[str, bool], float | None]) -> pd.DataFrame:
    def parse(text: str) -> tuple[float, str, bool]:
        text = plain(text)
        if match := _NUMBER.fullmatch(text):
            percent = bool(match["percent"])
            number = value(match["digits"], percent)
            mark = (
                Mark.ABOVE if match["above"] else Mark.BELOW if match["below"] else Mark.PUBLISHED
            )
            if number is not None:
                return number + 0.0, mark.value, percent  # adding zero turns -0.0 into 0.0
        if _MISSING.fullmatch(text):
            return nan, Mark.MISSING.value, False
        return nan, Mark.SUPPRESSED.value if _SUPPRESSED.fullmatch(text) else UNREADABLE, False

    codes, distinct = pd.factorize(cells)
    parsed = pd.DataFrame([parse(text) for text in distinct], columns=["value", "mark", "percent"])
    typed = parsed.astype({"value": float, "mark": object, "percent": bool})
    return typed.take(codes).set_axis(cells.index)
