"""The absenteeism bake-off: the contest, the checks on it, and the tables behind them."""

from dataclasses import dataclass

import pandas as pd

from analysis.bakeoff.benchmark import official_check, unmatched
from analysis.bakeoff.candidates import candidates
from analysis.bakeoff.checks import ModelChecks, check_model
from analysis.bakeoff.contest import Contest
from analysis.bakeoff.flips import FlipDiff, flip_diffs
from analysis.bakeoff.how_sure import how_sure
from analysis.bakeoff.measure_totals import (
    coherence_totals,
    composition_totals,
    count_sides,
    recovery_totals,
)
from analysis.bakeoff.peer_choices import peer_choices
from analysis.bakeoff.recommendation import recommendation, residual_failures
from analysis.bakeoff.universe import compared, need_link, universe, with_own_peers
from analysis.bakeoff.variants import variants
from analysis.outliers import robustness_flips
from analysis.results import Results
from analysis.tallies import (
    CoherenceTotals,
    Compared,
    CompositionTotals,
    NeedLink,
    PeerChoice,
    RecoveryTotals,
    Sides,
)


@dataclass(frozen=True)
class BakeoffSummary:
    """What the public memo may show: totals, and nothing of any one school.

    A dict with True and False for keys is by whether the regression uses race.
    """

    recommendations: dict[bool, str]
    """A few sentences of plain text. With race only where `has_race`."""
    residual_failures: tuple[str, ...]
    """The criteria that (c) fails, in plain words."""
    has_race: bool
    contests: dict[bool, Contest]
    """With race only where `has_race`."""
    checks: dict[bool, ModelChecks]
    """The back-test among them."""
    peer_choices: list[PeerChoice]
    universe: pd.DataFrame
    compared: Compared
    with_own_peers: dict[str, int]
    need_link: NeedLink | None
    official: pd.DataFrame
    official_unmatched: int
    recovery: RecoveryTotals | None
    recovery_outliers: Sides
    composition: CompositionTotals | None
    composition_from_baseline: CompositionTotals | None
    coherence: list[CoherenceTotals]

    @property
    def contest(self) -> Contest:
        """The one that the design memo lays down: with race, where the folder allows."""
        return self.contests[self.has_race]

    @property
    def widest_peer_shift(self) -> float:
        return max((choice.mean_shift for choice in self.peer_choices), default=0)


@dataclass(frozen=True)
class BakeoffNames:
    """The tables that name schools."""

    how_sure: pd.DataFrame
    flips: dict[bool, list[FlipDiff]]
    robustness_flips: dict[bool, pd.DataFrame]


@dataclass(frozen=True)
class Bakeoff:
    summary: BakeoffSummary
    names: BakeoffNames


def study_bakeoff(results: Results, contests: dict[bool, Contest]) -> Bakeoff:
    facts, models = results.facts, results.models
    choices = {race: variants(results, race) for race in models}
    summary = BakeoffSummary(
        recommendations={
            race: recommendation(contest, has_trend=not models[race].trend.empty)
            for race, contest in contests.items()
        },
        residual_failures=residual_failures(contests),
        has_race=results.has_race,
        contests=contests,
        checks={race: check_model(results, race, choices[race]) for race in models},
        peer_choices=peer_choices(facts),
        universe=universe(facts),
        compared=compared(facts),
        with_own_peers=with_own_peers(facts),
        need_link=need_link(facts),
        official=official_check(facts),
        official_unmatched=unmatched(facts),
        recovery=recovery_totals(facts),
        recovery_outliers=count_sides(results.verdicts[False].recovery["side"]),
        composition=composition_totals(facts.drift),
        composition_from_baseline=composition_totals(facts.drift_from_baseline),
        coherence=coherence_totals(facts),
    )
    names = BakeoffNames(
        how_sure=how_sure(results, choices),
        flips={race: flip_diffs(candidates(facts, models[race]), facts) for race in contests},
        robustness_flips={
            race: robustness_flips(models[race].scores, facts.years, facts.method)
            for race in contests
        },
    )
    return Bakeoff(summary, names)
