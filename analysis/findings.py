"""Everything that a site is made from: the school measures and the studies of method."""

from dataclasses import dataclass

from threadpoolctl import threadpool_limits

from analysis.approaches.study import ApproachStudy, study_approaches
from analysis.bakeoff.study import Bakeoff, study_bakeoff
from analysis.clusters.study import Clusters, NoClusters, study_clusters
from analysis.results import Results, analyse
from analysis.settings import Method, Years
from analysis.tables import Tables


@dataclass(frozen=True)
class Findings:
    results: Results
    bakeoff: Bakeoff
    approaches: ApproachStudy
    clusters: Clusters | NoClusters


def find_all(tables: Tables, years: Years, method: Method) -> Findings:
    # One thread gives the same last bits on any number of cores, and is faster at this size.
    with threadpool_limits(1):
        results = analyse(tables, years, method)
        return Findings(
            results,
            study_bakeoff(results),
            study_approaches(results.facts),
            study_clusters(results),
        )
