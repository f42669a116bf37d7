"""Split one year's schools by k-means, and check how firm the split is."""

import numpy as np
import scipy

from analysis.settings import MOST_CLUSTERS, Method

CLUSTER_SHARES = ["pct_white", "pct_black", "pct_hispanic", "pct_asian", "pct_poverty"]
SILHOUETTE_SAMPLE = 1000  # it compares every pair of schools


def most_clusters(points: np.ndarray, method: Method) -> int:
    return min(len(np.unique(points, axis=0)) // method.cluster_schools_each, MOST_CLUSTERS)


def split(points: np.ndarray, count: int, starts: int, seed: int) -> np.ndarray:
    """Each school's label, from the tightest of many starts. Shares are in points, unscaled."""
    from sklearn.cluster import KMeans

    return KMeans(count, n_init=starts, tol=0, random_state=seed).fit_predict(points)


def silhouettes(points: np.ndarray, labels: np.ndarray, method: Method) -> dict[int, float]:
    """By number of clusters: 1 is far apart, and 0 is overlapping."""
    from sklearn.metrics import pairwise_distances, silhouette_score

    seed = method.cluster_seed
    sample = np.random.RandomState(seed).permutation(len(points))[:SILHOUETTE_SAMPLE]
    distances = pairwise_distances(points[sample])

    def score(count: int) -> float:
        is_published = count == method.cluster_count
        own = labels if is_published else split(points, count, method.cluster_check_starts, seed)
        return silhouette_score(distances, own[sample], metric="precomputed")

    return {count: score(count) for count in range(2, most_clusters(points, method) + 1)}


def seed_agreement(points: np.ndarray, labels: np.ndarray, method: Method) -> float:
    """That of the other seed which agrees least. Its run has fewer starts, so it is a hard test."""
    seeds = [method.cluster_seed + 1 + run for run in range(method.cluster_check_seeds)]
    count, starts = method.cluster_count, method.cluster_check_starts
    return min(placed_alike(labels, split(points, count, starts, seed)) for seed in seeds)


def placed_alike(labels: np.ndarray, others: np.ndarray) -> float:
    """The percentage of schools that two splits put in the same cluster, whatever its label."""
    shared = np.zeros((labels.max() + 1, others.max() + 1))
    np.add.at(shared, (labels, others), 1)
    best = scipy.optimize.linear_sum_assignment(shared, maximize=True)
    return 100 * shared[best].sum() / len(labels)
