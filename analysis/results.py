"""Run every measure of the school pages, once."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from analysis.facts import Facts, find_facts
from analysis.model import Model, fit_model, fit_years, stack_scores, with_usual_range
from analysis.outcome import ABSENCE, BUILT_IN, Outcome
from analysis.outcome_facts import OutcomeFacts, find_outcome_facts
from analysis.outcome_results import OutcomeResults, find_outcome_results
from analysis.outliers import outliers
from analysis.residual import RACE, covariates, uses
from analysis.settings import Method, Years
from analysis.tables import Mark, Tables
from analysis.threads import on_one_thread
from analysis.verdicts import Verdicts, find_verdicts

Version = tuple[str, bool]
"""An outcome's key, and whether the regression uses race."""


@dataclass(frozen=True)
class Results:
    """`models` and `verdicts` are of absence, keyed by whether the regression uses race.

    Each outcome is worked out when it is first asked for.
    """

    facts: Facts
    models: dict[bool, Model]
    verdicts: dict[bool, Verdicts]
    present: dict[str, Outcome]
    """The outcomes that the folder has figures for, in the order that pages show them."""
    _outcome_facts: dict[str, OutcomeFacts] = field(default_factory=dict, init=False, repr=False)
    _outcomes: dict[Version, OutcomeResults] = field(default_factory=dict, init=False, repr=False)
    _lists: dict[Version, pd.DataFrame] = field(default_factory=dict, init=False, repr=False)

    @property
    def panel(self) -> pd.DataFrame:
        return self.facts.panel

    @property
    def has_race(self) -> bool:
        """False where the folder has no race shares, or too few schools to fit them."""
        fits, scored = self.models[True].fits, self.facts.years.scored
        return uses({year: fit for year, fit in fits.items() if year in scored}, RACE)

    def outcomes(self, race: bool) -> dict[str, OutcomeResults]:
        return {key: self.outcome(key, race) for key in self.present}

    def outcome(self, key: str, race: bool) -> OutcomeResults:
        if (key, race) not in self._outcomes:
            self._outcomes[key, race] = on_one_thread(self._find_outcome, key, race)
        return self._outcomes[key, race]

    def status(self, key: str, race: bool) -> pd.DataFrame:
        """An outcome's list of persistent outliers, as in `Verdicts.status`."""
        if key == ABSENCE:
            return self.verdicts[race].status
        if (key, race) not in self._lists:
            own, years = self.outcome(key, race), self.facts.years
            self._lists[key, race] = outliers(own.scores, own.list_years(years), self.facts.method)
        return self._lists[key, race]

    def _find_outcome(self, key: str, race: bool) -> OutcomeResults:
        if key not in self._outcome_facts:
            self._outcome_facts[key] = find_outcome_facts(self.facts, self.present[key])
        own, facts = self._outcome_facts[key], self.facts
        if key == ABSENCE:
            fits, scores = self.models[race].fits, self.models[race].scores
        else:
            fits = fit_years(own.compared, covariates(race), facts.method, own.curved)
            scores = with_usual_range(stack_scores(fits), facts.years, facts.method)
        return find_outcome_results(facts, own, race, fits, scores)


def analyse(
    tables: Tables, years: Years, method: Method, outcomes: Mapping[str, Outcome] = BUILT_IN
) -> Results:
    facts = find_facts(tables, years, method)
    models = {race: fit_model(facts, race) for race in (False, True)}
    verdicts = {race: find_verdicts(facts, model) for race, model in models.items()}
    rows = tables.outcomes
    reported = {ABSENCE, *rows.loc[rows["pct_mark"] != Mark.MISSING, "measure"].unique()}
    present = {key: outcome for key, outcome in outcomes.items() if key in reported}
    return Results(facts, models, verdicts, present)
