"""Clusters of a set size, in time and memory that grow in step with the number of schools.

With a group for every 40 schools, all three methods cost the square of the number of schools.
So a band past `approach_block_schools` is halved along its widest axis until the parts are
within it, and each part is clustered by itself. A smaller band is clustered whole.
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from analysis.arithmetic import denoise
from analysis.clusters.matching import centroids
from analysis.settings import Method


@dataclass(frozen=True)
class Clustering:
    labels: np.ndarray
    count: int
    assign: Callable[[np.ndarray], np.ndarray]
    """The cluster of each of some other points."""


Clusterer = Callable[[np.ndarray, int, Method], Clustering]


def k_means(points: np.ndarray, count: int, method: Method) -> Clustering:
    from sklearn.cluster import KMeans

    model = KMeans(count, n_init=method.approach_starts, random_state=method.approach_seed)
    return Clustering(model.fit_predict(points), count, model.predict)


def mixture(points: np.ndarray, count: int, method: Method) -> Clustering:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.mixture import GaussianMixture

    model = GaussianMixture(
        count,
        covariance_type="diag",
        # Without a floor, a component collapses onto the schools that share a top-code.
        reg_covar=method.approach_min_variance,
        n_init=method.approach_starts,
        random_state=method.approach_seed,
    )
    # A mixture that is still creeping at the last iteration groups schools all the same.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return Clustering(model.fit_predict(points), count, model.predict)


def ward(points: np.ndarray, count: int, method: Method) -> Clustering:
    from sklearn.cluster import AgglomerativeClustering
    from sklearn.metrics import pairwise_distances_argmin

    labels = AgglomerativeClustering(count, linkage="ward").fit_predict(points)
    centres = centroids(points, labels)
    return Clustering(labels, count, lambda others: pairwise_distances_argmin(others, centres))


def cluster(points: np.ndarray, clusterer: Clusterer, method: Method) -> Clustering:
    if len(points) > method.approach_block_schools:
        return _in_halves(points, clusterer, method)
    count = max(2, round(len(points) / method.approach_group_size))
    return clusterer(points, min(count, len(np.unique(points, axis=0))), method)


def first_component(points: np.ndarray) -> np.ndarray:
    """The axis along which the points spread most, signed to rise with the first column."""
    axis = np.linalg.svd(points - points.mean(axis=0), full_matrices=False).Vh[0]
    return -axis if axis[0] < 0 else axis


def _in_halves(points: np.ndarray, clusterer: Clusterer, method: Method) -> Clustering:
    axis = first_component(points)
    position = denoise(points @ axis)
    lower, upper = np.array_split(np.argsort(position, kind="stable"), 2)
    cut = position[lower[-1]]
    low, high = (cluster(points[rows], clusterer, method) for rows in (lower, upper))
    labels = np.empty(len(points), int)
    labels[lower], labels[upper] = low.labels, low.count + high.labels

    def assign(others: np.ndarray) -> np.ndarray:
        found = np.empty(len(others), int)
        is_low = denoise(others @ axis) <= cut
        for half, rows, first in ((low, is_low, 0), (high, ~is_low, low.count)):
            if rows.any():
                found[rows] = first + half.assign(others[rows])
        return found

    return Clustering(labels, low.count + high.count, assign)
