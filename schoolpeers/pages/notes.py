"""Which of the data folder's notes apply to a school."""

from collections.abc import Collection, Iterable

from analysis.outcome import ABSENCE
from schoolpeers.folder.config import Note


def notes_for(
    notes: Iterable[Note],
    school_id: str,
    sector: str,
    grade_band: str,
    years: Collection[str],
    outcome: str = ABSENCE,
    groups: Collection[str] = (),
) -> list[Note]:
    """`years` and `groups` are those whose figures are being shown."""
    return [
        note
        for note in notes
        if note.is_about(outcome, groups)
        and (not note.school_ids or school_id in note.school_ids)
        and (not note.sectors or sector in note.sectors)
        and (not note.grade_bands or grade_band in note.grade_bands)
        and (not note.years or any(year in years for year in note.years))
    ]


def note_text(note: Note) -> str:
    return f"The school responds: {note.text}" if note.kind == "response" else note.text
