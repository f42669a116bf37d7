"""The five criteria in their order, for one choice about race."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.arithmetic import HIGHER, LOWER
from analysis.bakeoff.agreement import PAIRS, agreement, overlap_name
from analysis.bakeoff.benchmark import GAPS, benchmark
from analysis.bakeoff.candidates import RANKED, Candidate, candidates, scored_years
from analysis.bakeoff.decision import Decision, Scores, decide
from analysis.bakeoff.orthogonality import FACTORS, orthogonality
from analysis.bakeoff.stability import STABILITY, stability
from analysis.bakeoff.statistic import Criterion, Statistic
from analysis.results import Results
from analysis.settings import Method


@dataclass(frozen=True)
class Contest:
    yearly: pd.DataFrame
    """A row per `Statistic` that could be worked out."""
    means: dict[tuple[str, str], float]
    """By candidate and statistic: the mean over the scored years."""
    present: tuple[Candidate, ...]
    """The candidates that have a scored year."""
    scores: Scores
    decision: Decision

    def mean(self, candidate: str, statistic: str) -> float:
        return float(self.means.get((candidate, statistic), np.nan))

    def score(self, candidate: str, criterion: int) -> float:
        return float(self.scores[Criterion(criterion)].get(candidate, np.nan))

    def latest_stability(self, candidate: str) -> tuple[str, float] | None:
        """The later year of its last scored pair, and the correlation."""
        rows = self.yearly[self.yearly["scored"] & (self.yearly["statistic"] == STABILITY)]
        rows = rows[rows["candidate"] == candidate]
        return max(zip(rows["year"], rows["value"], strict=True), default=None)

    def fails(self, candidate: Candidate, criterion: Criterion) -> bool:
        return criterion in self.decision.failures.get(candidate, ())

    def strongest_lean(self, candidate: str) -> str:
        """The factor that gives it its score on criterion 2."""
        return max(FACTORS, key=lambda factor: abs(self.means.get((candidate, factor), 0)))

    def overlaps(self) -> dict[tuple[str, str, str], float]:
        """By the two candidates and the end, where they could be compared."""
        return {
            (one, other, end): self.mean(*key)
            for one, other in PAIRS
            for end in (HIGHER, LOWER)
            if (key := (one, overlap_name(end, other))) in self.means
        }

    def is_scored(self, criterion: int) -> bool:
        return bool(self.scores[Criterion(criterion)].reindex(RANKED).notna().any())


def run_contests(results: Results) -> dict[bool, Contest]:
    """By whether the regression uses race: with it only where the folder allows."""
    races = (False, True) if results.has_race else (False,)
    return {race: _run_contest(results, race) for race in races}


def _run_contest(results: Results, race: bool) -> Contest:
    facts = results.facts
    field = candidates(facts, results.models[race])
    found = [
        *stability(field, facts),
        *orthogonality(field, facts, race),
        *agreement(field, facts),
        *benchmark(field, facts),
    ]
    yearly = pd.DataFrame(
        [row for row in found if not np.isnan(row.value)], columns=Statistic._fields
    )
    present = tuple(each for each in field if field[each].keys() & set(scored_years(facts, each)))
    return judge(yearly.astype({"scored": bool, "value": float}), present, facts.method)


def judge(yearly: pd.DataFrame, present: tuple[Candidate, ...], method: Method) -> Contest:
    means = yearly[yearly["scored"]].groupby(["candidate", "statistic"])["value"].mean()
    table = means.unstack().reindex(present)
    entered = tuple(candidate for candidate in RANKED if candidate in present)

    def columns(*names: str) -> pd.DataFrame:
        return table.reindex(columns=list(names)).astype(float)

    scores = {
        Criterion.STABILITY: columns(STABILITY)[STABILITY],
        Criterion.ORTHOGONALITY: columns(*FACTORS).abs().max(axis=1),
        Criterion.AGREEMENT: pd.Series(dtype=float),
        Criterion.BENCHMARK: columns(GAPS)[GAPS],
        Criterion.INTERPRETABILITY: pd.Series(range(1, len(entered) + 1), entered, float),
    }
    # Two candidates overlap each other equally, so it takes all three to tell them apart.
    if decide(entered, scores, method).passed == RANKED:
        names = [overlap_name(end, other) for end in (HIGHER, LOWER) for other in RANKED]
        scores[Criterion.AGREEMENT] = columns(*names).reindex(RANKED).mean(axis=1)
    return Contest(yearly, dict(means), present, scores, decide(entered, scores, method))
