"""The rules that turn the candidates' scores into a winner."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.arithmetic import denoise
from analysis.bakeoff.candidates import Candidate
from analysis.bakeoff.statistic import Criterion
from analysis.settings import Method


@dataclass(frozen=True)
class Round:
    criterion: Criterion
    before: tuple[Candidate, ...]
    after: tuple[Candidate, ...]


@dataclass(frozen=True)
class Decision:
    failures: dict[Candidate, tuple[Criterion, ...]]
    """For every candidate that entered."""
    rounds: tuple[Round, ...]
    """The criteria that were needed to choose among those that passed."""
    winner: Candidate | None
    unproven: tuple[Candidate, ...] = ()
    """Those that failed nothing, but may not win: see `is_unproven`."""

    @property
    def passed(self) -> tuple[Candidate, ...]:
        return tuple(
            each
            for each, failed in self.failures.items()
            if not failed and each not in self.unproven
        )

    def result(self, candidate: Candidate) -> str:
        if candidate not in self.failures:
            return "not ranked"
        if candidate == self.winner:
            return "wins"
        if candidate in self.unproven:
            return "untested"
        return "passes" if candidate in self.passed else "out"


Scores = dict[Criterion, pd.Series]
"""By candidate; NaN, or no entry, where it is not scored."""


def failures(candidate: Candidate, scores: Scores, method: Method) -> tuple[Criterion, ...]:
    """A criterion that could not be scored is not failed."""
    stability, lean = (
        denoise(scores[criterion]).get(candidate, np.nan)
        for criterion in (Criterion.STABILITY, Criterion.ORTHOGONALITY)
    )
    failed = {
        Criterion.STABILITY: stability < method.min_stability,
        Criterion.ORTHOGONALITY: lean >= method.max_lean,
    }
    return tuple(criterion for criterion in failed if failed[criterion])


def is_unproven(candidate: Candidate, scores: Scores) -> bool:
    """(d) is mostly one year's noise, which only stability shows. Without that it cannot win."""
    stability = scores[Criterion.STABILITY].get(candidate, np.nan)
    return candidate == Candidate.LAGGED and bool(np.isnan(stability))


def decide(entered: tuple[Candidate, ...], scores: Scores, method: Method) -> Decision:
    """A candidate without a score gives way to one that has it; with none, the round is skipped."""
    failed = {candidate: failures(candidate, scores, method) for candidate in entered}
    unproven = tuple(each for each in entered if not failed[each] and is_unproven(each, scores))
    left = tuple(each for each in entered if not failed[each] and each not in unproven)
    rounds = []
    for criterion in Criterion:
        merit = scores[criterion].reindex(left).dropna()
        if len(left) < 2 or merit.empty:
            continue
        if criterion in (Criterion.ORTHOGONALITY, Criterion.INTERPRETABILITY):
            merit = -merit
        margin = 0 if criterion is Criterion.INTERPRETABILITY else method.tie_margin
        level = merit.index[denoise(merit.max() - merit) <= margin]
        rounds.append(Round(criterion, left, tuple(each for each in left if each in level)))
        left = rounds[-1].after
    return Decision(failed, tuple(rounds), left[0] if left else None, unproven)
