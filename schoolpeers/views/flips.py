"""The schools on which two measures disagree."""

from dataclasses import dataclass
from typing import NamedTuple

from schoolpeers.views.table import Table


class Verdict(NamedTuple):
    side: str
    """Empty where the measure does not flag the school."""
    figures: str


class Flip(NamedTuple):
    school_id: str
    name: str
    about: str
    """Its type, size, need decile and rate."""
    verdicts: tuple[Verdict, Verdict]


@dataclass(frozen=True)
class Flips:
    caption: str
    """It follows a number of schools."""
    headings: tuple[str, str]
    rows: list[Flip]


@dataclass(frozen=True)
class Pair:
    anchor: str
    heading: str
    tables: tuple[Flips, Flips]


@dataclass(frozen=True)
class FlipsPage:
    has_race: bool
    counts: Table
    pairs: list[Pair]
    has_status_list: bool
    robustness: list[Flips]
    """One for each race decision."""
    provisional: str
    download: str
