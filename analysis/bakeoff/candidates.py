"""The four candidates and the raw rate in one shape, signed so that higher is more absence."""

from enum import StrEnum

import pandas as pd

from analysis.facts import Facts
from analysis.model import Model
from analysis.tables import KEY


class Candidate(StrEnum):
    RAW = "raw"
    PEERS = "a"
    OFFICIAL = "b"
    RESIDUAL = "c"
    LAGGED = "d"


NAMES = {
    Candidate.RAW: "raw rate",
    Candidate.PEERS: "peer percentile",
    Candidate.OFFICIAL: "official comparison",
    Candidate.RESIDUAL: "gap from expected",
    Candidate.LAGGED: "lagged gap",
}
RANKED = (Candidate.PEERS, Candidate.RESIDUAL, Candidate.LAGGED)
"""Easiest to explain first, which is the order of criterion 5."""
REGRESSIONS = (Candidate.RESIDUAL, Candidate.LAGGED)

ByYear = dict[str, pd.DataFrame]
"""Each table is indexed by school_id, in order: value, expected, gap, side."""
Field = dict[Candidate, ByYear]


def candidates(facts: Facts, model: Model) -> Field:
    """A candidate has only the years, and the schools, that it can score."""
    standing, official = facts.standing, facts.official[facts.official["usable"]]
    tables = {
        Candidate.RAW: standing.assign(value=standing["rate"], side=""),
        Candidate.PEERS: standing.assign(
            value=100 - standing["peer_percentile"],
            expected=standing["peer_mean"],
            gap=standing["rate"] - standing["peer_mean"],
            side=standing["peer_side"],
        ),
        Candidate.OFFICIAL: official.assign(value=official["gap"], expected=official["comparison"]),
        Candidate.RESIDUAL: model.scores.assign(value=model.scores["z"]),
        Candidate.LAGGED: model.lagged.assign(value=model.lagged["z"]),
    }
    return {candidate: _by_year(table) for candidate, table in tables.items()}


def scored_years(facts: Facts, *judged: Candidate) -> tuple[str, ...]:
    """The years that count for these candidates together: (b) only where it is vouched for."""
    years = facts.years
    if Candidate.OFFICIAL in judged:
        return tuple(year for year in years.scored if year in years.benchmark)
    return years.scored


def _by_year(table: pd.DataFrame) -> ByYear:
    rows = table.reindex(columns=[*KEY, "value", "expected", "gap", "side"]).dropna(subset="value")
    years = rows.set_index("school_id").groupby("year")
    return {str(year): part.drop(columns="year").sort_index() for year, part in years}
