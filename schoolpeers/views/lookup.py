"""The readers' look-up. A school's file names phrases, and the browser words them."""

from typing import NamedTuple

from schoolpeers.figures.dots import Dots

Values = dict[str, str]
"""Printed as on the school's page, by the name that a phrase has in braces."""


class Doubt(NamedTuple):
    phrase: str
    values: Values


class Result(NamedTuple):
    """One school on one outcome. Its phrases are keys in content/lookup/en.toml."""

    outcome: str
    page: str
    values: Values
    headline: str
    numbers: list[tuple[str, str]]
    """The phrase that labels each large number, and the number."""
    sentences: list[str]
    doubts: list[Doubt]
    source: str
    caveats: list[str]
    """In the folder's own words."""


class SchoolResults(NamedTuple):
    school_id: str
    name: str
    place: str
    results: list[Result]
    plots: list[Dots | None]
    """One for each result, labelled with numbers alone."""


class Language(NamedTuple):
    phrases: dict[str, str]
    terms: dict[str, str]
    """Translations of the site's own English: outcomes, labels and caveats."""


class Lookup(NamedTuple):
    languages: dict[str, Language]
    outcomes: dict[str, dict[str, str]]
    """The English wording of each."""
    ids_are_upper_case: bool
