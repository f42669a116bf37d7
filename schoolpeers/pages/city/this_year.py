"""What changed over the latest year, for the home page."""

from analysis.breakdowns import By, school_moves
from schoolpeers.figures.lines import Colour
from schoolpeers.formats import as_set, count, number, year_before
from schoolpeers.pages.city import words
from schoolpeers.pages.city.areas import Subject
from schoolpeers.pages.city.breakdown import change_finding
from schoolpeers.pages.tables import school_counts
from schoolpeers.pages.words import sentences
from schoolpeers.views.city import Finding, Section, Sentence
from schoolpeers.views.table import Link

MOVES: dict[str, Colour] = {
    "Clearly lower": "accent",
    "Lower": "accent",
    "About the same": "muted",
    "Higher": "second",
    "Clearly higher": "second",
}


def this_year(city: Subject) -> Section:
    year = city.years.latest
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
    bars, rows = school_counts(
        f"Schools by their change from {since}",
        f"Against {since}",
        dict(zip(MOVES, moves, strict=True)),
        MOVES.values(),
        f"Schools, by their change from {since}",
    )
    headline = f"{city.noun} {finding}"
    drawn = city.figure("schools-by-change", headline, [note, *doubts], source, bars, rows)
    text = f"In {city.area.place}, {words.share_who(outcome)} {finding}."
    return Finding(Sentence(text, sentences(*doubts), source), drawn)
