"""Breakdowns: a page for each outcome, with a section for each way of dividing the city."""

from collections.abc import Iterator
from dataclasses import replace

from analysis.breakdowns import FEWEST_SCHOOLS, Breakdown, By
from analysis.outcome import ABSENCE, Measure
from analysis.sums import rates_by_decile
from schoolpeers.pages.city.area_groups import city_groups_section
from schoolpeers.pages.city.areas import Subject, whole_city
from schoolpeers.pages.city.breakdown import rate_finding, whole_table
from schoolpeers.pages.city.parts import dimension, heading, part_cell, part_name
from schoolpeers.pages.city.recovery import recovery_finding
from schoolpeers.pages.site import Site
from schoolpeers.pages.tables import percents, table
from schoolpeers.views.city import Breakdowns, Section
from schoolpeers.views.page import Page
from schoolpeers.views.table import Link, Table

PATH = "breakdowns/index.html"


def breakdown_pages(site: Site) -> dict[str, Page]:
    subjects = [whole_city(site, key) for key in site.shown.outcomes]
    shown = {
        Link(each.outcome.name, breakdowns_path(each.outcome.key)): each
        for each in subjects
        if each.outcome.key == ABSENCE or each.breakdowns
    }
    tabs = list(shown) if len(shown) > 1 else []
    return {tab.path: _page(subject, tabs) for tab, subject in shown.items()}


def breakdowns_path(outcome: str) -> str:
    return PATH if outcome == ABSENCE else f"breakdowns/{outcome}.html"


def breakdown_section(
    subject: Subject, breakdown: Breakdown, with_recovery: bool = True
) -> Section:
    site, by = subject.site, breakdown.by
    rates = rate_finding(subject, breakdown)
    recovery = recovery_finding(subject, breakdown) if with_recovery else None
    needs_table = len(breakdown.drawn) < len(breakdown.every) or by in (By.REGION, By.DISTRICT)
    missing = ""
    if not rates:
        missing = f"No chart: it takes two, each with a rate at {FEWEST_SCHOOLS} schools or more."
    elif breakdown.year < site.config.years.latest:
        missing = f"The data has no later year than {breakdown.year} by {dimension(site, by)}."
    return Section(
        anchor=by.value,
        title=f"By {dimension(site, by)}",
        findings=[finding for finding in (rates, recovery) if finding],
        tables=[whole_table(subject, breakdown)] if needs_table else [],
        missing=missing,
    )


def _page(city: Subject, tabs: list[Link]) -> Page:
    outcome = city.outcome
    sections = [_section(city, city.breakdowns[by]) for by in By if by in city.breakdowns]
    if Measure.GROUPS in outcome.measures and (groups := city_groups_section(city)):
        sections.append(groups)
    title = "Breakdowns" if outcome.key == ABSENCE else f"Breakdowns: {outcome.name}"
    description = f"Where {outcome.noun} is highest in {city.area.place}, and how it has changed."
    view = Breakdowns(sections, outcome, city.area.summed, tabs)
    return Page("city/breakdowns.html", view, title, description, content="breakdowns.md")


def _section(city: Subject, breakdown: Breakdown) -> Section:
    section = breakdown_section(city, breakdown)
    spread = _schools_by_decile(city, breakdown.year) if breakdown.by == By.DECILE else []
    return replace(section, tables=[*section.tables, *spread], links=[*_schools(city, breakdown)])


def _schools(city: Subject, breakdown: Breakdown) -> Iterator[Link]:
    """The way to the schools of the highest part, and of the least recovered."""
    by, area, baseline = breakdown.by, city.area, city.years.baseline
    if by == By.GRADE or not (ends := breakdown.rate_ends()):
        return
    highest = part_name(city, by, ends[1].name)
    path = area.schools_path(city.outcome.key, **highest.filters, sort="-rate")
    yield Link(f"Highest rates: {highest.schools}", path)
    for part, _ in breakdown.recovered()[:1]:
        least = part_name(city, by, part.name)
        path = area.schools_path(**least.filters, sort="-since")
        yield Link(f"Furthest above {baseline}: {least.schools}", path)


def _schools_by_decile(city: Subject, year: str) -> list[Table]:
    deciles = rates_by_decile(city.site.shown.outcomes[city.outcome.key].standing, year)
    values = deciles[["decile", "median", "low", "high", "schools"]].to_numpy().tolist()
    rows = [[part_cell(city, By.DECILE, f"{decile:.0f}"), *rest] for decile, *rest in values]
    rates = percents("Median school", "A tenth are under", "A tenth are over")
    caption = f"How schools’ own rates vary in each decile, {year}"
    return (
        [table(caption, [heading(city.site, By.DECILE), *rates, "Schools"], rows)] if rows else []
    )
