"""Run every measure of the school pages, once."""

from dataclasses import dataclass

import pandas as pd

from analysis.facts import Facts, find_facts
from analysis.model import Model, fit_model
from analysis.residual import RACE, uses
from analysis.settings import Method, Years
from analysis.tables import Tables
from analysis.verdicts import Verdicts, find_verdicts


@dataclass(frozen=True)
class Results:
    """`models` and `verdicts` are keyed by whether the regression uses race."""

    facts: Facts
    models: dict[bool, Model]
    verdicts: dict[bool, Verdicts]

    @property
    def panel(self) -> pd.DataFrame:
        return self.facts.panel

    @property
    def has_race(self) -> bool:
        """False where the folder has no race shares, or too few schools to fit them."""
        fits, scored = self.models[True].fits, self.facts.years.scored
        return uses({year: fit for year, fit in fits.items() if year in scored}, RACE)


def analyse(tables: Tables, years: Years, method: Method) -> Results:
    facts = find_facts(tables, years, method)
    models = {race: fit_model(facts, race) for race in (False, True)}
    verdicts = {race: find_verdicts(facts, model) for race, model in models.items()}
    return Results(facts, models, verdicts)
