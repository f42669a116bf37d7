"""The page of one district, region or sector."""

from typing import Any

from schoolpeers.formats import listed
from schoolpeers.pages.city.groups import Group, groups, shared_notes, whole_city
from schoolpeers.pages.city.trend_chart import trend_chart
from schoolpeers.pages.listings import Listing, caveats, listed_years, sectors_in_order, whereabouts
from schoolpeers.pages.site import Site

# A longer table is slow on a phone, so such a page points to the list with its filters.
MOST_ROWS = 800


def area_page(site: Site, kind: str, name: str) -> str:
    group, years = groups(site)[kind][name], listed_years(site.config.years)
    by_sector: dict[str, list[Listing]] = {sector: [] for sector in sectors_in_order(site)}
    for listing in group.schools:
        by_sector[listing.school.sector].append(listing)
    within = {listing.school.district for listing in group.schools} if kind == "region" else set()
    by_name = [note for note in site.config.notes if note.school_ids]
    return site.render(
        "city/area.html",
        site.areas[kind][name],
        **summary(site, group),
        by_sector={sector: schools for sector, schools in by_sector.items() if schools},
        districts=[area for area in groups(site)["district"].values() if area.name in within],
        shown_years=years,
        most_rows=MOST_ROWS,
        shared_notes=lambda schools: shared_notes(site, schools, years),
        whereabouts=lambda school: whereabouts(site, school, besides=kind),
        school_notes=lambda school: caveats(by_name, school, years),
    )


def summary(site: Site, group: Group) -> dict[str, Any]:
    """What city/parts.html needs to tell of a group's trend and recovery."""
    # Another sector is counted differently, so it is never drawn beside the city's line.
    city = whole_city(site).rates if group.kind in ("district", "region") else {}
    return {
        "group": group,
        "summed": f"{listed(map(site.label.sector, group.summed_sectors(site)))} school",
        "city_rates": city,
        "trend": len(group.rates) > 1
        and trend_chart(
            group.rates, city, site.config.years.excluded, group.parted, whole_city(site).parted
        ),
        "notes": group.notes_on_sum(site, list(group.rates)),
    }
