"""Rank the approaches on `explained_loo`, and tell a lead from a tie."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from analysis.approaches.catalogue import Family
from analysis.approaches.evaluation import Trial
from analysis.settings import Method


class Tie(StrEnum):
    """Why a gap is not a win. The first that applies is given."""

    SMALL = "small"
    UNSTEADY = "unsteady"
    NOISY = "noisy"


@dataclass(frozen=True)
class Duel:
    """Two approaches, on the outcomes, bands and years that both were scored on."""

    first: str
    second: str
    first_score: float
    second_score: float
    error: float
    """The standard error of the gap. A school counts once, in however many samples it is."""
    tie: Tie | None

    @property
    def winner(self) -> str | None:
        leader = self.first if self.first_score > self.second_score else self.second
        return None if self.tie else leader

    @property
    def is_won(self) -> bool:
        """By the first, which is the challenger."""
        return self.winner == self.first

    @property
    def best_first(self) -> list[tuple[str, float]]:
        sides = [(self.first, self.first_score), (self.second, self.second_score)]
        return sorted(sides, key=lambda side: -side[1])


@dataclass(frozen=True)
class Ranking:
    scores: dict[str, float]
    """Best first. A yardstick is listed in its place, but never leads."""
    by_year: dict[str, dict[str, float]]
    leaders: list[str]
    """The best and those that tie with it; none, where it does not beat the band's average."""
    yardstick_holds: bool
    """The best does not clearly beat the yardstick."""


class Contest:
    """A score here is the mean over the given trials, each weighted by its schools."""

    def __init__(self, trials: list[Trial], method: Method) -> None:
        self.method = method
        self.approaches = {trial.approach.code: trial.approach for trial in trials}
        self.trials: dict[str, dict[tuple[str, str, str], Trial]] = {}
        for trial in trials:
            key = (trial.sample.outcome, trial.sample.grade_band, trial.sample.year)
            self.trials.setdefault(trial.approach.code, {})[key] = trial
        self.scores = {code: _score(own.values()) for code, own in self.trials.items()}

    def ranked(self, *families: Family, uses_prior: bool = False) -> list[str]:
        """Best first. Without `families`, all but the yardsticks."""
        wanted = set(families) or set(Family) - {Family.YARDSTICK}
        codes = [
            code
            for code, approach in self.approaches.items()
            if approach.family in wanted and approach.uses_prior == uses_prior
        ]
        return sorted(codes, key=lambda code: -round(self.scores[code], 9))

    def ranking(self, uses_prior: bool = False) -> Ranking | None:
        if not (contenders := self.ranked(uses_prior=uses_prior)):
            return None
        best, codes = contenders[0], self.ranked(*Family, uses_prior=uses_prior)
        unbeaten = [code for code in codes if not ((duel := self.duel(best, code)) and duel.is_won)]
        return Ranking(
            scores={code: self.scores[code] for code in codes},
            by_year={code: _by_year(list(self.trials[code].values())) for code in codes},
            leaders=[code for code in unbeaten if code in contenders and self.scores[best] > 0],
            yardstick_holds=any(code not in contenders for code in unbeaten),
        )

    def challenge(self, holder: str, *families: Family) -> Duel | None:
        """The best of `families` against `holder`: of those that beat it, if any do."""
        rivals = [code for code in self.ranked(*families) if code != holder]
        duels = [duel for code in rivals if (duel := self.duel(code, holder))]
        wins = [duel for duel in duels if duel.is_won]
        return next(iter(wins or duels), None)

    def duel(self, first: str, second: str) -> Duel | None:
        """A win is by `approach_tie` or more, beyond sampling error, and in every year."""
        shared = [key for key in self.trials.get(first, {}) if key in self.trials.get(second, {})]
        if not shared:
            return None
        ours, theirs = ([self.trials[code][key] for key in shared] for code in (first, second))
        gap = _score(ours) - _score(theirs)
        their_years = _by_year(theirs)
        gaps = np.round([score - their_years[year] for year, score in _by_year(ours).items()], 9)
        error = _error_of_gap(ours, theirs)
        doubts = {
            Tie.SMALL: abs(gap) < self.method.approach_tie,
            Tie.UNSTEADY: (gaps * gap <= 0).any(),
            Tie.NOISY: abs(gap) < self.method.approach_tie_errors * error,
        }
        tie = next((doubt for doubt, holds in doubts.items() if holds), None)
        return Duel(first, second, _score(ours), _score(theirs), error, tie)


def _score(trials: Iterable[Trial]) -> float:
    pairs = [(trial.scores["explained_loo"], trial.sample.schools) for trial in trials]
    return sum(score * schools for score, schools in pairs) / sum(schools for _, schools in pairs)


def _by_year(trials: list[Trial]) -> dict[str, float]:
    years = sorted({trial.sample.year for trial in trials})
    return {year: _score(trial for trial in trials if trial.sample.year == year) for year in years}


def _error_of_gap(ours: list[Trial], theirs: list[Trial]) -> float:
    ids = [trial.sample.cohort.ids[trial.sample.known] for trial in ours + theirs]
    first, second = (np.concatenate([trial.pulls for trial in side]) for side in (ours, theirs))
    pulls = np.concatenate([first / len(first), -second / len(second)])
    return float(np.linalg.norm(np.bincount(np.concatenate(ids), pulls)))
