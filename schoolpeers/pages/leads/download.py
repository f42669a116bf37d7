"""Every lead of an outcome, as CSV. Each row carries the cautions that its page gives."""

from collections.abc import Iterator

from schoolpeers.pages.leads.cards import LUCK, Cards
from schoolpeers.pages.listings import schools_by_id
from schoolpeers.render.spreadsheet import csv_text
from schoolpeers.views.download import Download

WHO = ("school_id", "name", "district")
FIGURES = {
    "side": "higher or lower: the way that the rate moved, or differs.",
    "since, year": "The first and the last year that the lead rests on.",
    "students, rate": "In the last year: of the school, the district’s compared schools or the"
    " group. A group’s are rounded, as on its school’s page.",
    "rate_before": "The rate the year before, for a move or a new reading.",
    "band_change": "The median change in its grade band over that year, in points.",
    "expected": "The expected rate. A district’s is the mean of its schools’, by students.",
    "peer_mean": "The mean rate of similar schools, unless they are a loose match.",
    "run": "The years in a row that it has had this reading.",
    "group, peer_rate": "The student group, and its rate at similar schools.",
    "doubted": "true where a caution makes an artefact likely. These are ranked last.",
}
KEY = Download(
    title="Leads",
    path="leads/OUTCOME.csv",
    about=f"A row for each lead, so a school can have several. {LUCK}",
    columns={
        "kind": "move: a one-year change. new_reading. odds: beating the odds. run: a long run."
        " district. several: far out on several outcomes. group: a student group’s gap.",
        "rank": "Its place among the leads of its kind, both sides together.",
        ", ".join(WHO): "The school and its district. A district’s lead has no school_id.",
        **FIGURES,
        "held": "true where the editors are holding the school back from the lists.",
        "evidence, ask": "The lead in words, and whom to ask.",
        "caveats": "Its own cautions, and those that hold for every lead.",
    },
    gated=True,
)


def leads_csv(cards: Cards) -> str:
    return csv_text(KEY.names, _rows(cards), short=True)


def _rows(cards: Cards) -> Iterator[list[object]]:
    site = cards.site
    figures = [name for together in FIGURES for name in together.split(", ")]
    for kind, rows in cards.rows.items():
        for rank, row in enumerate(rows, 1):
            lead, key = cards.card(kind, row), row.get("school_id")
            district = schools_by_id(site)[key].district if key else row["district"]
            caveats = [*site.warnings(), *cards.cautions, *lead.cautions, LUCK, *cards.notes]
            yield [
                *(kind.value, rank, key, lead.subject.text, district),
                *(row.get(name) for name in figures),
                *(lead.held, lead.evidence, lead.ask, " ".join(caveats)),
            ]
