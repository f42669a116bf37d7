"""The absenteeism bake-off."""

from dataclasses import dataclass

from analysis.results import Results


@dataclass(frozen=True)
class BakeoffSummary:
    """What the public memo may show: it names no school."""

    residual_failures: tuple[str, ...] = ()
    """The criteria that (c) fails, in plain words."""


@dataclass(frozen=True)
class BakeoffNames:
    """The tables that name schools."""


@dataclass(frozen=True)
class Bakeoff:
    summary: BakeoffSummary
    names: BakeoffNames


def study_bakeoff(results: Results) -> Bakeoff:
    return Bakeoff(BakeoffSummary(), BakeoffNames())
