"""The view of one list."""

from analysis.verdicts import reading_differs
from schoolpeers.formats import upper_first
from schoolpeers.pages.corrections import sign_off
from schoolpeers.pages.listings import in_order
from schoolpeers.pages.lists import words
from schoolpeers.pages.lists.chart import has_chart, list_chart
from schoolpeers.pages.lists.columns import columns, value
from schoolpeers.pages.lists.download import OTHER_COLUMNS
from schoolpeers.pages.lists.listed import Listed, entries_by_model
from schoolpeers.pages.names import printed_names
from schoolpeers.pages.notes import note_text
from schoolpeers.pages.words import place_names, school_type, year_name
from schoolpeers.release import paths
from schoolpeers.release.checkpoint import goes_out_by_default
from schoolpeers.release.list_names import STATUS
from schoolpeers.views.links import outcome_path
from schoolpeers.views.lists import Column, Count, Filter, Group, ListPage, Row, Summary
from schoolpeers.views.page import Page

FACETS = ("region", "district", "grade_band", "admission")
POVERTY_FLOORS = (50, 75, 90)


def list_page(own: Listed) -> Page:
    site, shown_columns = own.site, columns(own)
    notes = [note_text(note) for school_id in own.entries for note in own.notes[school_id]]
    notes = list(dict.fromkeys(notes))
    groups: dict[tuple[str, bool], list[Row]] = {}
    for school_id, entry in own.entries.items():
        key = str(entry["side"]), goes_out_by_default(entry)
        groups.setdefault(key, []).append(_row(own, school_id, shown_columns, notes))
    other = paths.list_path(own.name, Listed(site, own.name, not own.race).path_race)
    view = ListPage(
        summary=summary(own),
        uses_race=own.results.uses_race,
        other_model=other if len(entries_by_model(site)) > 1 else "",
        signed=sign_off(site),
        failures=words.failures(own),
        finding=words.finding(own) if own.kind == STATUS else "",
        warnings=words.warnings(own),
        source=site.credit(own.outcome.source),
        figure=list_chart(own) if has_chart(own) else None,
        filters=_filters(own),
        columns=shown_columns,
        groups=[Group(*key, words.side_words(own, key[0]), rows) for key, rows in groups.items()],
        notes=notes,
        download=paths.list_csv_path(own.name, own.path_race),
        only_in_the_download=list(OTHER_COLUMNS.items()),
    )
    content = f"lists/{own.kind}.md"
    return Page("lists/list.html", view, view.summary.title, view.summary.about, content)


def summary(own: Listed) -> Summary:
    def on(side: str) -> Count:
        return Count(words.side_words(own, side), own.count(side), own.count(side, confirmed=True))

    release = own.site.shown.release
    return Summary(
        name=own.name,
        kind=own.kind,
        title=words.title(own),
        path=paths.list_path(own.name, own.path_race),
        about=words.about(own),
        caveats=words.caveats(own),
        latest=year_name(own.site, own.scored[-1]),
        can_be_made=own.can_be_made,
        why_empty="" if own.entries else words.why_empty(own),
        higher=on("higher"),
        lower=on("lower"),
        withheld=release.lists[own.name] if release else None,
    )


def _row(own: Listed, school_id: str, shown_columns: list[Column], notes: list[str]) -> Row:
    site, entry = own.site, own.entries[school_id]
    text = {key: str(entry.get(key, "")) for key in (*FACETS, "poverty", "side", "reading")}
    if entry.get("poverty_mark") == "below":
        # A share of "under 60%" may not reach any floor.
        text["poverty"] = ""
    return Row(
        school_id=school_id,
        name=printed_names(site)[school_id],
        path=outcome_path(school_id, own.outcome.key),
        place=" · ".join(place_names(site, text["region"], text["district"])),
        type=school_type(site, text["grade_band"], text["admission"]),
        facets={key: text[key] for key in (*FACETS, "poverty", "side")},
        values=[value(own, school_id, column.key) for column in shown_columns],
        flagged_latest=bool(entry.get("flagged_latest", True)),
        only_this_model=own.is_only_this_model(school_id),
        reading_differs=own.kind == STATUS and reading_differs(text["side"], text["reading"]),
        dropped_by=own.dropped_by(school_id),
        alerts=words.alerts(own, school_id),
        notes=[notes.index(note_text(note)) + 1 for note in own.notes[school_id]],
    )


def _filters(own: Listed) -> list[Filter]:
    """Only those that would narrow this list."""
    label, entries = own.site.label, own.entries.values()

    def options(key: str) -> list[tuple[str, str]]:
        values = in_order({str(entry[key]) for entry in entries} - {""})
        if key == "side":
            return [(side, upper_first(words.side_words(own, side))) for side in values]
        if key in ("region", "district"):
            return [(name, label.area(key, name)) for name in values]
        return [(name, upper_first(label(name))) for name in values]

    headings = {"side": "Side", "grade_band": "Grades", "admission": "Admission"}
    filters = [
        Filter(key, headings.get(key) or label(key), options(key)) for key in ("side", *FACETS)
    ]
    if any("poverty" in entry for entry in entries):
        floors = [(str(floor), f"{floor}% or more") for floor in POVERTY_FLOORS]
        filters.append(Filter("poverty", "Poverty", floors))
    return [each for each in filters if len(each.options) > 1]
