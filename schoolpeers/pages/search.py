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
    """Rows of id, name, detail, other words, students, a place's path, and a school's places."""
    schools = site.shown.facts.tables.schools
    places = [
        ["", upper_first(site.label.area(kind, name)), count(size, "school"), "", 0, paths[name]]
        for kind, paths in site.areas.items()
        for name, size in sorted(Counter(schools[kind].tolist()).items())
        if name
    ]
    rows = [*(_row(site, listing) for listing in listings(site)), *places]
    return script_data("searchRows", rows) + script_data("searchFolder", _folder(site))


def _folder(site: Site) -> dict[str, object]:
    """The folder's own words that people type beside a school: "Chicago", "DBN", "Ward 9"."""
    return {
        "name": site.config.name,
        "idLabel": site.label("school_id"),
        "areaLabels": [site.label("district"), site.label("region")],
        "numberedAreas": [
            site.label(kind) for kind, names in site.areas.items() if any(map(str.isdigit, names))
        ],
    }


def _row(site: Site, listing: Listing) -> list[object]:
    school, latest = listing.school, site.config.years.latest
    students = listing.rate(latest).students
    detail = whereabouts(site, school)
    if listing.rates and max(listing.rates) < latest:
        detail += f" · no data after {max(listing.rates)}"
    places = [site.label.area(kind, getattr(school, kind)) for kind in ("region", "district")]
    if school.sector != "district":
        places.append(site.label.sector(school.sector))
    return [
        school.school_id,
        school.name,
        detail,
        f"{school.address} {site.label(school.grade_band)} {school.grades}",
        int(students) if known(students) else 0,
        "",
        places,
    ]
