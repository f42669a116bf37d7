"""What each criterion yields."""

from enum import IntEnum
from typing import NamedTuple

from analysis.bakeoff.candidates import Candidate


class Criterion(IntEnum):
    STABILITY = 1
    ORTHOGONALITY = 2
    AGREEMENT = 3
    BENCHMARK = 4
    INTERPRETABILITY = 5


IN_WORDS = {
    Criterion.STABILITY: "stability from year to year",
    Criterion.ORTHOGONALITY: "freedom from bias between kinds of school",
    Criterion.AGREEMENT: "agreement with the other measures",
    Criterion.BENCHMARK: "agreement with the official comparison",
    Criterion.INTERPRETABILITY: "ease of explanation",
}


class Statistic(NamedTuple):
    candidate: Candidate
    criterion: Criterion
    statistic: str
    year: str
    value: float
    scored: bool
    """False for a year that is only a robustness check."""
