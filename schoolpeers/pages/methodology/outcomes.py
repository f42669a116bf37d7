"""The memo's account of each outcome, and of the student groups."""

from analysis.bakeoff.outcome_totals import outcome_totals
from analysis.groups.areas import LEAST_COVERAGE
from analysis.groups.public import SMALL_POOL
from analysis.groups.rates import FEWEST_COMPARED, FEWEST_SHOWN, is_rest
from analysis.outcome import ABSENCE
from analysis.tables import EVERYONE
from analysis.tallies import OutcomeTotals
from schoolpeers.pages.listings import in_order
from schoolpeers.pages.methodology.results import PATH, range_misses
from schoolpeers.pages.site import Site
from schoolpeers.pages.tables import percents, table
from schoolpeers.views.labels import GROUPS
from schoolpeers.views.methodology import Groups, Outcomes
from schoolpeers.views.table import Cell, Link


def other_outcomes(site: Site) -> Outcomes | None:
    others = [own for key, own in site.shown.outcomes.items() if key != ABSENCE]
    if not others:
        return None
    compared = [
        (totals, range_misses(site, own.coverage))
        for own in others
        if (totals := outcome_totals(own, site.shown.facts))
    ]
    shares = percents("Model accounts for", "Same side next year")
    return Outcomes(
        overview=table(
            "How the method fares on each outcome",
            ["Outcome", "Schools", *shares, "Range test"],
            [_overview(*each) for each in compared],
        ),
        compared=compared,
        raw_only=[(own.outcome, str(own.raw_only)) for own in others if own.raw_only],
    )


def groups(site: Site) -> Groups | None:
    public = site.shown.groups
    schools, areas = (
        rows[(rows["group"] != EVERYONE) & ~is_rest(rows["group"])]
        for rows in (public.schools, public.areas)
    )
    if schools.empty and areas.empty:
        return None
    counts = schools.groupby("year").agg(
        schools=("school_id", "nunique"), rates=("rate", "count"), peers=("peer_rate", "count")
    )
    found = {*schools["group"].unique(), *areas["group"].unique()}
    return Groups(
        names=list(map(site.label.group, in_order(found, GROUPS))),
        by_year=table(
            "Figures for student groups at schools",
            ["Year", "Schools", "Rates shown", "Set beside peers"],
            counts.itertuples(),
        ),
        fewest_shown=FEWEST_SHOWN,
        fewest_compared=FEWEST_COMPARED,
        fewest_pooled=SMALL_POOL,
        least_coverage=LEAST_COVERAGE,
    )


def _overview(totals: OutcomeTotals, misses: list[str]) -> list[Cell]:
    return [
        Link(totals.outcome.name, f"{PATH}#outcome-{totals.outcome.key}"),
        totals.schools,
        totals.accounts_for,
        totals.track_record.same_side if totals.track_record else None,
        f"misses {len(misses)} of {totals.range_groups}" if misses else "passes",
    ]
