"""Each school's files: a page for each outcome, a chart, a CSV, and what other pages load."""

from functools import partial

from analysis.outcome import ABSENCE
from schoolpeers.pages.school.column import compare_column
from schoolpeers.pages.school.download import KEY, school_csv
from schoolpeers.pages.school.lookup import lookup_file
from schoolpeers.pages.school.page import school_page
from schoolpeers.pages.school.records import outcome_rows, outcomes_of
from schoolpeers.pages.site import Pages, Site
from schoolpeers.views.download import Download
from schoolpeers.views.links import column_path, outcome_path, school_path
from schoolpeers.views.page import Page


def ids(site: Site) -> list[str]:
    return sorted(site.shown.facts.tables.schools["school_id"])


def pages(site: Site, school_ids: list[str] | None = None) -> Pages:
    files: Pages = {}
    for key in school_ids or ids(site):
        for outcome in outcomes_of(site, key):
            files[outcome_path(key, outcome)] = partial(_page, site, key, outcome)
        if key in outcome_rows(site)[ABSENCE].having:
            files[school_path(key, "chart.svg")] = partial(_chart, site, key)
        files[school_path(key, "numbers.csv")] = partial(school_csv, site, key)
        files[school_path(key, "lookup.js")] = partial(lookup_file, site, key)
        files[column_path(key)] = partial(compare_column, site, key)
    return files


def keys(site: Site) -> list[Download]:
    return [KEY]


def _page(site: Site, school_id: str, outcome: str) -> Page:
    view = school_page(site, school_id, outcome)
    name = view.answer.name
    title = name if outcome == ABSENCE else f"{name}: {view.answer.outcome.name}"
    return Page("school/page.html", view, title)


def _chart(site: Site, school_id: str) -> Page:
    return Page("figures/standalone.svg", school_page(site, school_id, ABSENCE).over_time)
