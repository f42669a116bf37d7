"""Which of the schools' responses may be published.

Editors ask only listed schools for comment, so a response gives away a place on a list.
"""

from collections import defaultdict
from dataclasses import replace

from schoolpeers.folder.config import Note
from schoolpeers.folder.dataset import Dataset
from schoolpeers.release.checkpoint import Checkpoint


def needs_release(note: Note) -> bool:
    return note.kind == "response" and not note.public


def without_withheld_responses(dataset: Dataset, checkpoint: Checkpoint | None) -> Dataset:
    """A response about several schools or outcomes is kept for the released ones alone."""
    notes = []
    for note in dataset.config.notes:
        if needs_release(note):
            notes += _as_released(note, checkpoint)
        else:
            notes.append(note)
    return replace(dataset, config=dataset.config.model_copy(update={"notes": tuple(notes)}))


def withheld_responses(dataset: Dataset, checkpoint: Checkpoint | None) -> list[str]:
    """The school_id of each response that is withheld, in the order of the notes."""
    return [
        school
        for note in filter(needs_release, dataset.config.notes)
        for school in note.school_ids
        if not _released_on(note, school, checkpoint)
    ]


def _as_released(note: Note, checkpoint: Checkpoint | None) -> list[Note]:
    schools_by_outcomes = defaultdict(list)
    for school in note.school_ids:
        if outcomes := _released_on(note, school, checkpoint):
            schools_by_outcomes[outcomes].append(school)
    return [
        note.model_copy(update={"school_ids": tuple(schools), "outcomes": outcomes})
        for outcomes, schools in schools_by_outcomes.items()
    ]


def _released_on(note: Note, school_id: str, checkpoint: Checkpoint | None) -> tuple[str, ...]:
    """Of the outcomes that the note is about, those on which the school has a released place."""
    outcomes = checkpoint.outcomes_released(school_id) if checkpoint else []
    return tuple(outcome for outcome in outcomes if note.is_about(outcome, note.groups))
