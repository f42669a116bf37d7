"""Which of the schools' responses may be published.

Editors ask only listed schools for comment, so a response gives away a place on a list.
"""

from collections.abc import Collection
from dataclasses import replace

from schoolpeers.folder.config import Note
from schoolpeers.folder.dataset import Dataset


def needs_release(note: Note) -> bool:
    return note.kind == "response" and not note.public


def without_withheld_responses(dataset: Dataset, released: Collection[str]) -> Dataset:
    """A response that several schools share is kept for the released ones alone."""
    notes = []
    for note in dataset.config.notes:
        if not needs_release(note):
            notes.append(note)
        elif schools := tuple(school for school in note.school_ids if school in released):
            notes.append(note.model_copy(update={"school_ids": schools}))
    return replace(dataset, config=dataset.config.model_copy(update={"notes": tuple(notes)}))


def withheld_responses(dataset: Dataset, released: Collection[str]) -> list[str]:
    """The school_id of each response that is withheld, in the order of the notes."""
    notes = filter(needs_release, dataset.config.notes)
    return [school for note in notes for school in note.school_ids if school not in released]
