"""Every kind of lead for one outcome, and which of them a page puts first."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from analysis.facts import Facts
from analysis.groups.study import Groups, PublicGroups
from analysis.leads.districts import districts
from analysis.leads.groups import group_gaps
from analysis.leads.moves import YearOfChange, moves, new_readings, one_year_changes, year_of_change
from analysis.leads.ranking import Found, NoLeads
from analysis.leads.readings import beating_the_odds, long_runs, runs, several_outcomes
from analysis.outcome import Measure
from analysis.outcome_results import OutcomeResults
from analysis.settings import shift_year

FEATURED = 2


class Kind(StrEnum):
    """In the order of the page."""

    MOVE = "move"
    NEW_READING = "new_reading"
    ODDS = "odds"
    RUN = "run"
    DISTRICT = "district"
    SEVERAL = "several"
    GROUP = "group"


@dataclass(frozen=True)
class Leads:
    year: str
    """The latest scored year that has the outcome."""
    compared: int
    compared_before: int
    """Schools with a reading, in that year and the one before."""
    is_partial: bool
    """So many fewer schools have a figure that the year's expected rates are of other schools."""
    change: YearOfChange | NoLeads
    found: dict[Kind, Found]
    """Ranked. featured: it is among the few that a page shows first."""


def find_leads(
    facts: Facts,
    results: OutcomeResults,
    outcomes: Iterable[OutcomeResults],
    groups: tuple[Groups, PublicGroups],
) -> Leads:
    year = results.list_years(facts.years).latest
    changes = one_year_changes(facts, results, year)
    kinds = [k for k in Kind if k != Kind.GROUP or Measure.GROUPS in results.outcome.measures]
    found: dict[Kind, Found] = dict.fromkeys(kinds, NoLeads.NO_READINGS)
    found[Kind.MOVE] = changes if isinstance(changes, NoLeads) else moves(changes, results)
    if year in results.scored:
        directions = runs(results, year)
        found[Kind.NEW_READING] = (
            changes if isinstance(changes, NoLeads) else new_readings(changes, results)
        )
        found[Kind.ODDS] = beating_the_odds(directions, facts, results, year)
        found[Kind.RUN] = long_runs(directions, results, year)
        found[Kind.DISTRICT] = districts(facts, results, year)
        found[Kind.SEVERAL] = several_outcomes(results, outcomes, year)
        if Kind.GROUP in kinds:
            found[Kind.GROUP] = group_gaps(*groups, results, year)
    now, before = (sum(results.reading_counts(y).values()) for y in (year, shift_year(year, -1)))
    return Leads(
        year=year,
        compared=now,
        compared_before=before,
        is_partial=100 * now < facts.method.trend_same_schools * before,
        change=changes if isinstance(changes, NoLeads) else year_of_change(changes),
        found=dict(_with_featured(found)),
    )


def _with_featured(found: dict[Kind, Found]) -> Iterator[tuple[Kind, Found]]:
    """As many from each side. A school is featured once, under the first kind that has room."""
    named: set[str] = set()
    for kind, rows in found.items():
        if isinstance(rows, NoLeads):
            yield kind, rows
            continue
        fresh = rows if kind == Kind.DISTRICT else rows[~rows["school_id"].isin(named)]
        first = fresh.groupby("side").head(FEATURED // max(fresh["side"].nunique(), 1))
        named.update(first.get("school_id", ()))
        yield kind, rows.assign(featured=rows.index.isin(first.index))
