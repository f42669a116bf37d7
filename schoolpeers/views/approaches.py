"""The ten approaches. A list of strings holds names, as they read in a sentence."""

from dataclasses import dataclass
from typing import NamedTuple

from schoolpeers.views.figure import Figure
from schoolpeers.views.table import Table


class Question(NamedTuple):
    """Does one approach beat another? `result` is empty where it could not be tested."""

    answer: str
    result: str = ""
    winner: str = ""
    """The challenger, if it won."""
    by_outcome: Table | None = None


class Agreement(NamedTuple):
    year: str
    span: str
    tables: tuple[Table, ...]


@dataclass(frozen=True)
class Scores:
    leader: str
    best_score: float | None
    points_to_win: float
    years: list[str]
    span: str
    outcomes: list[str]
    has_achievement: bool
    ranking: Figure
    ranking_with_prior: Figure | None
    heat_maps: list[Figure]

    prior: Question
    added_to_prior: Question
    pca: Question
    clusters: Question
    grouping: Question
    """This and the next three are about absence alone."""
    regression: Question
    same_shares: Question
    need_index: Question
    peers_beaten: dict[str, str]
    """The result in each band where similar schools lost."""
    bands: int

    same_group: Agreement | None
    same_tenth: Agreement | None
    summary: Table
    by_criterion: dict[str, list[Table]]

    schools: Table
    left_out: list[str]
    stand_ins: Table
    shares: dict[str, int]
    """How many values there are: all, filled, carried and bounds."""


@dataclass(frozen=True)
class Approaches:
    scores: Scores | None
    split_bands: list[str]
