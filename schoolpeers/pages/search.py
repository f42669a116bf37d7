"""What the search box looks through. assets/match.js reads it."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from schoolpeers.formats import count, upper_first
from schoolpeers.pages.listings import About, schools_by_name, whereabouts
from schoolpeers.pages.names import printed_names
from schoolpeers.pages.site import Pages, Site
from schoolpeers.pages.words import place_names
from schoolpeers.render.script_data import script_data


class Row(NamedTuple):
    """A school, or else a place."""

    school_id: str
    name: str
    detail: str
    other_words: str = ""
    students: int = 0
    path: str = ""
    """A place's page."""
    places: tuple[str, ...] = ()
    """Where a school is."""


def pages(site: Site) -> Pages:
    return {"assets/search-data.js": partial(_data, site)}


def _data(site: Site) -> str:
    schools, panel = site.shown.facts.tables.schools, site.shown.facts.panel
    latest = panel[panel["year"] == site.config.years.latest]
    students = latest.set_index("school_id")["students"].fillna(0).to_dict()
    last_years = (
        panel.drop_duplicates("school_id", keep="last").set_index("school_id")["year"].to_dict()
    )
    rows = [
        _row(site, school, students.get(school.school_id, 0), last_years.get(school.school_id))
        for school in schools_by_name(site)
    ]
    rows += [
        Row("", upper_first(site.label.area(kind, name)), count(size, "school"), path=paths[name])
        for kind, paths in site.areas.items()
        for name, size in sorted(Counter(schools[kind].tolist()).items())
        if name
    ]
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


def _row(site: Site, school: About, students: float, last_year: str | None) -> Row:
    detail = whereabouts(site, school)
    if last_year and last_year < site.config.years.latest:
        detail += f" · no data after {last_year}"
    places = place_names(site, school.region, school.district)
    if school.sector != "district":
        places.append(site.label.sector(school.sector))
    other_words = f"{school.address} {site.label(school.grade_band)} {school.grades}"
    name = printed_names(site)[school.school_id]
    return Row(school.school_id, name, detail, other_words, int(students), "", tuple(places))
