"""Run every approach on every sample."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pandas as pd

from analysis.approaches import criteria
from analysis.approaches.catalogue import Approach
from analysis.approaches.cohort import Cohort, Lacking
from analysis.approaches.placement import Expected, Placement
from analysis.approaches.samples import Sample
from analysis.settings import Method, shift_year

SCORE_TYPES = {
    **dict.fromkeys(("approach", "outcome", "grade_band", "year", "criterion"), "str"),
    "value": "float",
    "schools": "int",
}


@dataclass(frozen=True)
class Trial:
    """One approach on one sample."""

    approach: Approach
    sample: Sample
    placement: Placement | None
    """Kept where it serves every outcome. One for each outcome would fill the memory."""
    expected: Expected
    scores: dict[str, float]

    @cached_property
    def pulls(self) -> np.ndarray:
        return criteria.pulls(self.sample, self.expected.left_out)


def run_trials(
    approach: Approach, samples: list[Sample], method: Method
) -> tuple[list[Trial], dict[str, Lacking]]:
    """The trials, and what was lacking in each year that had samples but could not be fitted."""
    # A band's outcomes share one fit and, without last year's outcome, one placement.
    fit = cache(lambda fitted: approach.fit(fitted, method))

    def afresh(fitted: Cohort, schools: Cohort) -> Placement:
        return fit(fitted)(schools)

    place = afresh if approach.uses_prior else cache(afresh)
    trials: dict[tuple[str, str, str], Trial] = {}
    lacking = {}
    for sample in samples:
        if sample.has_prior != approach.uses_prior:
            continue
        try:
            placement = place(sample.cohort, sample.cohort)
        except Lacking as lack:
            lacking[sample.year] = lack
            continue
        expected = placement.expected(sample.values)
        scores = criteria.within_year(sample, placement, expected)
        if before := trials.get((sample.outcome, sample.grade_band, shift_year(sample.year, -1))):
            earlier, both = before.sample, (before.expected, expected)
            least = method.approach_min_schools
            scores["residual_stability"] = criteria.residual_stability(earlier, sample, both, least)
            # Schools cannot be placed by a column that their own year does not have.
            with suppress(Lacking):
                placed = place(earlier.cohort, sample.cohort)
                scores["next_year"] = criteria.next_year(earlier, sample, placed)
        kept = None if approach.uses_prior else placement
        trial = Trial(approach, sample, kept, expected, scores)
        trials[sample.outcome, sample.grade_band, sample.year] = trial
    return list(trials.values()), lacking


def score_table(trials: Iterable[Trial]) -> pd.DataFrame:
    """A criterion that spans two years is listed under the later one."""
    rows = [
        (
            *(trial.approach.code, trial.sample.outcome, trial.sample.grade_band),
            *(trial.sample.year, criterion, value, trial.sample.schools),
        )
        for trial in trials
        for criterion, value in trial.scores.items()
        if not np.isnan(value)
    ]
    return pd.DataFrame(rows, columns=list(SCORE_TYPES)).astype(SCORE_TYPES)
