"""All schools: a plain list, which assets/directory.js replaces with filters, a map and a CSV."""

from collections import defaultdict
from functools import partial
from typing import Any

from schoolpeers.formats import known, listed, rounded, upper_first
from schoolpeers.pages.listings import (
    Listing,
    Rate,
    caveats,
    listed_years,
    listings,
    natural,
    sectors_in_order,
    whereabouts,
)
from schoolpeers.pages.site import Pages, Site
from schoolpeers.render.script_data import script_data

PATH = "schools/index.html"


def pages(site: Site) -> Pages:
    return {PATH: partial(_page, site), "assets/directory-data.js": partial(_data, site)}


def _page(site: Site) -> str:
    schools = site.shown.facts.tables.schools
    by_place = defaultdict(list)
    for listing in listings(site):
        by_place[listing.school.region, listing.school.district].append(listing.school)
    choices = {
        kind: [(name, site.label.area(kind, name)) for name in sorted(paths, key=natural)]
        for kind, paths in site.areas.items()
    }
    if len(adjusted := site.config.method.adjusted_sectors) > 1:
        choices["sector"].append((",".join(adjusted), f"{listed(site.sector_names)} schools"))
    choices["band"] = [(band, site.label(band)) for band in sorted(set(schools["grade_band"]))]
    ends = {1: "1 (least need)", 10: "10 (most need)"}
    choices["decile"] = [(str(decile), ends.get(decile, str(decile))) for decile in range(1, 11)]
    return site.render(
        "directory.html",
        PATH,
        by_place=sorted(by_place.items(), key=lambda place: [*map(natural, place[0])]),
        choices=choices,
        total=len(schools),
        shown_years=listed_years(site.config.years),
        has_map=(schools["latitude"] + schools["longitude"]).notna().any(),
        has_recovery=len(site.shown.facts.recovery) > 0,
    )


def _data(site: Site) -> str:
    years = listed_years(site.config.years)
    notes: dict[str, int] = {}
    averages = site.shown.facts.recovery["endpoint"].to_dict()
    schools = [_school(site, listing, years, averages, notes) for listing in listings(site)]
    features = (site.shown.dataset.boundaries or {}).get("features", [])
    sectors = sectors_in_order(site)
    data = {
        "years": years,
        "sectors": [[name, upper_first(site.label.area("sector", name))] for name in sectors],
        "notes": list(notes),
        "warnings": site.warnings(),
        "columns": list(schools[0]),
        "rows": [list(school.values()) for school in schools],
        "rings": [ring for feature in features for ring in _rings(feature["geometry"])],
    }
    return script_data("directory", data)


def _school(
    site: Site,
    listing: Listing,
    years: list[str],
    averages: dict[Any, float],
    notes: dict[str, int],
) -> dict[str, object]:
    """Each note is stored once, in `notes`, and a school holds its number."""
    school = listing.school
    average = averages.get(school.school_id)
    texts = caveats(site.config.notes, school, years)
    return {
        "id": school.school_id,
        "name": school.name,
        "detail": whereabouts(site, school),
        "sector": school.sector,
        "band": school.grade_band,
        "district": school.district,
        "region": school.region,
        "rates": [_rate(listing.rate(year)) for year in years],
        "students": _number(listing.rate(years[0]).students),
        "decile": _number(listing.decile),
        "recovery": listing.recovery,
        "average": None if average is None else rounded(average, 1),
        "cautions": listing.cautions,
        "notes": [notes.setdefault(text, len(notes)) for text in texts],
        "latitude": _number(school.latitude, 5),
        "longitude": _number(school.longitude, 5),
    }


def _rate(rate: Rate) -> float | str:
    """The number as it is printed; or words, for a bound or for no rate."""
    return rate.text if rate.mark else rounded(rate.value, 1)


def _number(value: float, digits: int | None = None) -> float | None:
    return round(value, digits) if known(value) else None


def _rings(geometry: dict[str, Any]) -> list[list[list[float]]]:
    shapes = geometry["coordinates"]
    return [
        [[round(degrees, 5) for degrees in point] for point in ring]
        for polygon in ([shapes] if geometry["type"] == "Polygon" else shapes)
        for ring in polygon
    ]
