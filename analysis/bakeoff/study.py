"""The absenteeism bake-off."""

from dataclasses import dataclass

import pandas as pd

from analysis.bakeoff.variants import how_sure, variants
from analysis.results import Results


@dataclass(frozen=True)
class BakeoffSummary:
    """What the public memo may show: it names no school."""

    residual_failures: tuple[str, ...] = ()
    """The criteria that (c) fails, in plain words."""
    recommendation: str = ""
    """A few sentences of plain text."""


@dataclass(frozen=True)
class BakeoffNames:
    """The tables that name schools."""

    how_sure: pd.DataFrame
    """race, school_id, choice, stays. A choice reads on from "It stays listed"."""


@dataclass(frozen=True)
class Bakeoff:
    summary: BakeoffSummary
    names: BakeoffNames


def study_bakeoff(results: Results) -> Bakeoff:
    choices = {race: variants(results, race) for race in results.models}
    return Bakeoff(BakeoffSummary(), BakeoffNames(how_sure(results, choices)))
