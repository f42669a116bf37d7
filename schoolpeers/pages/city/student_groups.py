"""The student groups of every area, and the phrases and columns that their figures share."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from analysis.area_rates import Key
from analysis.groups.over_time import GroupChart, GroupSeries, group_series
from analysis.outcome import ABSENCE
from analysis.rate_series import Level
from schoolpeers.formats import known, listed, number, upper_first
from schoolpeers.pages.city import words
from schoolpeers.pages.city.areas import Subject, rates_by_area
from schoolpeers.pages.listings import in_order
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.pages.tables import Columns, percents, table
from schoolpeers.pages.words import sentences
from schoolpeers.views.labels import GROUPS
from schoolpeers.views.links import slugs
from schoolpeers.views.table import Cell, Column, Link, Table

COVERS = "The sums omit schools where a group is too small to publish"


@once_per_site
def groups_by_area(site: Site) -> dict[Key, list[GroupSeries]]:
    """In the order that pages show them."""
    shown, config = site.shown, site.config
    every = group_series(
        shown.groups,
        rates_by_area(site)[ABSENCE],
        shown.facts,
        config.name,
        config.outcomes[ABSENCE],
    )
    found, order = defaultdict(list), in_order((series.group for series in every), GROUPS)
    for series in sorted(every, key=lambda series: order.index(series.group)):
        found[series.area].append(series)
    return dict(found)


@once_per_site
def group_slugs(site: Site) -> dict[str, str]:
    """Of the groups that have a page."""
    every = (series for own in groups_by_area(site).values() for series in own)
    found = slugs((series.group for series in every), "group")
    return {group: found[group] for group in in_order(found, GROUPS)}


def group_link(site: Site, group: str) -> Link:
    path = f"breakdowns/groups/{group_slugs(site)[group]}/index.html"
    return Link(upper_first(site.label.group(group)), path)


def by_basis(every: list[GroupSeries]) -> dict[bool, list[GroupSeries]]:
    """The publisher's, then the sums. A table holds one or the other."""
    found = {basis: [e for e in every if e.rates.is_official == basis] for basis in (True, False)}
    return {is_official: own for is_official, own in found.items() if own}


def years_table(
    caption: str, heading: str, rows: Mapping[Link, GroupSeries], with_rest: bool = False
) -> Table:
    """The rows are all official, or all sums."""
    years = sorted({year for each in rows.values() for year in each.rates.levels}, reverse=True)
    is_official = all(each.rates.is_official for each in rows.values())

    def cell(series: GroupSeries, year: str) -> Cell:
        if not (level := series.rates.levels.get(year)):
            return None
        rest = series.rest.get(year) if with_rest else None
        return sentences(
            words.rate_text(level),
            "" if is_official else f"({coverage(level, 'not known')})",
            f"against {words.rate_text(rest)}" if rest else "",
        )

    if not is_official:
        caption += " (in brackets, the share of the group that a sum covers)"
    cells = ([name, *(cell(series, year) for year in years)] for name, series in rows.items())
    return table(caption, [heading, *years], cells)


def chart_table(
    caption: str, heading: str, chart: GroupChart, rows: Mapping[Link, GroupSeries]
) -> Table:
    """The chart's year, with each row's changes and size."""
    digits, covered = int(chart.is_official), coverage_heading(chart)
    starts = sorted({since for each in rows.values() for since in each.rates.changes}, reverse=True)

    def row(name: Link, series: GroupSeries) -> list[Cell]:
        now, changes = series.rates.now, series.rates.changes
        levels = now, series.other(is_rest=True), series.other(is_rest=False)
        return [
            name,
            *(words.rate_cell(level, digits) for level in levels),
            *(words.change_cell(changes.get(start), digits) for start in starts),
            now.students,
            *(now.coverage for _ in covered),
        ]

    columns: Columns = [
        heading,
        *percents(chart.year, "Other students", "All students", digits=digits),
        *(Column(f"Points from {start}", "signed", digits) for start in starts),
        "Students, to the nearest ten",
        *percents(*covered),
    ]
    return table(caption, columns, (row(*each) for each in rows.items()))


def coverage(level: Level, unknown: str) -> str:
    return f"{number(level.coverage)}%" if known(level.coverage) else unknown


def covers(named: Iterable[tuple[GroupSeries, str]], when: str = "") -> str:
    """The share of its group that each sum holds, for a sentence that gives their rates."""
    shares = [
        f"{coverage(series.rates.now, 'an unknown share')} of {name}"
        for series, name in named
        if not series.rates.is_official
    ]
    return f"{COVERS}, and {when or 'here'} cover {listed(shares)}." if shares else ""


def stated(site: Site, series: GroupSeries, predicate: str) -> str:
    """`48% of homeless students were chronically absent, against 30% of other students`."""
    rate = f"{words.rate_text(series.rates.now)} of {site.label.group(series.group)}"
    rest = series.other(is_rest=True)
    other = rest or series.other(is_rest=False)
    against = f", against {words.rate_text(other)} of {others(bool(rest))}" if other else ""
    return f"{rate} {predicate}{against}"


def others(is_rest: bool) -> str:
    return "other students" if is_rest else "all students"


def chart_notes(subject: Subject, chart: GroupChart) -> list[str]:
    return [
        words.what_is_drawn(subject.outcome),
        words.basis_note(chart.is_official, subject.area.summed),
        "" if chart.is_official else f"{COVERS}: “covers” is the share that is left.",
    ]


def coverage_cells(chart: GroupChart, level: Level) -> list[str]:
    return [] if chart.is_official else [coverage(level, "?")]


def coverage_heading(chart: GroupChart) -> list[str]:
    return [] if chart.is_official else ["Covers"]
