"""What is known of one outcome before any expected rate: its figures, and each school's peers."""

from dataclasses import dataclass

import pandas as pd

from analysis.changes import is_extreme, school_changes
from analysis.facts import Facts
from analysis.history import history, thin_years
from analysis.outcome import ABSENCE, Outcome
from analysis.peer_groups import Peer, PeerGroup
from analysis.residual import SCHOOL_TYPE, covariates, needs_curve
from analysis.settings import Method
from analysis.sums import summed_rates
from analysis.tables import KEY


@dataclass(frozen=True)
class OutcomeFacts:
    outcome: Outcome
    history: pd.DataFrame
    """Every school and year with a figure. `history.py` describes the columns."""
    changes: pd.DataFrame
    """`school_changes`, which sets no two years against each other that are counted differently."""
    sector_rates: pd.DataFrame
    """`summed_rates` by sector, in the years that are not thin."""
    thin_years: frozenset[str]
    """Too few schools have a figure for these years to be compared, or summed."""
    compared: dict[str, pd.DataFrame]
    """By year: the schools that are fitted, with their covariates, students and rate."""
    curved: bool
    """Whether its regressions are on the curved scale."""
    peer_groups: tuple[PeerGroup, ...]
    standing: pd.DataFrame
    """By school and year: `PeerGroup.standing`, and the need decile of an adjusted school."""

    def peers_of(self, school_id: str, year: str) -> list[Peer]:
        """Those that have the outcome, nearest first."""
        groups = (group for group in self.peer_groups if group.year == year)
        return [peer for group in groups for peer in group.peers_of(school_id)]


def find_outcome_facts(facts: Facts, outcome: Outcome) -> OutcomeFacts:
    years, method = facts.years, facts.method
    rows = history(facts, outcome)
    thin = thin_years(rows, facts)
    if outcome.key == ABSENCE:
        compared, curved, groups = facts.adjusted, facts.curved, facts.peer_groups
        changes = facts.changes
    else:
        usable = _usable(rows[rows["year"].isin(set(years.scored) - thin)], outcome, method)
        compared = {year: _fitted_on(facts.adjusted[year], own) for year, own in usable.items()}
        curved = needs_curve(compared.values(), method)
        groups = tuple(
            group.with_rates(usable[group.year]["rate"])
            for group in facts.peer_groups
            if group.year in usable
        )
        changes = school_changes(rows, facts.jumps, years, method, outcome)
    return OutcomeFacts(
        outcome=outcome,
        history=rows,
        changes=changes,
        sector_rates=summed_rates(rows[~rows["year"].isin(thin)], facts.sectors),
        thin_years=frozenset(thin),
        compared=compared,
        curved=curved,
        peer_groups=groups,
        standing=_standing(groups, facts, outcome),
    )


def _usable(rows: pd.DataFrame, outcome: Outcome, method: Method) -> dict[str, pd.DataFrame]:
    """By year and school_id, of any sector: the students and rates that can be compared."""
    is_exact = rows["rate"].notna() & ~is_extreme(rows["rate"], outcome)
    usable = rows[is_exact & (rows["students"] >= method.min_students)].set_index("school_id")
    return {str(year): own[["students", "rate"]] for year, own in usable.groupby("year")}


def _fitted_on(adjusted: pd.DataFrame, figures: pd.DataFrame) -> pd.DataFrame:
    terms = adjusted[[*KEY, *SCHOOL_TYPE, *covariates(race=True)]]
    return terms.join(figures, on="school_id", how="inner").reset_index(drop=True)


def _standing(groups: tuple[PeerGroup, ...], facts: Facts, outcome: Outcome) -> pd.DataFrame:
    # A raw-only outcome has no rows here, and still has the columns.
    no_rows = facts.peer_groups[0].with_rates(pd.Series(dtype=float))
    standings = [group.standing(facts.method) for group in groups or (no_rows,)]
    rows = pd.concat(standings, ignore_index=True)
    if outcome.key != ABSENCE:
        # The few peers that happen to have it are not the school's similar schools.
        rows["peer_mean"] = rows["peer_mean"].where(rows["peer_count"] >= facts.method.min_peers)
    deciles = facts.standing[[*KEY, "decile"]]
    return rows.merge(deciles, on=KEY, how="left").sort_values(KEY, ignore_index=True)
