"""A list's chart of rate against expected. It names the list's own schools, and no other."""

from analysis.crowd import FEWEST_IN_A_CELL, crowd
from schoolpeers.figures.scatter import Point, Scatter
from schoolpeers.formats import count, number, upper_first
from schoolpeers.pages.listings import school_link
from schoolpeers.pages.lists import words
from schoolpeers.pages.lists.listed import Listed
from schoolpeers.pages.names import printed_names
from schoolpeers.pages.tables import Columns, percents, table
from schoolpeers.pages.words import share_of, year_name
from schoolpeers.release.checkpoint import goes_out_by_default
from schoolpeers.release.list_names import STATUS
from schoolpeers.release.paths import list_chart_name
from schoolpeers.views.figure import Figure
from schoolpeers.views.links import chart_path
from schoolpeers.views.table import Column

NAMED_ON_A_SIDE = 4


def has_chart(own: Listed) -> bool:
    return any("expected" in entry for entry in own.entries.values())


def list_chart(own: Listed) -> Figure:
    site, year, points = own.site, own.scored[-1], _points(own)
    scores = own.results.scores
    rest, name = crowd(scores[scores["year"] == year]), list_chart_name(own.name, own.path_race)
    rate_title = f"{own.outcome.name}, {year_name(site, year)}"
    columns: Columns = ["School", *percents("Expected", "Rate", digits=1), Column("Listed as")]
    rows = [
        (
            school_link(site, point.school_id, own.outcome.key),
            point.expected,
            point.rate,
            point.side + (", not confirmed" if point.hollow else ""),
        )
        for point in points
    ]
    return Figure(
        name=name,
        headline=_headline(own, points),
        note=_note(own, points, has_crowd=bool(rest.cells)),
        source=site.credit(own.outcome.source),
        drawing=Scatter(own.name, points, _named(own, points), rest.size, rest.cells, rate_title),
        table=table(rate_title, columns, rows),
        embed=chart_path(name),
    )


def _points(own: Listed) -> list[Point]:
    return [
        Point(
            school_id,
            printed_names(own.site)[school_id],
            float(entry["expected"]),
            float(entry[f"rate_{own.scored[-1]}"]),
            str(entry["side"]),
            hollow=not goes_out_by_default(entry),
        )
        for school_id, entry in own.entries.items()
        if "expected" in entry
    ]


def _named(own: Listed, points: list[Point]) -> dict[str, list[Point]]:
    """On each side, the furthest out. A confirmed school with no alert goes before any other."""

    def order(point: Point) -> tuple[bool, bool, float]:
        has_alert = bool(own.alerts[point.school_id])
        return point.hollow, has_alert, -own.size(own.entries[point.school_id])

    named = {}
    for side in ("higher", "lower"):
        if on_side := sorted((point for point in points if point.side == side), key=order):
            heading = f"{upper_first(words.side_words(own, side))}, such as:"
            named[heading] = on_side[:NAMED_ON_A_SIDE]
    return named


def _headline(own: Listed, points: list[Point]) -> str:
    if own.kind == STATUS:
        return words.status_headline(own)
    year = year_name(own.site, own.scored[-1])
    above = sum(point.rate > point.expected for point in points)
    return (
        f"In {year}, {own.outcome.noun} was higher than expected at {number(above)} of"
        f" {count(len(points), 'listed school')}"
    )


def _note(own: Listed, points: list[Point], has_crowd: bool) -> str:
    said = [
        words.about(own),
        f"Each dot is one of them in {own.scored[-1]}: the {share_of(own.outcome)}.",
    ]
    if hollow := sum(point.hollow for point in points):
        said.append(f"Hollow: {count(hollow, 'more school')} not confirmed by a second test.")
    if lacking := len(own.entries) - len(points):
        said.append(f"Not drawn, having no expected rate that year: {count(lacking, 'school')}.")
    if has_crowd:
        said.append(f"Gray squares each hold {FEWEST_IN_A_CELL} or more of all compared schools.")
    said += [words.how_made(own), words.warnings(own)]
    return " ".join(said)
