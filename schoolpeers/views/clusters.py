"""The clusters. A list of strings holds phrases, as they read in a sentence."""

from dataclasses import dataclass
from typing import NamedTuple

from analysis.outcome import Outcome
from schoolpeers.views.figure import Figure
from schoolpeers.views.table import Link, Table


class Size(NamedTuple):
    link: Link
    schools: int
    students: float
    low_income: float


class OutcomeTrend(NamedTuple):
    outcome: Outcome
    years: list[str]
    partial_years: list[str]
    figure: Figure | None
    steps: list[str]
    fixed_steps: list[str]
    fell_most: str


class Pace(NamedTuple):
    least_poor: str
    changes: list[tuple[str, str, str]]
    """Up to a year: among each year's members, and in the fixed set."""
    ratios: list[str]
    """The lowest and highest, where they differ."""
    tables: list[Table]


class Changes(NamedTuple):
    """All that takes two years."""

    fixed_schools: int
    income: Figure
    income_ends: list[str]
    pace: Pace | None
    matching: Figure
    weak: list[str]
    renamed: dict[str, list[str]]
    movers: Table


@dataclass(frozen=True)
class Overview:
    first: str
    last: str
    schools: str
    """Who is sorted: `district high schools`."""
    placed: int
    unplaced: int
    sizes: list[Size]
    makeup: Figure
    profile: Table
    has_stars: bool
    maps: list[Figure]
    unmapped: list[str]
    """Years that would have a map, but for lack of clusters or coordinates."""
    changes: Changes | None
    outcomes: list[OutcomeTrend]
    scarce: list[str]
    notes: list[str]
    years_best: int
    is_natural: bool
    least_agreement: float
    checks: Table
    school_years: int
    bounded: int
    filled: int
    left_out: dict[str, list[Link]]
    """By year; no school is named where the whole year is left out."""


@dataclass(frozen=True)
class Cluster:
    phrase: str
    year: str
    size: Size
    shares: Table
    outcomes: Table | None
    has_stars: bool
    tests_cut: list[str]
    """Outcomes whose earlier years may be of another test."""
    members: Table
    former: list[tuple[Link, str]]


class NoClusters(NamedTuple):
    reason: str
    schools: str
    needed: int
