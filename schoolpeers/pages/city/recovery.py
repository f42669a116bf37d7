"""How many of an area's schools are back to their baseline: in all, and part by part."""

from itertools import pairwise

from analysis.area_rates import Recovered
from analysis.breakdowns import Breakdown, By, Part
from analysis.recovery import of_adjusted_sectors
from analysis.sums import gap_counts
from schoolpeers.figures.bars import Bar, Bars
from schoolpeers.formats import count, listed, number, percent
from schoolpeers.pages.city import words
from schoolpeers.pages.city.areas import Subject
from schoolpeers.pages.city.breakdown import among, ordered, source_of
from schoolpeers.pages.city.figures import figure
from schoolpeers.pages.city.parts import dimension, heading, part_name
from schoolpeers.views.city import Finding, Sentence
from schoolpeers.views.table import Column, Link, Table

GAP_EDGES = (-10, -5, 0, 5, 10, 15, 20)


def recovery_finding(subject: Subject, breakdown: Breakdown) -> Finding | None:
    recovered = breakdown.recovered()
    if len(recovered) < 2:
        return None
    by, area, baseline = breakdown.by, subject.area, subject.site.config.years.baseline
    of_part = {part.name: own for part, own in recovered}
    parts = ordered(by, [part for part, _ in recovered], [own.share for _, own in recovered])
    rows = [(part_name(subject, by, part.name), of_part[part.name]) for part in parts]

    def tally(part: Part, own: Recovered) -> str:
        schools = part_name(subject, by, part.name).schools
        return f"{number(own.back)} of {number(own.schools)} {schools}"

    fewest = f"{tally(*recovered[0])} {_are_back(recovered[0][1], f'{baseline} rate')}"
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
    table = Table(
        f"Schools back to {baseline}, by {dimension(subject.site, by)}",
        [
            Column(heading(subject.site, by)),
            Column("Share back", "percent"),
            *(Column(name, "number") for name in ("Back", "Schools")),
            Column(f"Median school, points from {baseline}", "signed", 1),
        ],
        [
            [
                Link(name.label, area.schools_path(**name.filters, sort="-since")),
                own.share,
                Link(number(own.back), area.schools_path(**name.filters, recovery="back")),
                own.schools,
                own.median_gap,
            ]
            for name, own in rows
        ],
    )
    drawn = figure(
        subject,
        f"recovery-by-{by}",
        f"{fewest}, against {tally(*recovered[-1])}",
        [_meaning(subject), *doubts],
        source,
        Bars(bars, heading(subject.site, by), cell_headings=["Back", "Of"]),
        table,
    )
    return Finding(_sentence(subject, stated, doubts, source), drawn)


def spread_finding(subject: Subject) -> Finding | None:
    """For the city: its schools by how far they are from their baseline."""
    own, summed = subject.rates.recovery, subject.rates.summed
    if not (own and summed):
        return None
    years = subject.site.config.years
    counts = gap_counts(of_adjusted_sectors(subject.site.shown.facts.recovery), GAP_EDGES)
    names = [
        f"{-GAP_EDGES[0]} or more lower",
        *(f"{-b} to {-a} lower" if a < 0 else f"{a} to {b} higher" for a, b in pairwise(GAP_EDGES)),
        f"Over {GAP_EDGES[-1]} higher",
    ]
    back = GAP_EDGES.index(0)
    bars = [
        Bar(name, schools, number(schools), colour="accent" if place <= back else "second")
        for place, (name, schools) in enumerate(zip(names, counts, strict=True))
    ]
    tally = f"{number(own.back)} of {count(own.schools, subject.area.summed)}"
    finding = f"{tally} {_are_back(own, f'{years.baseline} rate')}"
    doubts = _doubts(subject)
    source = subject.credit(summed.levels[y] for y in _years(subject) if y in summed.levels)
    columns = [Column(f"Points from {years.baseline}"), Column("Schools", "number")]
    drawn = figure(
        subject,
        "recovery",
        finding,
        [_meaning(subject), *doubts],
        source,
        Bars(bars, f"Schools, by percentage points from their {years.baseline} rate"),
        Table(
            f"Schools by their gap from {years.baseline}",
            columns,
            [*zip(names, counts, strict=True)],
        ),
    )
    return Finding(_sentence(subject, finding, doubts, source), drawn)


def recovery_links(subject: Subject) -> list[Link]:
    own, area, baseline = subject.rates.recovery, subject.area, subject.site.config.years.baseline
    if own is None:
        return []
    links = [Link(f"Schools furthest above {baseline}", area.schools_path(sort="-since"))]
    return links + [Link("Schools that are back", area.schools_path(recovery="back"))] * bool(
        own.back
    )


def _are_back(own: Recovered, rate: str) -> str:
    return f"is back to its {rate}" if own.back == 1 else f"are back to their {rate}"


def _meaning(subject: Subject) -> str:
    years = subject.site.config.years
    return (
        f"A {subject.area.summed} is back when its {subject.outcome.noun}, averaged over"
        f" {listed(years.endpoint)}, is at or under its own {years.baseline} rate."
    )


def _sentence(subject: Subject, finding: str, doubts: list[str], source: str) -> Sentence:
    outcome, years = subject.outcome, subject.site.config.years
    text = (
        f"In {subject.area.place}, {finding}. That is by each {subject.area.summed}’s average, over"
        f" {listed(years.endpoint)}, of the share of {outcome.who} who {outcome.predicate()}."
    )
    return Sentence(text, words.sentences(*doubts), source)


def _years(subject: Subject) -> list[str]:
    years = subject.site.config.years
    return [year for year in (years.baseline, *years.endpoint) if year]


def _doubts(subject: Subject) -> list[str]:
    summed = subject.rates.summed
    return [*(words.doubts_of(summed) if summed else []), *subject.doubts(_years(subject))]
