"""The ten approaches and two yardsticks. Each is one function: a cohort in, a `Place` out."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from analysis.approaches import clustering
from analysis.approaches.cohort import NEED_OR_POVERTY, NEED_RANK, PRIOR, Cohort, Lacking
from analysis.approaches.matching import nearest_by_features, peers_in
from analysis.approaches.placement import Place, among_neighbours, in_groups, on_line
from analysis.settings import Method
from analysis.tables import NEED_SHARES, PEER_SHARES, SHARES

Fit = Callable[[Cohort, Method], Place]


class Family(StrEnum):
    NEIGHBOURS = "neighbours"
    CLUSTERS = "clusters"
    STRATA = "strata"
    INDEX = "index"
    REGRESSION = "regression"
    YARDSTICK = "yardstick"


@dataclass(frozen=True)
class Approach:
    code: str
    name: str
    """As it reads in the middle of a sentence."""
    family: Family
    uses_prior: bool
    """It knows last year's outcome, so it is fitted for each outcome and ranked apart."""
    fit: Fit

    @property
    def is_yardstick(self) -> bool:
        return self.family == Family.YARDSTICK


APPROACHES: dict[str, Approach] = {}


def approach(
    code: str, name: str, family: Family, uses_prior: bool = False
) -> Callable[[Fit], Fit]:
    def register(fit: Fit) -> Fit:
        APPROACHES[code] = Approach(code, name, family, uses_prior, fit)
        return fit

    return register


@approach("1", "similar schools", Family.NEIGHBOURS)
def peers(fitted: Cohort, method: Method) -> Place:
    fitted.having(PEER_SHARES)
    return among_neighbours(
        fitted,
        lambda schools: fitted.peers if schools is fitted else peers_in(fitted, schools, method),
    )


@approach("2", "k-means", Family.CLUSTERS)
def k_means(fitted: Cohort, method: Method) -> Place:
    return _in_clusters(fitted, clustering.k_means, method)


@approach("3", "Gaussian mixture", Family.CLUSTERS)
def mixture(fitted: Cohort, method: Method) -> Place:
    return _in_clusters(fitted, clustering.mixture, method)


@approach("4", "Ward clusters", Family.CLUSTERS)
def ward(fitted: Cohort, method: Method) -> Place:
    return _in_clusters(fitted, clustering.ward, method)


@approach("5", "nearest + last year", Family.NEIGHBOURS, uses_prior=True)
def neighbours_with_prior(fitted: Cohort, method: Method) -> Place:
    columns = [*fitted.having(PEER_SHARES), PRIOR]
    scales = np.array([1.0] * (len(columns) - 1) + [method.approach_prior_weight**0.5])
    count = method.approach_neighbours
    return among_neighbours(
        fitted, lambda schools: nearest_by_features(fitted, schools, columns, scales, count)
    )


@approach("6", "need strata", Family.STRATA)
def need_strata(fitted: Cohort, method: Method) -> Place:
    need = fitted.having(NEED_OR_POVERTY)[0]

    def stratum(schools: Cohort) -> np.ndarray:
        schools.having((need,))
        return schools.strata[need] - 1

    return in_groups(fitted, stratum(fitted), stratum)


@approach("7", "mean need rank", Family.INDEX)
def mean_rank(fitted: Cohort, method: Method) -> Place:
    if NEED_RANK not in fitted.z:
        raise Lacking(NEED_SHARES)
    return on_line(fitted, [NEED_RANK], given_deciles=fitted.schools["decile"].to_numpy())


@approach("8", "PCA need index", Family.INDEX)
def principal_component(fitted: Cohort, method: Method) -> Place:
    columns = fitted.having(NEED_SHARES, least=2)
    return on_line(fitted, columns, clustering.first_component(fitted.features(columns)))


@approach("9", "weighted need", Family.INDEX)
def weighted_need(fitted: Cohort, method: Method) -> Place:
    shares = {
        fitted.having(NEED_OR_POVERTY)[0]: method.approach_need_weight,
        "pct_english_learners": method.approach_learner_weight,
        "pct_temp_housing": method.approach_housing_weight,
    }
    columns = fitted.having(tuple(shares))
    weights = np.array([shares[column] for column in columns])
    return on_line(fitted, columns, weights / weights.sum())


@approach("10a", "regression", Family.REGRESSION)
def regression(fitted: Cohort, method: Method) -> Place:
    return on_line(fitted, fitted.having(SHARES))


@approach("10b", "regression + last year", Family.REGRESSION, uses_prior=True)
def regression_with_prior(fitted: Cohort, method: Method) -> Place:
    return on_line(fitted, [*fitted.having(SHARES), PRIOR])


@approach("peer_shares", "regression on peer shares", Family.YARDSTICK)
def regression_on_peer_shares(fitted: Cohort, method: Method) -> Place:
    return on_line(fitted, fitted.having(PEER_SHARES))


@approach("prior_only", "last year alone", Family.YARDSTICK, uses_prior=True)
def prior_alone(fitted: Cohort, method: Method) -> Place:
    return on_line(fitted, [PRIOR])


def _in_clusters(fitted: Cohort, clusterer: clustering.Clusterer, method: Method) -> Place:
    columns = fitted.having(PEER_SHARES)
    found = clustering.cluster(fitted.features(columns), clusterer, method)
    return in_groups(fitted, found.labels, lambda schools: found.assign(schools.features(columns)))
