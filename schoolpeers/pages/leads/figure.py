"""The chart for a story on schools beating the odds."""

from analysis.leads.study import Kind
from schoolpeers.figures.pairs import Pair, Pairs, Point
from schoolpeers.formats import percent, published, upper_first
from schoolpeers.pages.leads.cards import Cards, held_back
from schoolpeers.pages.leads.evidence import CROWDED_CEILING, Row
from schoolpeers.pages.listings import school_link
from schoolpeers.pages.names import printed_names
from schoolpeers.pages.tables import Columns, percents, table
from schoolpeers.pages.words import sentences, share_of
from schoolpeers.views.figure import Figure
from schoolpeers.views.links import chart_path
from schoolpeers.views.table import Cell

MOST_SCHOOLS = 6


def odds_figure(cards: Cards) -> Figure | None:
    """It travels without each school's cautions, so the doubted and the held are left out."""
    site, outcome, year = cards.site, cards.outcome, cards.leads.year
    held, names, every = held_back(site), printed_names(site), cards.rows[Kind.ODDS]
    rows = [row for row in every if not row["doubted"] and row["school_id"] not in held]
    rows = rows[:MOST_SCHOOLS]
    if len(rows) < 2:
        return None
    name = f"leads-{outcome.key}-beating-the-odds"
    pairs = [
        Pair(names[row["school_id"]], _point(row["rate"]), _point(row["peer_mean"])) for row in rows
    ]
    rates = percents("Rate", "Similar schools", "Expected", digits=1)
    columns: Columns = [
        "School",
        *rates,
        *percents(upper_first(site.label("pct_poverty"))),
        "Students",
    ]
    cells = [_cells(cards, row) for row in rows]
    return Figure(
        name=name,
        headline=f"At these {len(rows)} schools in the poorer half, {outcome.noun} is"
        f" {outcome.welcome} than at similar schools",
        note=_note(cards, rows, len(every)),
        source=site.credit(outcome.source),
        drawing=Pairs(pairs, "The school", "Similar schools"),
        table=table(f"{outcome.name} at schools beating the odds, {year}", columns, cells),
        embed=chart_path(name),
    )


def _cells(cards: Cards, row: Row) -> list[Cell]:
    poverty, mark = row["poverty"], row["poverty_mark"]
    return [
        school_link(cards.site, row["school_id"], cards.outcome.key),
        *(row["rate"], row["peer_mean"], row["expected"]),
        published(poverty, mark) if mark else poverty,
        row["students"],
    ]


def _note(cards: Cards, rows: list[Row], total: int) -> str:
    outcome, run = cards.outcome, min(row["run"] for row in rows)
    lasted = f"for at least {run} years running" if run > 1 else "that year"
    said = [
        f"The {share_of(outcome)}, in {cards.leads.year}.",
        f"Each school was {outcome.welcome} than expected {lasted}.",
        f"They were picked from the top of {total:,} such schools, where luck has a part.",
        "The figures do not show a cause.",
        *([CROWDED_CEILING] if any(row["crowded_ceiling"] for row in rows) else []),
        *cards.cautions,
    ]
    for row in rows:
        name = printed_names(cards.site)[row["school_id"]]
        said += [
            f"{name}: {note.text}" if note.school_ids else note.text
            for note in cards.own_notes([row["school_id"]], row)
            if note.kind == "caveat"
        ]
    return sentences(*said)


def _point(rate: float) -> Point:
    return Point(rate, percent(rate, 1))
