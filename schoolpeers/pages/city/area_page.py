"""The page of one district, region or sector."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import urlencode

from analysis.areas import CITY
from analysis.breakdowns import By
from analysis.outcome import ABSENCE
from schoolpeers.formats import count, listed
from schoolpeers.pages.city.area_groups import groups_section
from schoolpeers.pages.city.areas import ALL_SCHOOLS, Area, Subject, areas
from schoolpeers.pages.city.breakdowns_page import breakdown_section
from schoolpeers.pages.city.recovery import recovery_links
from schoolpeers.pages.city.summary import rate_sentence, summary
from schoolpeers.pages.city.trend import trend_figure, trend_section
from schoolpeers.pages.listings import school_link
from schoolpeers.pages.site import Site
from schoolpeers.views.city import AreaPage, Finding, Section
from schoolpeers.views.page import Page
from schoolpeers.views.table import Link

# A state has hundreds of areas this small. They name their schools, and have fewer figures.
FEW_SCHOOLS = 10


def area_pages(site: Site) -> dict[str, Page]:
    return {area.path: _page(site, area) for area in areas(site).values() if area.kind != CITY}


def _page(site: Site, area: Area) -> Page:
    subject = Subject(site, area, site.config.outcomes[ABSENCE])
    view = AreaPage(
        sections=list(filter(None, _sections(subject))),
        kind=area.kind,
        schools=len(area.schools),
        by_sector=dict(Counter(school.sector for school in area.schools).most_common()),
        is_compared=set(area.sectors) <= set(site.config.method.adjusted_sectors),
        summary=summary(subject),
        schools_path=f"{ALL_SCHOOLS}?{urlencode({area.kind: area.name})}",
    )
    description = (
        f"{subject.noun} in {area.place}, over time and at {count(len(area.schools), 'school')}."
    )
    return Page("city/area.html", view, area.title, description)


def _sections(subject: Subject) -> Iterator[Section | None]:
    is_small = len(subject.area.schools) <= FEW_SCHOOLS
    yield Section("schools", "The schools", links=_links_to_schools(subject, is_small))
    yield trend_section(subject)
    yield groups_section(subject, with_trend=not is_small)
    for by in (by for by in By if by in subject.breakdowns):
        section = breakdown_section(subject, subject.breakdowns[by], by != By.DECILE)
        if by == By.DISTRICT:
            yield replace(section, anchor="districts")
        elif section.findings:
            yield section
    yield other_outcomes(subject.site, subject.area, with_figures=not is_small)


def _links_to_schools(subject: Subject, is_small: bool) -> list[Link]:
    area = subject.area
    if is_small:
        return [school_link(subject.site, each.school_id) for each in area.schools]
    by_rate = Link("Sort, map or download them", area.schools_path(sort="-rate"))
    return [by_rate, *recovery_links(subject)]


def other_outcomes(site: Site, area: Area, with_figures: bool) -> Section | None:
    """A sentence for each, and its trend where years can be compared."""
    findings, links, thin, latest = [], [], [], site.config.years.latest
    for results in (own for key, own in site.shown.outcomes.items() if key != ABSENCE):
        subject = Subject(site, area, outcome := results.outcome)
        if lead := subject.rates.lead:
            trend = trend_figure(subject) if with_figures else None
            findings.append(Finding(rate_sentence(subject, lead), trend))
            path = area.schools_path(outcome.key, sort="-rate")
            links.append(Link(f"{outcome.name}, by school", path))
        if latest in results.thin_years:
            thin.append(outcome.noun)
    if not (findings or thin):
        return None
    findings.sort(key=lambda finding: finding.figure is not None)
    why = (
        f"There is no {latest} sum for {listed(thin, 'or')}: too few schools have an exact figure."
    )
    return Section("outcomes", "Other outcomes", findings, links=links, missing=why if thin else "")
