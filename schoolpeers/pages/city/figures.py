"""What every figure of these pages has: a name that is unique in the site, and an embed."""

from collections.abc import Iterable

from analysis.areas import CITY
from schoolpeers.formats import upper_first
from schoolpeers.pages.city.areas import Subject
from schoolpeers.pages.city.words import sentences
from schoolpeers.views.figure import Drawing, Figure
from schoolpeers.views.links import chart_path
from schoolpeers.views.table import Table


def figure(
    subject: Subject,
    about: str,
    headline: str,
    notes: Iterable[str],
    source: str,
    drawing: Drawing,
    table: Table,
) -> Figure:
    """`about` ends its name: `region-bronx--absence-by-band`. No slug has a double hyphen."""
    area = subject.area
    prefix = "" if area.kind == CITY else f"{area.kind}-{area.path.split('/')[1]}--"
    name = f"{prefix}{subject.outcome.key}-{about}"
    return Figure(
        name=name,
        headline=headline,
        note=sentences(*notes),
        source=source,
        drawing=drawing,
        table=table,
        place=upper_first(area.place),
        embed=chart_path(name),
    )
