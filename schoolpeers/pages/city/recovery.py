"""How many of an area's schools are back to their baseline: in all, and part by part."""

from itertools import pairwise

from analysis.area_rates import Recovered
from analysis.breakdowns import Breakdown, By, Part
from analysis.recovery import of_adjusted_sectors
from analysis.sums import gap_counts
from schoolpeers.figures.bars import Bar, Bars
from schoolpeers.figures.lines import Colour
from schoolpeers.formats import count, listed, number, percent
from schoolpeers.pages.city import words
from schoolpeers.pages.city.areas import Subject
from schoolpeers.pages.city.breakdown import among, source_of
from schoolpeers.pages.city.parts import dimension, heading, part_name, ranked
from schoolpeers.pages.tables import Columns, percents, school_counts, table
from schoolpeers.pages.words import sentences, share_of
from schoolpeers.views.city import Finding, Sentence
from schoolpeers.views.table import Cell, Column, Link

GAP_EDGES = (-10, -5, 0, 5, 10, 15, 20)


def recovery_finding(subject: Subject, breakdown: Breakdown) -> Finding | None:
    recovered = breakdown.recovered()
    if len(recovered) < 2:
        return None
    by, area, baseline = breakdown.by, subject.area, subject.years.baseline
    of_part = {part.name: own for part, own in recovered}
    names = ranked(by, {name: own.share for name, own in of_part.items()})
    rows = [(part_name(subject, by, name), of_part[name]) for name in names]

    def tally(part: Part, own: Recovered) -> str:
        schools = part_name(subject, by, part.name).schools
        return f"{number(own.back)} of {number(own.schools)} {schools}"

    fewest = f"{tally(*recovered[0])} {_are_back(subject, recovered[0][1])}"
    # Grade bands are few, and a story may be about any of them.
    named = recovered[1:] if by == By.BAND else recovered[-1:]
    stated = f"{fewest}, against {listed(tally(*each) for each in named)}"
    doubts, source = _doubts(subject), source_of(subject, breakdown)
    if scope := among(subject, breakdown, len(rows)):
        doubts = [f"These run from the least recovered to the most{scope}.", *doubts]
    bars = [
        Bar(
            name.label, own.share, percent(own.share), cells=[number(own.back), number(own.schools)]
        )
        for name, own in rows
    ]
    median = Column(f"Median school, points from {baseline}", "signed", 1)
    cells: list[list[Cell]] = [
        [
            Link(name.label, area.schools_path(**name.filters, sort="-since")),
            own.share,
            Link(number(own.back), area.schools_path(**name.filters, recovery="back")),
            own.schools,
            own.median_gap,
        ]
        for name, own in rows
    ]
    columns: Columns = [
        heading(subject.site, by),
        *percents("Share back"),
        "Back",
        "Schools",
        median,
    ]
    drawn = subject.figure(
        f"recovery-by-{by}",
        f"{fewest}, against {tally(*recovered[-1])}",
        [_meaning(subject), *doubts],
        source,
        Bars(bars, heading(subject.site, by), cell_headings=["Back", "Of"]),
        table(f"Schools back to {baseline}, by {dimension(subject.site, by)}", columns, cells),
    )
    return Finding(_sentence(subject, stated, doubts, source), drawn)


def spread_finding(subject: Subject) -> Finding | None:
    """For the city: its schools by how far they are from their baseline."""
    own, summed = subject.rates.recovery, subject.rates.summed
    if not (own and summed):
        return None
    years = subject.years
    counts = gap_counts(of_adjusted_sectors(subject.site.shown.facts.recovery), GAP_EDGES)
    names = [
        f"{-GAP_EDGES[0]} or more lower",
        *(f"{-b} to {-a} lower" if a < 0 else f"{a} to {b} higher" for a, b in pairwise(GAP_EDGES)),
        f"Over {GAP_EDGES[-1]} higher",
    ]
    colours: list[Colour] = ["accent" if edge <= 0 else "second" for edge in GAP_EDGES]
    bars, rows = school_counts(
        f"Schools by their gap from {years.baseline}",
        f"Points from {years.baseline}",
        dict(zip(names, counts, strict=True)),
        [*colours, "second"],
        f"Schools, by percentage points from their {years.baseline} rate",
    )
    tally = f"{number(own.back)} of {count(own.schools, subject.area.summed)}"
    finding = f"{tally} {_are_back(subject, own)}"
    doubts = _doubts(subject)
    source = subject.credit(summed.levels[y] for y in _years(subject) if y in summed.levels)
    drawn = subject.figure("recovery", finding, [_meaning(subject), *doubts], source, bars, rows)
    return Finding(_sentence(subject, finding, doubts, source), drawn)


def recovery_links(subject: Subject) -> list[Link]:
    own, area, baseline = subject.rates.recovery, subject.area, subject.years.baseline
    if own is None:
        return []
    furthest = Link(f"Schools furthest above {baseline}", area.schools_path(sort="-since"))
    back = Link("Schools that are back", area.schools_path(recovery="back"))
    return [furthest, back] if own.back else [furthest]


def _are_back(subject: Subject, own: Recovered) -> str:
    verb = "is back to its" if own.back == 1 else "are back to their"
    return f"{verb} {subject.years.baseline} rate"


def _meaning(subject: Subject) -> str:
    years = subject.years
    return (
        f"A {subject.area.summed} is back when its {subject.outcome.noun}, averaged over"
        f" {listed(years.endpoint)}, is at or under its own {years.baseline} rate."
    )


def _sentence(subject: Subject, finding: str, doubts: list[str], source: str) -> Sentence:
    text = (
        f"In {subject.area.place}, {finding}. That is by each {subject.area.summed}’s average, over"
        f" {listed(subject.years.endpoint)}, of the {share_of(subject.outcome)}."
    )
    return Sentence(text, sentences(*doubts), source)


def _years(subject: Subject) -> list[str]:
    return [year for year in (subject.years.baseline, *subject.years.endpoint) if year]


def _doubts(subject: Subject) -> list[str]:
    return [*words.doubts_of(subject.rates.summed), *subject.doubts(_years(subject))]
