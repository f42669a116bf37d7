"""The page of one student group: in the city over time, area by area, and school by school."""

from collections import defaultdict

from analysis.areas import CITY
from analysis.breakdowns import By
from analysis.groups.over_time import GroupSeries, leading_first
from schoolpeers.pages.city import student_groups as groups
from schoolpeers.pages.city import words
from schoolpeers.pages.city.areas import Subject, areas, whole_city
from schoolpeers.pages.city.group_by_area import by_area
from schoolpeers.pages.city.group_trend import own_trend
from schoolpeers.pages.site import Site
from schoolpeers.pages.words import sentences
from schoolpeers.views.city import Finding, GroupPage, Section, Sentence
from schoolpeers.views.page import Page
from schoolpeers.views.table import Link


def group_pages(site: Site) -> dict[str, Page]:
    found: dict[tuple[str, str], list[GroupSeries]] = defaultdict(list)
    for key, area in areas(site).items():
        for series in groups.groups_by_area(site).get(key, []):
            found[series.group, area.kind].append(series)
    links = {group: groups.group_link(site, group) for group in groups.group_slugs(site)}
    by_school = set(site.shown.groups.schools.dropna(subset="rate")["group"].unique())
    city, made = whole_city(site), {}
    for group, link in links.items():
        sections = [
            _in_the_city(city, group, leading_first(found[group, CITY])),
            *(by_area(city, by, found[group, by]) for by in (By.REGION, By.DISTRICT)),
            _schools(city, group, group in by_school),
        ]
        view = GroupPage(list(filter(None, sections)), [*links.values()])
        description = f"{city.noun} among {site.label.group(group)} in {city.area.place}."
        made[link.path] = Page("city/group.html", view, link.text, description)
    return made


def _in_the_city(city: Subject, group: str, every: list[GroupSeries]) -> Section:
    site, called, title = city.site, city.site.label.group(group), f"In all of {city.area.title}"
    if not every:
        missing = (
            f"There is no official figure here for {called} in all of {city.area.title},"
            " and too few schools give one to make a sum."
        )
        return Section("city", title, missing=missing)
    lead, rates = every[0], every[0].rates
    years = [rates.year, *rates.changes]
    text = (
        f"In {city.area.place} in {rates.year},"
        f" {groups.stated(site, lead, city.outcome.predicate())},"
        f" {words.counted(rates.is_official, city.area.summed)}."
    )
    sentence = Sentence(
        sentences(text, words.changes_text(rates, city.outcome, "The group’s rate")),
        sentences(groups.covers([(lead, called)]), *city.doubts(years, [group])),
        city.credit(rates.levels[year] for year in years),
    )
    trend = next(filter(None, (own_trend(city, series) for series in every)), None)
    findings = [Finding(sentence, None), *([Finding(None, trend)] if trend else [])]
    return Section("city", title, findings)


def _schools(city: Subject, group: str, has_rates: bool) -> Section:
    called, area = city.site.label.group(group), city.area
    if has_rates:
        links = [
            Link(f"Schools where its rate is {end}", area.schools_path(group=group, sort=order))
            for end, order in (("highest", "-rate"), ("lowest", "rate"))
        ]
        return Section("schools", "School by school", links=links)
    share = f"pct_{group}"
    most = Link(f"Schools with the largest share of {called}", area.schools_path(sort=f"-{group}"))
    return Section(
        "schools",
        "School by school",
        links=[most] if share in city.site.shown.facts.given_shares else [],
        missing=f"The data has no rate for {called} at each school.",
    )
