"""The schools as any list of them has them: their order, and what tells one from another."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from analysis.outcome import ABSENCE
from schoolpeers.pages.names import printed_names
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.views.links import outcome_path
from schoolpeers.views.table import Link


class About(NamedTuple):
    """A school's row of the schools table."""

    school_id: str
    name: str
    grade_band: str
    sector: str
    grades: str
    admission: str
    district: str
    region: str
    address: str
    building: str
    phone: str
    latitude: float
    longitude: float


@once_per_site
def schools_by_name(site: Site) -> list[About]:
    rows = site.shown.facts.tables.schools[list(About._fields)].to_numpy().tolist()
    return sorted(map(About._make, rows), key=lambda school: natural(school.name))


@once_per_site
def schools_by_id(site: Site) -> dict[str, About]:
    return {school.school_id: school for school in schools_by_name(site)}


def school_link(site: Site, school_id: str, outcome: str = ABSENCE) -> Link:
    return Link(printed_names(site)[school_id], outcome_path(school_id, outcome))


def natural(text: str) -> list[str]:
    """A sort key that puts P.S. 9 before P.S. 10."""
    return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", text.lower())]


def in_order(names: Iterable[str], known: Collection[str] = ()) -> list[str]:
    """Each once: those that are `known`, in that order, and then the rest."""
    given = set(names)
    rest = sorted(sorted(given.difference(known)), key=natural)
    return [name for name in known if name in given] + rest


def sectors_in_order(site: Site) -> list[str]:
    adjusted = site.config.method.adjusted_sectors
    return sorted(site.areas["sector"], key=lambda sector: sector not in adjusted)


def whereabouts(site: Site, school: About, besides: str = "") -> str:
    """What tells a school from another of the same name, `besides` the page's own kind of area."""
    parts = {
        "region": site.label.area("region", school.region),
        "district": site.label.area("district", school.district),
        "sector": "" if school.sector == "district" else site.label.sector(school.sector),
        "grades": f"grades {school.grades}" if school.grades else site.label(school.grade_band),
        "id": school.school_id,
    }
    return " · ".join(text for kind, text in parts.items() if text and kind != besides)
