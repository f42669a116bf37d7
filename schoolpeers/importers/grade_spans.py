"""From the grades that a school teaches to its grade band."""

import re
from calendar import month_abbr
from collections.abc import Iterable

EARLY = {"3K": -2, "PK": -1, "K": 0}
EARLY_COLLEGE = 14
"""Some high schools count two years of college as grades."""
UNKNOWN_BAND = "unknown"
_MONTHS = {name.upper(): number for number, name in enumerate(month_abbr) if name}
_PRE_K = ("PK", "P", "PRESCHOOL", "PS", "EE", "PK3", "PK4", "K4", "4K")
_KINDERGARTEN = ("K", "0K", "KG", "KK", "KN", "KF", "KH", "TK", "K5", "5K", "KINDERGARTEN")
_ADULTS = re.compile(r"\b(?:ADULTS?|AD|AE|POST[- ]?SECONDARY)$")
_SPELLINGS = {**dict.fromkeys(_PRE_K, -1), **dict.fromkeys(_KINDERGARTEN, 0), **EARLY, **_MONTHS}


def span(text: str) -> str:
    """`PK,0K,01,02`, `K-8` or `9 10 11 12` as `PK to 2`, `K to 8` or `9 to 12`; else "".

    A spreadsheet turns `9-12` into a date, `12-Sep` or `2025-09-12`, whose month and day are still
    the two grades.
    """
    text = re.sub(r"PRE[- ]?K(INDERGARTEN)?", "PK", text.upper())
    words = re.findall(r"[A-Z0-9]+", re.sub(r"(?<=\d)(ST|ND|RD|TH)\b", "", text))
    grades = [
        min(int(word), 12) if word.isdigit() else _SPELLINGS[word]
        for word in words
        if word in _SPELLINGS or (word.isdigit() and int(word) <= EARLY_COLLEGE)
    ]
    # "9 to Adult" takes in every grade from 9. After a list of grades, adults add none.
    reaches_adults = len(grades) == 1 and _ADULTS.search(text)
    return span_of([*grades, 12] if reaches_adults else grades)


def span_of(grades: Iterable[int]) -> str:
    names = {number: name for name, number in EARLY.items()}
    taught = sorted(set(grades))
    ends = dict.fromkeys(taught[:1] + taught[-1:])
    return " to ".join(names.get(grade, str(grade)) for grade in ends)


def band(grades: str) -> str:
    """The band of a `span`. A school with every grade is `middle-high`."""
    if not grades:
        return UNKNOWN_BAND
    ends = [EARLY[end] if end in EARLY else int(end) for end in grades.split(" to ")]
    lowest, highest = ends[0], ends[-1]
    if highest < 0:
        return "pre-k"
    if highest >= 9:
        return "high" if lowest >= 9 else "middle-high"
    if highest <= 5:
        return "elementary"
    if lowest >= 5:
        return "middle"
    return "elementary" if highest == 6 else "elementary-middle"
