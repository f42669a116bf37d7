"""Student groups over the years."""

from collections.abc import Mapping
from typing import NamedTuple

from analysis.groups.over_time import GroupSeries, widest_pair
from analysis.rate_series import Level
from schoolpeers.figures.lines import Series
from schoolpeers.formats import listed, upper_first
from schoolpeers.pages.city import student_groups as groups
from schoolpeers.pages.city import words
from schoolpeers.pages.city.areas import Subject
from schoolpeers.pages.city.trend import drawn, line_chart, line_notes, series_of
from schoolpeers.pages.tables import Columns, percents, table
from schoolpeers.views.figure import Figure
from schoolpeers.views.table import Cell


class _Against(NamedTuple):
    """The gray line."""

    name: str
    levels: Mapping[str, Level]


def own_trend(subject: Subject, series: GroupSeries) -> Figure | None:
    """One group, against the other students."""
    if len(drawn(subject, series.rates.levels)) < 2:
        return None
    site, is_rest = subject.site, bool(series.other(is_rest=True))
    headline = f"In {series.rates.year}, {groups.stated(site, series, subject.outcome.phrase)}"
    against = _Against(groups.others(is_rest), series.rest if is_rest else series.everyone)
    about = f"of-{groups.group_slugs(site)[series.group]}-over-time"
    return _figure(subject, about, headline, "", [series], against)


def widest_trend(subject: Subject, every: list[GroupSeries]) -> Figure | None:
    """An area's highest group and its lowest."""
    if not (pair := widest_pair(every)):
        return None
    low, high = pair
    rates = (
        f"{words.rate_text(each.rates.now)} among {subject.site.label.group(each.group)}"
        for each in (high, low)
    )
    headline = f"{subject.noun} in {high.rates.year} was {listed(rates)}"
    note = "Of the groups with several years, these were furthest apart."
    against = _Against(groups.others(is_rest=False), high.everyone)
    return _figure(subject, "groups-over-time", headline, note, [high, low], against)


def _figure(
    subject: Subject,
    about: str,
    headline: str,
    note: str,
    every: list[GroupSeries],
    against: _Against,
) -> Figure:
    first = every[0].rates
    names = [subject.site.label.group(each.group) for each in every]
    lines = series_of(subject, names, [each.rates for each in every])
    levels = [each.rates.levels for each in every]
    if context := drawn(subject, against.levels):
        lines.append(Series(upper_first(against.name), context, "muted", breaks=first.parted))
        levels = [*levels, dict(against.levels)]
    years = sorted({year for line in lines for year in line.rates})
    digits, summed = int(first.is_official), [] if first.is_official else every

    def row(year: str) -> list[Cell]:
        sums = (each.rates.levels.get(year) for each in summed)
        rates = (words.rate_cell(own.get(year), digits) for own in levels)
        return [year, *rates, *(level.coverage if level else None for level in sums)]

    columns: Columns = [
        "Year",
        *percents(*(line.name for line in lines), digits=digits),
        *percents(*(f"Covers, of {name}" for name in names if summed)),
    ]
    notes = [
        words.what_is_drawn(subject.outcome),
        note,
        words.basis_note(first.is_official, subject.area.summed),
        groups.covers(zip(every, names, strict=True), f"in {first.year}"),
        *line_notes(subject, lines, years),
        *subject.doubts(years, [each.group for each in every]),
    ]
    return subject.figure(
        about,
        headline + words.if_summed(first.is_official),
        notes,
        subject.credit(level for own in levels for level in own.values()),
        line_chart(subject, lines, years, first),
        table(f"{upper_first(listed(names))}, by year", columns, map(row, years)),
    )
