"""The page of one district, region or sector."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import urlencode

from analysis.areas import CITY
from analysis.breakdowns import By
from analysis.outcome import ABSENCE
from schoolpeers.formats import count
from schoolpeers.pages.city import words
from schoolpeers.pages.city.area_groups import groups_section
from schoolpeers.pages.city.areas import ALL_SCHOOLS, Area, Subject, areas
from schoolpeers.pages.city.breakdowns import breakdown_section
from schoolpeers.pages.city.outcomes import other_outcomes
from schoolpeers.pages.city.recovery import recovery_links
from schoolpeers.pages.city.summary import summary
from schoolpeers.pages.city.trend import trend_figure
from schoolpeers.pages.listings import natural
from schoolpeers.pages.names import printed_names
from schoolpeers.pages.site import Site
from schoolpeers.views.city import AreaPage, Finding, Section
from schoolpeers.views.links import school_path
from schoolpeers.views.page import Page
from schoolpeers.views.table import Link

# A state has hundreds of areas this small. They name their schools, and have fewer figures.
FEW_SCHOOLS = 10


def area_pages(site: Site) -> dict[str, Page]:
    return {area.path: _page(site, area) for area in areas(site).values() if area.kind != CITY}


def trend_section(subject: Subject) -> Section:
    """Without a figure to carry them, the notes on the area are printed here."""
    if trend := trend_figure(subject):
        return Section("over-time", "Over time", [Finding(None, trend)])
    notes = [] if subject.rates.lead else subject.doubts([subject.site.config.years.latest])
    missing = words.sentences("There is no trend to draw: that takes two years of rates.", *notes)
    return Section("over-time", "Over time", missing=missing)


def _page(site: Site, area: Area) -> Page:
    subject = Subject(site, area, site.config.outcomes[ABSENCE])
    view = AreaPage(
        sections=list(filter(None, _sections(subject))),
        kind=area.kind,
        schools=len(area.schools),
        by_sector=area.by_sector(),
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
        names = printed_names(subject.site)
        schools = sorted(area.schools, key=lambda school: natural(school.name))
        return [Link(names[each.school_id], school_path(each.school_id)) for each in schools]
    by_rate = Link("Sort, map or download them", area.schools_path(sort="-rate"))
    return [by_rate, *recovery_links(subject)]
