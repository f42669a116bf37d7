"""What changed over the latest year, for the home page."""

from analysis.breakdowns import By, school_moves
from schoolpeers.figures.bars import Bar, Bars
from schoolpeers.figures.lines import Colour
from schoolpeers.formats import as_set, count, number, year_before
from schoolpeers.pages.city import words
from schoolpeers.pages.city.areas import Subject
from schoolpeers.pages.city.breakdown import change_finding
from schoolpeers.pages.city.figures import figure
from schoolpeers.views.city import Finding, Section, Sentence
from schoolpeers.views.table import Column, Link, Table

MOVES: dict[str, Colour] = {
    "Clearly lower": "accent",
    "Lower": "accent",
    "About the same": "muted",
    "Higher": "second",
    "Clearly higher": "second",
}


def this_year(city: Subject) -> Section:
    year = city.site.config.years.latest
    since, title = year_before(year), f"What changed in {year}"
    if not (moves := _moves(city, since, year)):
        missing = f"No school has a {since} rate that can be set against its {year} one."
        return Section("changed", title, missing=missing)
    by_part = (
        change_finding(city, city.breakdowns[by], since)
        for by in (By.REGION, By.BAND, By.DISTRICT)
        if by in city.breakdowns and city.breakdowns[by].year == year
    )
    first = next(filter(None, by_part), None)
    links = [
        Link("The largest falls", city.area.schools_path(sort="change")),
        Link("The largest rises", city.area.schools_path(sort="-change")),
    ]
    return Section("changed", title, [moves, first] if first else [moves], links=links)


def _moves(city: Subject, since: str, year: str) -> Finding | None:
    site, outcome, summed = city.site, city.outcome, city.rates.summed
    moves = school_moves(site.shown.outcomes[outcome.key].changes, site.shown.facts)
    if not (sum(moves) and summed):
        return None
    finding = (
        f"was lower in {year} than in {since} at {number(moves.clearly_lower + moves.lower)} of"
        f" {count(sum(moves), city.area.summed)}, and higher at"
        f" {number(moves.clearly_higher + moves.higher)}"
    )
    doubts = [*words.doubts_of(summed), *city.doubts([since, year])]
    source = city.credit(level for y, level in summed.levels.items() if y in (since, year))
    note = (
        "Schools with a comparable rate in both years. “Clearly” is by more than chance could"
        f" make, and “about the same” within {as_set(site.config.method.same_rate, 'point')}."
    )
    rows = list(zip(MOVES, moves, strict=True))
    columns = [Column(f"Against {since}"), Column("Schools", "number")]
    drawn = figure(
        city,
        "schools-by-change",
        f"{city.noun} {finding}",
        [note, *doubts],
        source,
        Bars(
            [Bar(name, schools, number(schools), colour=MOVES[name]) for name, schools in rows],
            f"Schools, by their change from {since}",
        ),
        Table(f"Schools by their change from {since}", columns, rows),
    )
    text = f"In {city.area.place}, {words.share_who(outcome)} {finding}."
    return Finding(Sentence(text, words.sentences(*doubts), source), drawn)
