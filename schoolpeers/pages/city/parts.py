"""What the parts of a breakdown are called, and where each leads."""

from collections.abc import Iterable
from typing import NamedTuple

from analysis.breakdowns import By, need_by_decile
from analysis.tables import GRADES
from schoolpeers.folder.layout import GRADE_BANDS
from schoolpeers.formats import published, upper_first
from schoolpeers.pages.city.areas import Subject, areas
from schoolpeers.pages.listings import in_order
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.views.table import Link

EARLY_GRADES = {"PK": "pre-K", "K": "kindergarten"}


class PartName(NamedTuple):
    label: str
    where: str
    """After a rate: `at high schools`, `in District 7`."""
    schools: str
    """After a count: `high schools`, `schools in District 7`."""
    path: str
    """Of an area's page."""
    filters: dict[str, str]
    """Of All schools, which has none for a grade."""


def part_cell(subject: Subject, by: By, name: str) -> Link | str:
    """Its label, as a link to its page or else to its schools."""
    part = part_name(subject, by, name)
    if not part.filters:
        return part.label
    listing = subject.area.schools_path(subject.outcome.key, **part.filters, sort="-rate")
    return Link(part.label, part.path or listing)


def dimension(site: Site, by: By) -> str:
    """After "by"."""
    names = {By.BAND: "grade band", By.GRADE: "grade", By.DECILE: "need decile"}
    return names.get(by) or site.label(by).lower()


def heading(site: Site, by: By) -> str:
    if by == By.DECILE:
        return f"Need decile (and its typical {site.label(_need(site)[0])} share)"
    return upper_first(dimension(site, by))


def part_name(subject: Subject, by: By, name: str) -> PartName:
    site, filters = subject.site, {by.value: name}
    match by:
        case By.BAND:
            # "6 elementary and middle schools" would read as some of each.
            band = site.label(name)
            schools = f"combined {band} schools" if " and " in band else f"{band} schools"
            return PartName(upper_first(band), f"at {schools}", schools, "", filters)
        case By.GRADE:
            grade = EARLY_GRADES.get(name, f"grade {name}")
            return PartName(upper_first(grade), f"in {grade}", "", "", {})
        case By.DECILE:
            share, typical = _need(site)
            level, label, schools = typical.get(name), name, f"schools in need decile {name}"
            if level:
                text = published(level.rate, level.mark)
                label += f" ({text})"
                schools += f" (typically {text} {site.label(share)})"
            return PartName(label, f"at {schools}", schools, "", filters)
    area, called = areas(site)[by, name], site.label.area_in_a_sentence(by, name)
    return PartName(area.title, f"in {called}", f"schools in {called}", area.path, filters)


def parts_in_order(by: By, names: Iterable[str]) -> list[str]:
    return in_order(names, {By.BAND: GRADE_BANDS, By.GRADE: GRADES}.get(by, ()))


def ranked(by: By, values: dict[str, float]) -> list[str]:
    """The parts, lowest value first. Grades and deciles keep their own order."""
    names = parts_in_order(by, values)
    return names if by in (By.GRADE, By.DECILE) else sorted(names, key=values.__getitem__)


_need = once_per_site(lambda site: need_by_decile(site.shown.facts))
