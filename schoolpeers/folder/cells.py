"""What the text in a column means. Each distinct value is parsed once."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from math import nan
from typing import Literal

import numpy as np
import pandas as pd

from analysis.settings import shift_year
from analysis.tables import EVERYONE, Mark

UNREADABLE = "unreadable"
"""The mark of a cell that is no number, bound, or known way to say that there is none."""

_PARSED = np.dtype([("value", float), ("mark", object), ("percent", bool)])
_MARKS = pd.CategoricalDtype([*(mark.value for mark in Mark), UNREADABLE])

UNCALCULATED = "=..."
"""What a workbook's cell reads as, if it has a formula and no stored value."""

UNDO_DATES = "A spreadsheet may have changed it: format the column as text, then write it like"

Lone = Literal["autumn", "spring"] | None
"""Which end of a school year a lone `2024` is."""
_Value = Callable[[str, bool], float | None]
"""From a number's digits, and whether it had a percent sign, to its value."""

_MISSING = re.compile(
    r"|#?n/?a|n\.a\.|n/?(av|ap|c|d|r)|nan|null|none|no data|missing|\.|-+|†"
    r"|not (reported|available|applicable|calculated)"
)
_SUPPRESSED = re.compile(
    r"s|ds|ps|\*+|‡|(privacy ?|data )?suppressed|redacted|masked|tfs|too few( students)?"
    r"|n ?<=? ?\d+"
)
_ERROR = re.compile(r"#(div/0!|ref!|value!|name\?|num!|null!|spill!|calc!)", re.IGNORECASE)
_NUMBER = re.compile(
    r"(?:(?P<above>>=?|≥|above|over|more than|greater than)"
    r"|(?P<below><=?|≤|below|under|less than|fewer than))?"
    r" ?(?P<digits>[+-]?[.,]?\d[\d.,'’ ]*?(?:e[+-]?\d{1,2})?) ?(?P<percent>%)?",
    re.ASCII,
)
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(?P<by>[.,'’ ])\d{3}((?P=by)\d{3})*(?P<tail>[.,]0\d?)?")
_YEAR = re.compile(r"(?:sy|ay|school year)?[ _]?(\d{4}|\d\d)(?: ?(?:[-/_]|to) ?(\d{4}|\d\d))?")
_GRADE_AFFIX = re.compile(r"^(?:grade|grd|gr|g)|(?:(?<=\d)(?:st|nd|rd|th))?(?:grade)?$")
_NOT_ONE_GRADE = re.compile(r"[<>≤≥+%#?]|^\*+$|^-\d|\d[\W_]+\d")
_GRADES_IN_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
)
_GRADE_NAMES = {
    **dict.fromkeys(["pk", "prek", "prekindergarten", "preschool"], "PK"),
    **dict.fromkeys(["k", "0k", "kg", "kk", "kn", "kindergarten"], "K"),
    **{name: str(grade) for grade in range(1, 13) for name in (str(grade), f"{grade:02}")},
    **{w: str(n) for words in _GRADES_IN_WORDS for n, w in enumerate(words.split(), start=1)},
}
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?"
_DATE = re.compile(
    rf"\d\d?[-. ]+{_MONTH}(?:[- ]\d+)?|{_MONTH}[- ]\d+"
    r"|(?:\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4})(?:[ t].*)?"
    r"|4\d{4}"  # a date's serial number
)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\ufeff\ufffe\uffff]")
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011–—−", "-"))


def each_distinct(cells: pd.Series, parse: Callable[[str], object]) -> pd.Series:
    codes, distinct = pd.factorize(cells)
    parsed = pd.Series([parse(text) for text in distinct.tolist()], dtype=object)
    return parsed.take(codes).set_axis(cells.index)


def respelled(cells: pd.Series, spell: Callable[[str], str]) -> pd.Series:
    """As `each_distinct`, from a categorical column to another."""
    texts = [spell(text) for text in cells.cat.categories.tolist()]
    return pd.Series(categorical(cells.cat.codes.to_numpy(), texts), cells.index)


def categorical(positions: np.ndarray, texts: list[str]) -> pd.Categorical:
    """The texts at these positions. They may repeat. The column sorts alphabetically."""
    codes, distinct = pd.factorize(np.array(texts, dtype=object), sort=True)
    return pd.Categorical.from_codes(codes[positions], pd.Index(distinct, dtype=object))


def numbers(cells: pd.Series, *, fractions: bool = False) -> pd.DataFrame:
    """Percentages or coordinates, in which a comma can only be a decimal comma.

    The columns are `value`; `mark`, a `Mark` or UNREADABLE; and `percent`, whether the cell had a
    percent sign. With `fractions`, a number without that sign is multiplied by 100.
    """
    return _marked(cells, _fraction if fractions else _decimal)


def counts(cells: pd.Series, *, dot_thousands: bool = False) -> pd.DataFrame:
    """Whole numbers, with the columns of `numbers`. `1.204` is 1,204 only with `dot_thousands`."""
    return _marked(cells, _whole if dot_thousands else _whole_without_dots)


def sizes(cells: pd.Series, *, dot_thousands: bool = False) -> pd.DataFrame:
    """As `counts`, but a full-time equivalent such as 876.5 is read too."""
    whole = counts(cells, dot_thousands=dot_thousands)
    if not (whole["mark"] == UNREADABLE).any():
        return whole
    decimal = numbers(cells)
    is_part = (whole["mark"] == UNREADABLE) & (decimal["mark"] != UNREADABLE) & ~decimal["percent"]
    # 1.204 may be a thousand and more, unless other cells show that the dot is a decimal point.
    if each_distinct(cells[is_part], _THOUSANDS.fullmatch).notna().all():
        return whole
    return whole.mask(is_part, decimal, axis="index")


def why_no_value(text: str) -> str:
    """What to say after a cell whose formula failed or was never calculated, or else ""."""
    if text.startswith("#") and _ERROR.fullmatch(text):
        return "is a spreadsheet's error. Mend its formula, or for no value leave it blank."
    if text == UNCALCULATED:
        return (
            "is a formula with no stored value, so the cell is empty. Open the workbook in a"
            " spreadsheet program, let it calculate, and save it."
        )
    return ""


def year(text: str, lone: Lone = None) -> str:
    """A school year as `2024-25`, or ""."""
    match = _YEAR.fullmatch(plain(text))
    if not match:
        return ""
    first, last = match.groups()
    start = int(first) if len(first) == 4 else 2000 + int(first)
    if last is None:
        if lone is None or len(first) < 4:
            return ""
        start -= lone == "spring"
    elif not str(start + 1).endswith(last):
        return ""
    return shift_year(str(start), 0) if 1900 <= start < 2100 else ""


def why_no_year(text: str) -> str:
    """What to say after a value that `year` could not read."""
    if ending := year(text, "spring"):
        return f"could mean {ending} or {year(text, 'autumn')}. Write the school year in full."
    if is_date(text):
        return f"is a date. {UNDO_DATES} 2024-25."
    return "is not a school year. Write it like 2024-25."


def is_date(text: str) -> bool:
    """Whether it is what a spreadsheet makes of `9-12` or `2011-12`."""
    return bool(_DATE.fullmatch(plain(text)))


def grade(text: str) -> str:
    """`Grade One`, `GR_01` or `1st` as `1`; `KG` as `K`; a blank or `Total` as `all`; else ""."""
    text = plain(text).removesuffix(".0")
    if _NOT_ONE_GRADE.search(text):
        return ""
    squeezed = re.sub(r"[\W_]", "", text)
    if squeezed in ("", "all", "allgrades", "allgradelevels", "total"):
        return "all"
    return _GRADE_NAMES.get(_GRADE_AFFIX.sub("", squeezed), "")


def word(text: str) -> str:
    """A sector, band or the like in its one spelling: `Middle High` is `middle-high`."""
    letters = unicodedata.normalize("NFKC", text).lower()
    # Marks count too: in Hindi or Thai they are the vowels.
    spaced = (char if unicodedata.category(char)[0] in "LMN" else " " for char in letters)
    return "-".join("".join(spaced).split())


def group(text: str) -> str:
    """A student group, spelled as its share is: `Temp Housing` is `temp_housing`."""
    if _MISSING.fullmatch(plain(text)):
        return ""
    name = word(text).replace("-", "_")
    return EVERYONE if name in ("all_students", "total", "total_students") else name


def tidy(text: str) -> str:
    """One line, with single spaces and composed accents."""
    return " ".join(_CONTROLS.sub(" ", unicodedata.normalize("NFC", text)).split())


def plain(text: str) -> str:
    """Lower case, with single spaces and one kind of dash."""
    return " ".join(text.lower().translate(_DASHES).split())


def _marked(cells: pd.Series, value: _Value) -> pd.DataFrame:
    codes, distinct = pd.factorize(cells)
    parsed = np.array([_mark(text, value) for text in distinct.tolist()], dtype=_PARSED)
    columns = {
        "value": parsed["value"][codes],
        "mark": pd.Categorical(parsed["mark"], dtype=_MARKS)[codes],
        "percent": parsed["percent"][codes],
    }
    return pd.DataFrame(columns, cells.index)


@lru_cache(maxsize=2**15)  # a table's columns of percentages hold much the same values
def _mark(text: str, value: _Value) -> tuple[float, str, bool]:
    text = plain(text)
    if match := _NUMBER.fullmatch(text):
        percent = bool(match["percent"])
        mark = Mark.ABOVE if match["above"] else Mark.BELOW if match["below"] else Mark.PUBLISHED
        if (number := value(match["digits"], percent)) is not None:
            return number + 0.0, mark.value, percent  # adding zero turns -0.0 into 0.0
    if _MISSING.fullmatch(text):
        return nan, Mark.MISSING.value, False
    return nan, Mark.SUPPRESSED.value if _SUPPRESSED.fullmatch(text) else UNREADABLE, False


def _decimal(digits: str, percent: bool) -> float | None:
    return float(digits.replace(",", ".")) if _DECIMAL.fullmatch(digits) else None


def _fraction(digits: str, percent: bool) -> float | None:
    number = _decimal(digits, percent)
    # In binary, 0.07 * 100 is not 7.
    return number if percent or number is None else float(Decimal(str(number)) * 100)


def _whole(digits: str, percent: bool) -> float | None:
    if grouped := _THOUSANDS.fullmatch(digits):
        digits = digits.removesuffix(grouped["tail"] or "").replace(grouped["by"], "")
    number = _decimal(digits, percent)
    return number if number is not None and number.is_integer() and not percent else None


def _whole_without_dots(digits: str, percent: bool) -> float | None:
    if (number := _decimal(digits, percent)) is None or "." not in digits:
        return _whole(digits, percent)
    return number if number.is_integer() and not percent else None
