"""The ten approaches."""

from dataclasses import dataclass

from analysis.facts import Facts


@dataclass(frozen=True)
class ApproachStudy:
    """Scores by approach. It names no school."""


def study_approaches(facts: Facts) -> ApproachStudy:
    return ApproachStudy()
