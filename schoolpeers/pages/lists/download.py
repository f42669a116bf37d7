"""A list as CSV. A file travels without its page, so every row carries its own warnings."""

from schoolpeers.pages.lists import words
from schoolpeers.pages.lists.columns import COHERENCE, HOW_SURE, columns, meanings
from schoolpeers.pages.lists.listed import Listed
from schoolpeers.pages.notes import note_text
from schoolpeers.pages.site import Site
from schoolpeers.pages.words import school_type
from schoolpeers.release.list_names import STATUS
from schoolpeers.render.spreadsheet import csv_text
from schoolpeers.views.download import Download

OTHER_COLUMNS = {
    "school_id, name, district, region": "The school, and where it is.",
    "type": "Its grade band and admission.",
    "side": "higher or lower: the end of the list that it is on. Higher is always a higher rate.",
    "confirmed, flagged_latest": "On a status list: whether it is confirmed, and whether it was"
    " flagged in the latest year.",
    "poverty_mark": "above or below, where the poverty share is only a bound.",
    "uses_race": "Whether the expected rates use race.",
    "alerts, notes, caveats": "The warnings of the list’s page, and any response from the school.",
}


def keys(site: Site) -> list[Download]:
    if not site.shown.lists:
        return []
    explained = meanings(site)
    if not site.shown.preview:
        del explained[HOW_SURE]
    about = "A row per listed school, with the figures that the list’s page prints."
    return [Download("A list of schools", "lists/LIST/LIST.csv", about, OTHER_COLUMNS | explained)]


def list_csv(own: Listed) -> str:
    site = own.site
    figures = [column.key for column in columns(own) if column.key not in (COHERENCE, HOW_SURE)]
    if "poverty" in figures:
        figures.insert(figures.index("poverty") + 1, "poverty_mark")
    signed = [
        *("side", "confirmed", "flagged_latest")[: 3 if own.kind == STATUS else 1],
        *figures,
        *(COHERENCE.split(", ") if "coherence" in own.outcome.measures else ()),
        *("district", "region"),
    ]
    how_sure = ("choices_tried", "choices_staying", "dropped") if site.shown.preview else ()
    caveats = " ".join([*site.warnings(), words.about(own), words.warnings(own)])

    def cells(school_id: str) -> list[object]:
        entry, choices = own.entries[school_id], own.choices[school_id]
        sureness = [len(choices), sum(choices.values()), "; ".join(own.dropped_by(school_id))]
        return [
            *(school_id, entry["name"]),
            school_type(site, str(entry["grade_band"]), str(entry["admission"])),
            *(entry.get(key) for key in signed),
            own.results.uses_race,
            *(sureness if how_sure else ()),
            words.alerts(own, school_id),
            " ".join(map(note_text, own.notes[school_id])),
            caveats,
        ]

    header = ["school_id", "name", "type", *signed, "uses_race", *how_sure]
    return csv_text([*header, "alerts", "notes", "caveats"], map(cells, own.entries))
