"""Everything that a site is made from: the school measures and the studies of method."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from analysis.approaches.study import ApproachStudy, study_approaches
from analysis.bakeoff.contest import Contest, run_contests
from analysis.bakeoff.study import Bakeoff, study_bakeoff
from analysis.clusters.study import Clusters, NoClusters, study_clusters
from analysis.results import Results, analyse
from analysis.settings import Method, Years
from analysis.tables import Tables

Found = TypeVar("Found")


@dataclass(frozen=True)
class Findings:
    """The studies take most of the time, so each runs when it is first asked for."""

    results: Results

    @cached_property
    def contests(self) -> dict[bool, Contest]:
        """The part of the bake-off that a school's page cites."""
        return _on_one_thread(run_contests, self.results)

    @cached_property
    def bakeoff(self) -> Bakeoff:
        return _on_one_thread(study_bakeoff, self.results, self.contests)

    @cached_property
    def approaches(self) -> ApproachStudy:
        return _on_one_thread(study_approaches, self.results.facts)

    @cached_property
    def clusters(self) -> Clusters | NoClusters:
        return _on_one_thread(study_clusters, self.results)


def find_all(tables: Tables, years: Years, method: Method) -> Findings:
    return Findings(_on_one_thread(analyse, tables, years, method))


def _on_one_thread(work: Callable[..., Found], *arguments: Any) -> Found:
    """That gives the same last bits on any number of cores, and is faster at this size."""
    with threadpool_limits(1):
        return work(*arguments)
