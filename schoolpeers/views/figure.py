"""A figure is one record. Its place on a page, its image, its CSV and its embed come from it."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

from schoolpeers.views.table import Table


class Drawing(Protocol):
    """One of the records in schoolpeers/figures."""

    template: ClassVar[str]
    """Has the macro `draw(drawing, description)`, which prints an SVG."""


@dataclass(frozen=True)
class Figure:
    name: str
    """Names its files and its embed, so it is unique in the site: `bronx-over-time`."""
    headline: str
    """The finding."""
    note: str
    """What is drawn, of whom and for which years, with any doubt about it."""
    source: str
    drawing: Drawing
    table: Table | None = None
    """What is drawn, in numbers. A figure without one cannot be taken away: its dots are schools,
    and their values would be a table of adjusted measures."""
    table_id: str = ""
    """In place of `table`: the id of the element, elsewhere on its page, that holds its table."""
    unseen_note: str = ""
    """Added to the note away from its page, which says the same elsewhere."""
    description: str = ""
    """For those who cannot see it, where the headline and the table are not enough."""
    place: str = ""
    """Put before the headline away from its page: a school or an area. Else the city."""
    embed: str = ""
    """The path of what an iframe shows for it: its `chart_path`, or a school's look-up."""
