"""The page of one district, region or sector."""

from typing import Any

from schoolpeers.folder.config import Note
from schoolpeers.pages.city.groups import Group, groups, whole_city
from schoolpeers.pages.city.trend_chart import trend_chart
from schoolpeers.publish.formats import listed
from schoolpeers.publish.notes import notes_for
from schoolpeers.publish.roster import Listing, listed_years, sectors_in_order, whereabouts
from schoolpeers.publish.site import Site

# A longer table is slow on a phone, so such a page points to the list with its filters.
MOST_ROWS = 800


def area_page(site: Site, kind: str, name: str) -> str:
    group, years = groups(site)[kind][name], listed_years(site.config.years)
    by_sector: dict[str, list[Listing]] = {sector: [] for sector in sectors_in_order(site)}
    for listing in group.schools:
        by_sector[listing.school.sector].append(listing)
    within = {listing.school.district for listing in group.schools} if kind == "region" else set()
    return site.render(
        "city/area.html",
        site.areas[kind][name],
        **summary(site, group),
        by_sector={sector: schools for sector, schools in by_sector.items() if schools},
        districts=[area for area in groups(site)["district"].values() if area.name in within],
        shown_years=years,
        most_rows=MOST_ROWS,
        shared_notes=lambda schools: _shared_notes(site, schools, years),
        whereabouts=lambda school: " · ".join(whereabouts(site, school)),
        school_notes=lambda school: [
            note for note in _notes(site, school, years) if note.school_ids
        ],
    )


def summary(site: Site, group: Group) -> dict[str, Any]:
    """What city/parts.html needs to tell of a group's trend and recovery."""
    sectors = [group.name] if group.kind == "sector" else site.config.method.adjusted_sectors
    # Another sector is counted differently, so it is never drawn beside the city's line.
    city = whole_city(site).rates if group.kind in ("district", "region") else {}
    in_sum = [listing for listing in group.schools if listing.school.sector in sectors]
    return {
        "group": group,
        "summed": f"{listed(map(site.label.sector, sectors))} school",
        "city_rates": city,
        "trend": group.rates and trend_chart(group.rates, city, site.config.years.excluded),
        "notes": _shared_notes(site, in_sum, list(group.rates)),
    }


def _shared_notes(site: Site, schools: list[Listing], years: list[str]) -> list[Note]:
    """The notes that match any of these schools, and are not about one by name."""
    kinds = {(each.school.sector, each.school.grade_band): each.school for each in schools}
    matched = {note for school in kinds.values() for note in _notes(site, school, years)}
    return [note for note in site.config.notes if note in matched and not note.school_ids]


def _notes(site: Site, school: Any, years: list[str]) -> list[Note]:
    return notes_for(site.config.notes, school.school_id, school.sector, school.grade_band, years)
