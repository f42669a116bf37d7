"""A school's student groups, beside the same groups at its peers."""

from typing import NamedTuple

from analysis.arithmetic import common_side
from analysis.outcome import Measure
from analysis.tables import EVERYONE, REST
from schoolpeers.figures.pairs import Pair, Pairs, Point
from schoolpeers.formats import known, percent, published, upper_first
from schoolpeers.pages.notes import notes_for
from schoolpeers.pages.school.records import School
from schoolpeers.pages.school.rows import SchoolRows
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.pages.warnings import loose_sentence, provisional_sentence
from schoolpeers.views.answer import Answer, Mark
from schoolpeers.views.figure import Figure
from schoolpeers.views.labels import GROUPS
from schoolpeers.views.links import lookup_path
from schoolpeers.views.table import Column, Table

ORDER = {group: place for place, group in enumerate(GROUPS)}
COLUMNS = [
    Column("Group"),
    Column("This school", "percent"),
    Column("Similar schools", "percent"),
    Column("Students, to the nearest 10", "number"),
]


class Group(NamedTuple):
    year: str
    group: str
    source: str
    students: float
    rate: float
    mark: Mark
    peer_rate: float


_groups = once_per_site(lambda site: SchoolRows(site.shown.groups.schools, Group))


def groups_figure(site: Site, school: School, found: Answer) -> Figure | None:
    """Of the page's year, or else of the last year before it that has any."""
    if Measure.GROUPS not in school.outcome.measures:
        return None
    rows = _groups(site).all(found.school_id)
    with_rates = {row.year for row in rows if row.group != EVERYONE and known(row.rate)}
    year = max((year for year in with_rates if year <= school.year), default="")
    if not year:
        return None
    rows = [row for row in rows if row.year == year]
    sources = list(dict.fromkeys(row.source for row in rows if row.group != EVERYONE))
    rows = [row for row in rows if row.source in sources]
    rows.sort(key=lambda row: (sources.index(row.source), ORDER.get(row.group, len(ORDER))))
    drawn = [row for row in rows if known(row.rate) and not row.group.startswith(REST)]
    is_compared = any(known(row.peer_rate) for row in drawn)

    def name(row: Group) -> str:
        source = site.config.sources.get(row.source)
        whose = f" ({source.title})" if source and sources[1:] and row.group == EVERYONE else ""
        return upper_first(site.label.group(row.group)) + whose

    cells = [(name(r), published(r.rate, r.mark), r.peer_rate, r.students) for r in rows]
    return Figure(
        name=f"{found.school_id}-student-groups",
        headline=_finding(found, year, [row for row in drawn if row.group != EVERYONE]),
        note=" ".join(_notes(site, school, found, drawn, is_compared)),
        source=site.credit(*sources),
        drawing=Pairs(
            [_pair(site, row) for row in drawn],
            "This school",
            "Similar schools" if is_compared else "",
        ),
        table=Table(f"{school.outcome.name} by student group, {year}", COLUMNS, cells),
        place=found.name,
        embed=lookup_path(found.school_id, found.outcome.key),
    )


def _pair(site: Site, row: Group) -> Pair:
    name = site.label.group(row.group)
    short = name if row.group == EVERYONE else name.removesuffix(" students")
    label = published(row.rate, row.mark).replace("under ", "<").replace("over ", ">")
    theirs = Point(row.peer_rate, percent(row.peer_rate)) if known(row.peer_rate) else None
    return Pair(upper_first(short), Point(row.rate, label, bool(row.mark)), theirs)


def _finding(found: Answer, year: str, groups: list[Group]) -> str:
    """Groups get no reading, so a side is named only where it is the school's own."""
    noun, reading = upper_first(found.outcome.noun), found.reading
    exact = [row.rate for row in groups if not row.mark]
    compared = [row for row in groups if known(row.peer_rate)]
    side = common_side([0 if row.mark else row.rate - row.peer_rate for row in compared])
    if reading and reading.peers_usable and reading.kind == side and year == found.rate.year:
        return f"{noun} was {side} than at similar schools in every group compared, {year}"
    if len(set(exact)) < 2:
        return f"{noun} by student group in {year}"
    which = "by group" if len(exact) == len(groups) else "in groups with an exact rate"
    return f"{noun} ran from {percent(min(exact))} to {percent(max(exact))} {which} in {year}"


def _notes(
    site: Site, school: School, found: Answer, drawn: list[Group], is_compared: bool
) -> list[str]:
    about, year = school.about, drawn[0].year
    shown = [row.group for row in drawn]
    caveats = notes_for(
        site.config.notes, about.school_id, about.sector, about.grade_band, [year], groups=shown
    )
    standing, row = school.standing.get(year), school.history.get(year)
    widest = found.peers.widest if found.peers and year == school.year else None
    is_other_source = row and any(group.source != row.source for group in drawn)
    notes = {
        "Small groups are hidden.": True,
        "Counted differently from the main rate.": is_other_source,
        "Here the similar schools’ students are added together.": is_compared
        and not is_other_source,
        f"{year} is not comparable with other years.": year in site.config.years.excluded,
        loose_sentence(site, widest): is_compared and standing and standing.loose,
        provisional_sentence(year): is_compared and row and row.borrowed,
    }
    own = [note.text for note in caveats if note.groups and note.kind == "caveat"]
    return [*filter(notes.get, notes), *own]
