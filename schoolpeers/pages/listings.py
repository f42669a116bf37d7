"""Every school with its raw rates and need decile: all that a page of many schools may hold."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from analysis.alerts import Alert
from analysis.settings import Years
from schoolpeers import formats
from schoolpeers.folder.config import Note
from schoolpeers.pages.notes import notes_for
from schoolpeers.pages.site import Site, once_per_site

NAN = float("nan")
# Only the alerts that raw rates raise: the rest would tell which schools are far from expected.
CAUTIONS = {Alert.EXTREME: "extreme rate", Alert.SWING: "large swing", Alert.SMALL: "few students"}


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


class Rate(NamedTuple):
    value: float = NAN
    """The rate, or its bound."""
    mark: str = "missing"
    students: float = NAN

    @property
    def text(self) -> str:
        return formats.published(self.value, self.mark, 1)


@dataclass(frozen=True)
class Listing:
    school: About
    rates: dict[str, Rate]
    decile: float
    recovery: str
    """A `recovery.State`, or "" where that cannot be told."""
    cautions: list[str]

    def rate(self, year: str) -> Rate:
        return self.rates.get(year, Rate())


@once_per_site
def schools_by_name(site: Site) -> list[About]:
    rows = site.shown.facts.tables.schools[list(About._fields)].to_numpy().tolist()
    return sorted(map(About._make, rows), key=lambda school: natural(school.name))


@once_per_site
def listings(site: Site) -> list[Listing]:
    """In order of name. The decile and the cautions are the latest scored year's."""
    facts, latest = site.shown.facts, site.config.years.latest
    rate = "pct_chronically_absent"
    rates: dict[str, dict[str, Rate]] = defaultdict(dict)
    columns = ["school_id", "year", rate, f"{rate}_mark", "students"]
    for school_id, year, *published in facts.panel[columns].to_numpy().tolist():
        rates[school_id][year] = Rate(*published)
    standing = facts.standing[facts.standing["year"] == latest]
    deciles = dict(zip(standing["school_id"], standing["decile"], strict=True))
    states = facts.recovery["state"].to_dict()
    alerts = site.shown.model.alerts
    cautions = defaultdict(list)
    for school_id, kind in alerts.loc[alerts["year"] == latest, ["school_id", "kind"]].to_numpy():
        if kind in CAUTIONS:
            cautions[school_id].append(CAUTIONS[kind])
    return [
        Listing(
            school,
            rates[school.school_id],
            deciles.get(school.school_id, NAN),
            states.get(school.school_id, ""),
            cautions[school.school_id],
        )
        for school in schools_by_name(site)
    ]


def natural(text: str) -> list[str]:
    """A sort key that puts P.S. 9 before P.S. 10."""
    return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", text.lower())]


def listed_years(years: Years) -> list[str]:
    """The years that a table of schools shows, latest first."""
    baseline = [years.baseline] if years.baseline else []
    return sorted({years.latest, *years.endpoint, *baseline}, reverse=True)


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


def caveats(notes: Iterable[Note], school: About, years: list[str]) -> list[str]:
    """The folder's notes on a school's figures for these years, its own response included."""
    matched = notes_for(notes, school.school_id, school.sector, school.grade_band, years)
    return list(map(note_text, matched))


def note_text(note: Note) -> str:
    return f"The school responds: {note.text}" if note.kind == "response" else note.text
