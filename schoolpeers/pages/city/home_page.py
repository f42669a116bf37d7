"""The home page: search, the city's rate, what changed this year, and the way to the rest."""

from dataclasses import replace

from analysis.breakdowns import MOST_DRAWN, By
from schoolpeers.formats import count, number
from schoolpeers.pages.city.area_groups import city_groups_section
from schoolpeers.pages.city.area_page import other_outcomes
from schoolpeers.pages.city.areas import Subject, areas, whole_city
from schoolpeers.pages.city.breakdown import rate_finding, whole_table
from schoolpeers.pages.city.breakdowns_page import PATH as BREAKDOWNS
from schoolpeers.pages.city.parts import dimension
from schoolpeers.pages.city.recovery import recovery_finding, recovery_links, spread_finding
from schoolpeers.pages.city.summary import summary
from schoolpeers.pages.city.this_year import this_year
from schoolpeers.pages.city.trend import trend_section
from schoolpeers.pages.site import Site
from schoolpeers.views.city import Home, Section
from schoolpeers.views.page import Page
from schoolpeers.views.table import Link, Table

TITLE = "Is a school’s absence unusual?"


def home_page(site: Site) -> Page:
    city = whole_city(site)
    sections = [
        _picture(city),
        this_year(city),
        _recovery(city),
        _groups(city),
        other_outcomes(site, city.area, with_figures=True),
        _places(city),
    ]
    schools = len(city.area.schools)
    description = (
        f"Look up any of {count(schools, 'school')} to see how many students are chronically"
        " absent, and how that compares with similar schools."
    )
    view = Home(list(filter(None, sections)), schools, summary(city))
    return Page("city/home.html", view, TITLE, description, content="home.md")


def _picture(city: Subject) -> Section:
    trend, by_need = trend_section(city), city.breakdowns.get(By.DECILE)
    if need := by_need and rate_finding(city, by_need):
        findings = [*trend.findings, need._replace(sentence=None)]
        return replace(trend, title="Over time, and by need", findings=findings)
    missing = "It is not drawn against need: too few schools have both a rate and demographics."
    return replace(trend, missing=f"{trend.missing} {missing}".strip())


def _recovery(city: Subject) -> Section:
    baseline = city.years.baseline
    if not (spread := spread_finding(city)):
        missing = (
            "Recovery is not shown: it takes schools with a comparable rate in a baseline year and"
            " in two later scored years."
        )
        return Section("recovery", "Recovery", missing=missing)
    bands = city.breakdowns.get(By.BAND)
    by_band = bands and recovery_finding(city, bands)
    links = [*recovery_links(city), Link("More breakdowns", BREAKDOWNS)]
    findings = [spread, by_band] if by_band else [spread]
    return Section("recovery", f"Back to {baseline}?", findings, links=links)


def _groups(city: Subject) -> Section | None:
    """Its leading figure and its trend. Breakdowns has the rest."""
    if not (section := city_groups_section(city)):
        return None
    trend = [finding for finding in section.findings[1:] if not finding.sentence]
    return replace(section, findings=[*section.findings[:1], *trend], tables=[], missing="")


def _places(city: Subject) -> Section | None:
    site = city.site
    tables: list[Table] = []
    links: list[Link] = []
    for by in (By.REGION, By.DISTRICT):
        own = [area for area in areas(site).values() if area.kind == by]
        if len(own) > MOST_DRAWN:
            links.append(
                Link(f"Every {dimension(site, by)} ({number(len(own))})", f"{BREAKDOWNS}#{by}")
            )
        elif by in city.breakdowns and not tables:
            tables.append(whole_table(city, city.breakdowns[by]))
        else:
            links += [Link(area.title, area.path) for area in own]
    sectors = [area for area in areas(site).values() if area.kind == "sector"]
    if len(sectors) > 1:
        links += [
            Link(f"{area.title} ({number(len(area.schools))})", area.path) for area in sectors
        ]
    return Section("areas", "Places and sectors", (), tables, links) if tables or links else None
