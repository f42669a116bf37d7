"""Everything that a site is made from: the school measures and the studies of method."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from analysis.approaches.study import ApproachStudy, study_approaches
from analysis.bakeoff.contest import Contest, run_contests
from analysis.bakeoff.study import Bakeoff, study_bakeoff
from analysis.clusters.study import Clusters, NoClusters, study_clusters
from analysis.outcome import BUILT_IN, Outcome
from analysis.results import Results, analyse
from analysis.settings import Method, Years
from analysis.tables import Tables
from analysis.threads import on_one_thread


@dataclass(frozen=True)
class Findings:
    """The studies take most of the time, so each runs when it is first asked for."""

    results: Results

    @cached_property
    def contests(self) -> dict[bool, Contest]:
        """The part of the bake-off that a school's page cites."""
        return on_one_thread(run_contests, self.results)

    @cached_property
    def bakeoff(self) -> Bakeoff:
        return on_one_thread(study_bakeoff, self.results, self.contests)

    @cached_property
    def approaches(self) -> ApproachStudy:
        return on_one_thread(study_approaches, self.results.facts)

    @cached_property
    def clusters(self) -> Clusters | NoClusters:
        return on_one_thread(study_clusters, self.results)


def find_all(
    tables: Tables, years: Years, method: Method, outcomes: Mapping[str, Outcome] = BUILT_IN
) -> Findings:
    return Findings(on_one_thread(analyse, tables, years, method, outcomes))
