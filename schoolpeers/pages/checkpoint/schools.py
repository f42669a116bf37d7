"""Schools as the packet names them."""

from collections.abc import Iterable

from analysis.outcome import ABSENCE
from schoolpeers.pages.names import printed_names
from schoolpeers.pages.site import Site
from schoolpeers.views.checkpoint import School
from schoolpeers.views.links import outcome_path


def named(site: Site, school_ids: Iterable[str], outcome: str = ABSENCE) -> list[School]:
    names = printed_names(site)
    return [School(id_, names.get(id_, ""), outcome_path(id_, outcome)) for id_ in school_ids]
