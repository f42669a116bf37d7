"""Readings that have lasted, or that several outcomes share."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from analysis.facts import Facts
from analysis.leads.ranking import ERRORS, OWN_PART, Found, NoLeads, in_doubt, ranked
from analysis.outcome import Outcome
from analysis.outcome_results import OutcomeResults
from analysis.reading import DIRECTIONS
from analysis.settings import shift_year
from analysis.tables import KEY, Mark

LONG_RUN = 3
ODDS_RUN = 2
CROWDED_CEILING = 1 / 3


class OtherOutcome(NamedTuple):
    key: str
    side: str
    rate: float
    expected: float


def runs(results: OutcomeResults, year: str) -> pd.DataFrame:
    """Every direction in `year`, sized by the weakest year of its run.

    area_shares: the schools around it have much of its gap too.
    """
    readings = _with_peers(results.readings, results)
    rows = readings[(readings["year"] == year) & readings["reading"].isin(DIRECTIONS)]
    since = rows["run"].map(lambda run: shift_year(year, 1 - run)).astype("str")
    rows = rows.assign(side=rows["reading"], since=since)
    during = readings.merge(rows[["school_id", "since"]], on="school_id")
    during = during[during["year"].between(during["since"], year)]
    return rows.assign(
        size=rows["school_id"].map(during.groupby("school_id")["size"].min()),
        area_shares=rows["nearby_shared"] / rows["gap"] >= OWN_PART,
        # The expected rate of a school that is like no other is itself in doubt.
        doubted=in_doubt(rows, results) | ~rows["peers_usable"],
    )


def long_runs(directions: pd.DataFrame, results: OutcomeResults, year: str) -> Found:
    if _years_in_a_row(results, year) < LONG_RUN:
        return NoLeads.TOO_FEW_YEARS
    return ranked(directions[directions["run"] >= LONG_RUN], "run")


def beating_the_odds(
    directions: pd.DataFrame, facts: Facts, results: OutcomeResults, year: str
) -> Found:
    """The welcome direction, at schools in the poorer half, for two years where there are two.

    crowded_ceiling: it reports the top share of poverty, as so many do that this says little.
    """
    if not results.outcome.welcome:
        return NoLeads.NO_WELCOME_SIDE
    schools = facts.adjusted[year].set_index("school_id")
    poverty, mark = schools["pct_poverty_given"], schools["pct_poverty_mark"]
    if poverty.nunique() < 2:
        return NoLeads.NO_POVERTY
    is_poorer = (poverty >= poverty.median()) & (poverty > poverty.min()) & (mark != Mark.BELOW)
    at_ceiling = poverty == poverty.max()
    crowded = at_ceiling & (at_ceiling.mean() >= CROWDED_CEILING)
    poorer = pd.DataFrame({"poverty": poverty, "poverty_mark": mark, "crowded_ceiling": crowded})
    rows = directions.merge(poorer[is_poorer].reset_index(), on="school_id")
    has_lasted = rows["run"] >= min(ODDS_RUN, _years_in_a_row(results, year))
    return ranked(rows[has_lasted & (rows["side"] == results.outcome.welcome)])


def several_outcomes(
    results: OutcomeResults, outcomes: Iterable[OutcomeResults], year: str
) -> Found:
    """Outside the usual range on this outcome and on one of another kind. others: all of those."""
    others = [each for each in outcomes if each is not results and year in each.scored]
    unlike = {each.outcome.key for each in others if not _alike(each.outcome, results.outcome)}
    if not unlike:
        return NoLeads.NO_OTHER_OUTCOME
    far = pd.concat(_far_out(each, year) for each in others)
    far = far[far["school_id"].isin(far.loc[far["key"].isin(unlike), "school_id"])]
    rows = _with_peers(_far_out(results, year), results)
    rows = rows[rows["school_id"].isin(far["school_id"])]
    by_school: dict[str, list[OtherOutcome]] = {}
    for school, *fields in far[["school_id", *OtherOutcome._fields]].to_numpy().tolist():
        by_school.setdefault(school, []).append(OtherOutcome(*fields))
    rows = rows.assign(
        others=rows["school_id"].map(by_school),
        outcomes=1 + rows["school_id"].map(far["school_id"].value_counts()),
        doubted=rows["doubted"] | rows["school_id"].isin(far.loc[far["doubted"], "school_id"]),
    )
    return ranked(rows, "outcomes")


def _with_peers(readings: pd.DataFrame, results: OutcomeResults) -> pd.DataFrame:
    """size: from the nearer of the expected rate and the peers' mean, since either can be off."""
    rows = readings.merge(results.standing[[*KEY, "peer_mean"]], on=KEY, how="left")
    peer_mean = rows["peer_mean"].where(rows["peers_usable"])
    gap = rows["gap"].abs().clip(upper=(rows["rate"] - peer_mean).abs())
    return rows.assign(peer_mean=peer_mean, size=gap - ERRORS * rows["se"])


def _far_out(results: OutcomeResults, year: str) -> pd.DataFrame:
    rows = results.readings
    rows = rows[(rows["year"] == year) & (rows["reading"] == rows["range_side"])]
    rows = rows.assign(key=results.outcome.key, side=rows["reading"], since=year)
    return rows.assign(doubted=in_doubt(rows, results) | ~rows["peers_usable"])


def _alike(one: Outcome, other: Outcome) -> bool:
    """Two tests, or two counts of attendance, say much the same of a school."""
    return (one.is_test and other.is_test) or (one.from_attendance and other.from_attendance)


def _years_in_a_row(results: OutcomeResults, year: str) -> int:
    years = 0
    while shift_year(year, -years) in results.scored:
        years += 1
    return years
