"""One breakdown's rates and changes: its figures, their sentences and its table."""

from collections.abc import Iterable

from analysis.breakdowns import FEWEST_SCHOOLS, Breakdown, By
from analysis.rate_series import Change, RateSeries
from schoolpeers.figures.bars import Bar, Bars
from schoolpeers.formats import count, number
from schoolpeers.pages.city import parts, words
from schoolpeers.pages.city.areas import Subject
from schoolpeers.pages.city.parts import dimension, heading, part_name
from schoolpeers.pages.tables import Columns, table
from schoolpeers.pages.words import sentences, share_of
from schoolpeers.views.city import Finding, Sentence
from schoolpeers.views.table import Cell, Column, Link, Table

LIKE_FOR_LIKE = "* Of the schools with a comparable rate in both years."


def rate_finding(subject: Subject, breakdown: Breakdown) -> Finding | None:
    if not (ends := breakdown.rate_ends()):
        return None
    by, year, outcome = breakdown.by, breakdown.year, subject.outcome
    low, high = (
        f"{words.rate_text(part.level)} {part_name(subject, by, part.name).where}" for part in ends
    )
    ran = f"ran from {low} to {high}{among(subject, breakdown, len(breakdown.drawn))}"
    basis = words.counted(breakdown.is_official, subject.area.summed)
    stated = f"In {subject.area.place} in {year}, {words.share_who(outcome)} {ran}, {basis}."
    if breakdown.starts and (change := _range(subject, breakdown, breakdown.starts[-1])):
        stated += f" The {change}."
    shown = {part.name: part for part in breakdown.drawn}
    names = parts.ranked(by, {name: -part.level.rate for name, part in shown.items()})
    bars = [
        Bar(
            part_name(subject, by, name).label,
            shown[name].level.rate,
            words.rate_text(shown[name].level),
            cells=[words.change_text(shown[name].change(start)) for start in breakdown.starts],
        )
        for name in names
    ]
    notes = [
        words.what_is_drawn(outcome),
        words.basis_note(breakdown.is_official, subject.area.summed),
        "Changes are in percentage points." if breakdown.starts else "",
        *_change_notes(breakdown, breakdown.starts),
    ]
    doubts, source = _doubts(subject, breakdown), source_of(subject, breakdown)
    columns = [f"vs. ’{start[2:]}" for start in breakdown.starts]
    drawn = subject.figure(
        f"by-{by}",
        f"{subject.noun} in {year} {ran}",
        [*notes, *doubts],
        source,
        Bars(bars, heading(subject.site, by), cell_headings=columns),
        _table(
            subject, breakdown, names, f"{subject.noun} by {dimension(subject.site, by)}, {year}"
        ),
    )
    return Finding(Sentence(stated, sentences(*doubts), source), drawn)


def change_finding(subject: Subject, breakdown: Breakdown, since: str) -> Finding | None:
    if not (text := _range(subject, breakdown, since)):
        return None
    by, year, area = breakdown.by, breakdown.year, subject.area
    changed = {part.name: change for part in breakdown.drawn if (change := part.change(since))}
    names = sorted(changed, key=lambda name: changed[name].points)
    bars = [
        Bar(
            part_name(subject, by, name).label,
            changed[name].points,
            words.change_text(changed[name]),
            colour="second" if changed[name].points > 0 else "accent",
        )
        for name in names
    ]
    text += among(subject, breakdown, len(names))
    headline = f"In {year} the {text}"
    if side := breakdown.common_side(since):
        everywhere = f"in every {dimension(subject.site, by)}"
        headline = f"{subject.noun} was {side} in {year} than in {since} {everywhere}"
    basis = words.counted(breakdown.is_official, area.summed)
    doubts, source = _doubts(subject, breakdown), source_of(subject, breakdown)
    notes = [
        f"The change in the {share_of(subject.outcome)}.",
        words.basis_note(breakdown.is_official, area.summed),
        *_change_notes(breakdown, [since]),
    ]
    caption = f"The change from {since}, by {dimension(subject.site, by)}"
    drawn = subject.figure(
        f"change-by-{by}",
        headline,
        [*notes, *doubts],
        source,
        Bars(bars, f"Percentage points from {since}"),
        _table(subject, breakdown, names, caption),
    )
    stated = f"In {area.place} in {year}, for the {share_of(subject.outcome)}, the {text}, {basis}."
    return Finding(Sentence(stated, sentences(*doubts), source), drawn)


def whole_table(subject: Subject, breakdown: Breakdown) -> Table:
    """Every part, drawn or not, with its schools that are back."""
    by, site = breakdown.by, subject.site
    names = parts.parts_in_order(by, breakdown.every)
    caption = f"Every {dimension(site, by)}: {subject.outcome.noun} at {subject.area.summed}s"
    rates = _table(subject, breakdown, names, caption)
    if not any(each.recovery for each in breakdown.every.values()):
        return rates

    def back(name: str) -> Cell:
        if not (own := breakdown.every[name].recovery):
            return None
        path = subject.area.schools_path(**part_name(subject, by, name).filters, recovery="back")
        return Link(f"{number(own.back)} of {number(own.schools)}", path)

    rows = ([*row, back(name)] for name, row in zip(names, rates.rows, strict=True))
    return table(caption, [*rates.columns, f"Back to {subject.years.baseline}"], rows)


def among(subject: Subject, breakdown: Breakdown, shown: int) -> str:
    """Follows a range, where that is not of every part."""
    if shown == len(breakdown.every):
        return ""
    some = count(shown, dimension(subject.site, breakdown.by))
    if breakdown.only_largest:
        return f", of the largest {some}"
    return f", of the {some} with a figure for {FEWEST_SCHOOLS} schools or more"


def source_of(subject: Subject, breakdown: Breakdown) -> str:
    levels = (
        part.series.levels[year]
        for part in breakdown.drawn
        for year in (breakdown.year, *part.series.changes)
    )
    return subject.credit(levels, *(["demographics"] if breakdown.by == By.DECILE else []))


def _range(subject: Subject, breakdown: Breakdown, since: str) -> str:
    """`change since 2018-19 ran from 0.7 points lower in Queens to 2.0 points higher in …`."""
    phrases = []
    for part in breakdown.change_ends(since) or ():
        change = part.series.changes[since]
        moved = words.against(change).removesuffix(" than").removesuffix(" as")
        matched = f" (at {words.same_schools(change)})" if change.same_schools else ""
        jumped = " (where poverty, enrollment or grades jumped)" if change.jumped else ""
        where = part_name(subject, breakdown.by, part.name).where
        phrases.append(f"{moved} {where}{matched}{jumped}")
    return f"change since {since} ran from {phrases[0]} to {phrases[1]}" if phrases else ""


def _change_notes(breakdown: Breakdown, starts: list[str]) -> Iterable[str]:
    changes = [part.series.changes.get(start) for part in breakdown.drawn for start in starts]
    if any(change and change.same_schools for change in changes):
        yield LIKE_FOR_LIKE
    if any(words.change_cell(change) == words.ROUNDING for change in changes):
        yield f"{words.ROUNDING} is a change within rounding."
    if not all(change and not change.why_not for change in changes):
        yield "No change is given where two years cannot be compared."


def _doubts(subject: Subject, breakdown: Breakdown) -> list[str]:
    every = [part.series for part in breakdown.drawn]
    years = {breakdown.year, *(since for series in every for since in series.changes)}
    whole = None if breakdown.is_official else subject.rates.summed
    return [*words.doubts_of(whole), *subject.doubts(years)]


def _table(subject: Subject, breakdown: Breakdown, names: list[str], caption: str) -> Table:
    """The changes are those of its first column of rates."""
    year, starts, every = breakdown.year, breakdown.starts, breakdown.every
    bases = [
        basis
        for basis in (breakdown.is_official, not breakdown.is_official)
        if any(every[name].level(basis, year) for name in names)
    ]

    def changes(name: str) -> list[Change | None]:
        series: RateSeries | None = every[name].series(breakdown.is_official)
        own = series.changes if series and series.year == year else {}
        return [own.get(start) for start in starts]

    remarks = {name: sentences(*map(_remark, changes(name))) for name in names}
    has_remarks = any(remarks.values())

    def row(name: str) -> list[Cell]:
        rates = [words.rate_cell(every[name].level(basis, year)) for basis in bases]
        summed = every[name].level(False, year)
        return [
            parts.part_cell(subject, breakdown.by, name),
            *rates[:1],
            *map(words.change_cell, changes(name)),
            *rates[1:],
            summed.schools if summed else 0,
            *([remarks[name]] if has_remarks else []),
        ]

    rates = [Column(f"{words.basis_name(basis)}, {year}", "percent", 1) for basis in bases]
    columns: Columns = [
        heading(subject.site, breakdown.by),
        *rates[:1],
        *(Column(f"Points from {start}", "signed", 1) for start in starts),
        *rates[1:],
        "Schools in the sum",
        *([Column("About the change")] if has_remarks else []),
    ]
    return table(caption, columns, map(row, names))


def _remark(change: Change | None) -> str:
    if change and change.why_not:
        return f"None from {change.since}: {words.WHY_NOT[change.why_not]}."
    if change and change.same_schools:
        return f"From {change.since}: of the {number(change.same_schools)} in both years."
    return words.JUMPED.format(change.since) if change and change.jumped else ""
