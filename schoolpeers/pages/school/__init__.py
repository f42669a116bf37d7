"""A page for every school, with its main chart as SVG and its numbers as CSV."""

from collections.abc import Callable
from functools import cache, partial

from schoolpeers.pages.school.render import SchoolRenderer
from schoolpeers.pages.site import Pages, Site
from schoolpeers.views.links import school_path

FILES = {
    "index.html": SchoolRenderer.page,
    "chart.svg": SchoolRenderer.chart,
    "numbers.csv": SchoolRenderer.numbers,
}


def pages(site: Site) -> Pages:
    renderer = cache(partial(SchoolRenderer, site))
    attendance = site.shown.facts.tables.attendance
    has_rate = (attendance["grade"] == "all") & attendance["pct_chronically_absent"].notna()
    charted = set(attendance.loc[has_rate, "school_id"].tolist())

    def render(make: Callable[[SchoolRenderer, str], str], school_id: str) -> str:
        return make(renderer(), school_id)

    return {
        school_path(school_id, file): partial(render, make, school_id)
        for school_id in site.shown.facts.tables.schools["school_id"].tolist()
        for file, make in FILES.items()
        if file != "chart.svg" or school_id in charted
    }
