"""The memo's checks on the model of absence, and its totals of the measures that need no model."""

from dataclasses import astuple

from analysis.tallies import CLAIMED_SHIFT, CompositionTotals, PeerChoice
from schoolpeers.formats import count, listed, number, upper_first, year_before
from schoolpeers.pages.methodology.results import (
    bakeoff_of,
    checks_of,
    race_of,
    range_misses,
    year_heading,
)
from schoolpeers.pages.site import Site
from schoolpeers.pages.tables import decimals, percents, table
from schoolpeers.pages.words import MODELS
from schoolpeers.views.methodology import Checks, RawMeasures
from schoolpeers.views.table import Column, Table


def model_checks(site: Site) -> Checks:
    bakeoff, checks = bakeoff_of(site), checks_of(site)
    models = {MODELS[race]: bakeoff.checks[race] for race in bakeoff.contests}
    records = {
        "Flagged in a year": checks.back_test.one_year,
        "Flagged two years running": checks.back_test.two_years,
        "Also outside the usual range in both": checks.back_test.confirmed,
    }
    gate_years = checks.persistence_years
    stages = {
        f"{stage}, {model}": sides
        for model, each in models.items()
        for stage, sides in {
            "Through the gate": each.persistent,
            "Confirmed": each.confirmed,
        }.items()
        if gate_years and each.persistence_years
    }
    moves = ["Off list", "On list"] if gate_years else []
    return Checks(
        fit=table(
            "Share of the variation accounted for (weighted R²)",
            ["Year", *decimals(2, *map(upper_first, models))],
            [
                (year_heading(site, year), *(each.r_squared.get(year) for each in models.values()))
                for year in bakeoff.checks[False].r_squared
            ],
        ),
        range_trials=_range_trials(site),
        is_range_held_out=checks.coverage_held_out is not None,
        gate=table(
            f"Schools with higher and lower absence than expected, {listed(gate_years)}",
            ["Schools", "Higher", "Lower"],
            [(stage, sides.higher, sides.lower) for stage, sides in stages.items()],
        ),
        persistent=checks.persistent.total,
        back_test=table(
            "How flagged schools stood the next year",
            ["Record so far", "Cases", *percents("Flagged again", "Still on that side")],
            [(name, r.cases, r.still_flagged, r.same_side) for name, r in records.items() if r],
        ),
        next_year=checks.back_test.one_year,
        has_trends=not site.shown.model.trend.empty,
        clear_trends=checks.clear_trends,
        listed_trends=checks.listed_trends,
        fixed_peers=checks.fixed_peers,
        other_peers=table(
            "How far the percentile moves, in percentile points, over the scored years",
            ["Choice", *decimals(1, "Mean shift", "Nine in ten within"), "Flags kept"],
            map(_peer_choice, bakeoff.peer_choices),
        ),
        widest_shift=bakeoff.widest_peer_shift,
        peer_counts=[choice for choice in bakeoff.peer_choices if choice.setting == "peers"],
        claimed_shift=CLAIMED_SHIFT,
        other_models=table(
            "Against the model on the pages, over the scored years",
            ["Choice", *decimals(2, "R²", "Match"), *moves],
            [
                (upper_first(row.choice), row.r_squared, row.correlation)
                + ((row.dropped, row.added) if moves else ())
                for row in checks.sensitivity
            ],
        ),
        baseline=checks.baseline,
    )


def raw_measures(site: Site) -> RawMeasures:
    bakeoff, years = bakeoff_of(site), site.config.years
    composition, starts_later = bakeoff.composition, years.baseline != years.composition_start
    return RawMeasures(
        recovery=bakeoff.recovery,
        recovery_outliers=bakeoff.recovery_outliers,
        composition=composition,
        composition_from_baseline=bakeoff.composition_from_baseline if starts_later else None,
        moved=_moved(site, composition) if composition else None,
        coherence=bakeoff.coherence[-1] if bakeoff.coherence else None,
        coherence_by_year=table(
            "Schools whose grades moved together, beside what coin flips would give",
            ["Years", "Scored", "All one way", "By chance", "High", "By chance"],
            [(f"{year_before(c.year)} to {c.year}", *astuple(c)[1:]) for c in bakeoff.coherence],
        ),
        coherence_chance=100 * site.config.method.coherence_chance,
    )


def _range_trials(site: Site) -> Table:
    bakeoff, checks, other = bakeoff_of(site), checks_of(site), not race_of(site)
    trials = {
        "On the years it was fitted to": checks.coverage,
        "Each year, by a range fitted on the others": checks.coverage_held_out,
        **{f"{year} alone, so judged": each for year, each in checks.coverage_by_year.items()},
    }
    if bakeoff.has_race:
        trials[f"The model {MODELS[other]}, on its own years"] = bakeoff.checks[other].coverage
    return table(
        "Where the range misses its test, and what it holds there",
        ["Trial", "Groups", Column("Misses")],
        [
            (name, len(each), listed(range_misses(site, each)) or "none")
            for name, each in trials.items()
            if each is not None
        ],
    )


def _moved(site: Site, totals: CompositionTotals) -> Table:
    moved, schools = totals.moved, totals.schools
    return table(
        f"Schools at which each measure moved that much, of {number(schools)}",
        ["Measure", "Schools", *percents("Share")],
        [(upper_first(site.label(key)), many, 100 * many / schools) for key, many in moved.items()],
    )


def _peer_choice(choice: PeerChoice) -> tuple[str, float, float, str]:
    topics = "Topics count double" if choice.value else "Topics ignored"
    name = count(choice.value, "peer") if choice.setting == "peers" else topics
    kept = f"{number(choice.still_flagged)} of {number(choice.flagged)}"
    return name, choice.mean_shift, choice.nine_in_ten, kept
