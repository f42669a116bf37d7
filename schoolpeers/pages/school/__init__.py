"""A page for every school, with its main chart as SVG and its numbers as CSV."""

from functools import cache, partial

from schoolpeers.pages.school.render import SchoolRenderer
from schoolpeers.publish.links import school_path
from schoolpeers.publish.site import Pages, Site


def pages(site: Site) -> Pages:
    renderer = cache(partial(SchoolRenderer, site))
    attendance = site.edition.facts.tables.attendance
    has_rate = (attendance["grade"] == "all") & attendance["pct_chronically_absent"].notna()
    charted = set(attendance.loc[has_rate, "school_id"])

    def render(file: str, school_id: str) -> str:
        return renderer().files(school_id)[file]

    return {
        school_path(school_id, file): partial(render, file, school_id)
        for school_id in site.edition.facts.tables.schools["school_id"]
        for file in ("index.html", "numbers.csv", "chart.svg")
        if file != "chart.svg" or school_id in charted
    }
