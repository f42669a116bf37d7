"""The school years that a cell, a header or a name gives."""

import re

from schoolpeers.folder import cells

_DAY = re.compile(r"(?<!\d)(?:20\d\d([-_./])\d\d\1\d\d|\d\d?([-_./])\d\d?\2(?:20\d\d))(?!\d)")
# A lookahead, so that in "v2_2023_24" the false start does not use up the year.
_FIRST = r"(?:19|20)\d\d|1[3-9]|[23]\d"
_SPAN = re.compile(rf"(?<!\d)(?=({_FIRST})( ?(?:[-_–—/]|to)? ?)(\d{{4}}|\d\d)(?!\d))")
_LONE = re.compile(r"(?<!\d)(?:19[89]|20[0-4])\d(?!\d)")
_SHORT = re.compile(r"(?<!\d)(?:1[5-9]|[23]\d)(?!\d)")


def spans(text: str) -> set[str]:
    """`2023-24`, `20232024`, `2324` and the like. `2021` is not taken for 2020-21."""
    pairs = [ends for ends in _SPAN.findall(_DAY.sub(" ", text)) if "".join(ends) != "2021"]
    found = {first: year for first, _, last in pairs if (year := cells.year(f"{first}-{last}"))}
    # Beside 2023-24, "14-15" is something else.
    return {year for first, year in found.items() if len(first) == 4} or set(found.values())


def lone_years(text: str, *, short: bool = False) -> set[str]:
    """Years by themselves. Two digits count at the start or, with `short`, failing all else."""
    text = _DAY.sub(" ", text)
    whole = set(_LONE.findall(text))
    if short and not whole:
        return {f"20{digits}" for digits in _SHORT.findall(text)}
    return whole | ({f"20{text[:2]}"} if _SHORT.match(text) else set())


def year_in(text: str, lone: cells.Lone, *, short: bool = True) -> str:
    """The one school year in the text, or ""."""
    found = spans(text) or {cells.year(year, lone) for year in lone_years(text, short=short)}
    return found.pop() if len(found) == 1 else ""


def needs_lone_year(text: str) -> str:
    """What to ask, if the text would give a year once that is known."""
    spring, autumn = year_in(text, "spring"), year_in(text, "autumn")
    if spring == autumn:
        return ""
    return f'could mean {spring} or {autumn}. Say which with lone_year = "spring" or "autumn"'
