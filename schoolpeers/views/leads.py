"""Leads: what stands out this year on one outcome. The preview alone has them."""

from dataclasses import dataclass
from typing import NamedTuple

from analysis.outcome import Outcome
from schoolpeers.views.figure import Figure
from schoolpeers.views.table import Link


class Lead(NamedTuple):
    subject: Link
    """A school or a district."""
    about: str
    side: str
    evidence: str
    cautions: list[str]
    doubted: bool
    """A caution makes it likely that the records, and not the students, account for it."""
    held: bool
    ask: str


class Section(NamedTuple):
    """The leads of one kind."""

    why_not: str
    """Why this folder cannot have any, as an `analysis.leads.ranking.NoLeads`; otherwise ""."""
    total: int
    featured: list[Lead]
    more: list[Lead]
    """The next few. The rest are in the download."""


class YearOfChange(NamedTuple):
    """Of the compared schools, how many rose and fell by more than their sampling error."""

    schools: int
    rose: int
    fell: int
    typical: str
    """The median change, as `fell 1.3 points`."""


@dataclass(frozen=True)
class LeadsPage:
    outcome: Outcome
    year: str
    unscored_year: str
    """A later year that has rates, and is not yet among the scored ones."""
    tabs: list[Link]
    download: str
    change: YearOfChange | None
    cautions: list[str]
    """Those that hold for every lead, and must be read first."""
    model_failures: tuple[str, ...]
    luck: str
    notes: list[str]
    """What the folder says of its data."""
    sections: dict[str, Section]
    """By `analysis.leads.study.Kind`, in order."""
    odds_figure: Figure | None
    source: str
