"""Cluster each year's schools, follow the clusters, and check them."""

from dataclasses import dataclass
from enum import StrEnum

from analysis.results import Results


class NoClusters(StrEnum):
    """Why a folder cannot be clustered."""

    NO_SCHOOLS = "no_schools"


@dataclass(frozen=True)
class Clusters:
    """Clusters are numbered from 1. The function that makes a table describes its columns."""


def study_clusters(results: Results) -> Clusters | NoClusters:
    return NoClusters.NO_SCHOOLS
