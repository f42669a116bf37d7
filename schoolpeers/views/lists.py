"""The lists that name schools."""

from typing import NamedTuple


class Span(NamedTuple):
    """The years that a list sets against each other."""

    first: str
    last: str


class Place(NamedTuple):
    """A school's place on one list, for its own page."""

    list_name: str
    kind: str
    """status, trend, recovery or coherence."""
    path: str
    school_id: str
    noun: str
    side: str
    span: Span
    confirmed: bool
    flagged_latest: bool
    reading_differs: bool
    """On a status list: its latest reading is not the side that it is listed on."""
