"""What the search box looks through. assets/match.js reads it."""

from collections import Counter
from functools import partial

from schoolpeers.formats import count, known, upper_first
from schoolpeers.pages.listings import Listing, listings, whereabouts
from schoolpeers.pages.site import Pages, Site
from schoolpeers.render.script_data import script_data


def pages(site: Site) -> Pages:
    return {"assets/search-data.js": partial(_data, site)}


def _data(site: Site) -> str:
    """Rows of id, name, detail, other words, students; a place has no id, and adds its path."""
    schools = site.shown.facts.tables.schools
    places = [
        ["", upper_first(site.label.area(kind, name)), count(size, "school"), "", 0, paths[name]]
        for kind, paths in site.areas.items()
        for name, size in sorted(Counter(schools[kind].tolist()).items())
        if name
    ]
    return script_data(
        "searchRows", [*(_row(site, listing) for listing in listings(site)), *places]
    )


def _row(site: Site, listing: Listing) -> list[object]:
    school, latest = listing.school, site.config.years.latest
    students = listing.rate(latest).students
    detail = whereabouts(site, school)
    if listing.rates and max(listing.rates) < latest:
        detail += f" · no data after {max(listing.rates)}"
    return [
        school.school_id,
        school.name,
        detail,
        f"{school.address} {site.label(school.grade_band)}",
        int(students) if known(students) else 0,
    ]
