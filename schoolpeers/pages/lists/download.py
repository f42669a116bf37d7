"""A list as CSV. A file travels without its page, so every row carries its own warnings."""

from markupsafe import Markup

from schoolpeers.pages.lists.columns import columns
from schoolpeers.pages.lists.rows import ModelLists, Row
from schoolpeers.release.list_names import ListName
from schoolpeers.render.spreadsheet import csv_text

COHORTS = ["cohorts_agreeing", "cohorts", "cohort_direction"]


def list_csv(lists: ModelLists, name: ListName) -> str:
    site = lists.site
    is_preview = site.shown.preview is not None
    parts = site.macros("lists/parts.html")
    keys = [
        "side",
        *(("confirmed", "flagged_latest") if name == "status" else ()),
        *(column.key for column in columns(lists, name)),
        *COHORTS,
    ]
    caveats = [*site.warnings(), _plain(parts.caveat(name))]

    def cells(row: Row) -> list[object]:
        sureness = [len(row.choices), len(row.choices) - len(row.dropped_by)]
        return [
            *(row.school_id, row.name, row.kind),
            *(row.entry.get(key) for key in keys),
            lists.model.race,
            *((*sureness, "; ".join(row.dropped_by)) if is_preview else ()),
            _plain(parts.alerts(row.alerts)),
            " ".join(_plain(parts.note(note)) for note in row.notes),
            " ".join(caveats),
        ]

    how_sure = ("choices_tried", "choices_staying", "dropped") if is_preview else ()
    header = ["school_id", "name", "type", *keys, "uses_race", *how_sure]
    return csv_text([*header, "alerts", "notes", "caveats"], map(cells, lists.rows[name]))


def _plain(sentence: str) -> str:
    return Markup(sentence).striptags()
