"""Split one year's schools by k-means, and check how firm the split is."""

import numpy as np
import scipy

from analysis.clusters.settings import MOST_CLUSTERS, ClusterSettings

CLUSTER_SHARES = ["pct_white", "pct_black", "pct_hispanic", "pct_asian", "pct_poverty"]
SILHOUETTE_SAMPLE = 1000  # it compares every pair of schools


def can_split(points: np.ndarray, count: int, settings: ClusterSettings) -> bool:
    return len(np.unique(points, axis=0)) >= count * settings.cluster_schools_each


def split(points: np.ndarray, count: int, starts: int, seed: int) -> np.ndarray:
    """Each school's label, from the tightest of many starts. Shares are in points, unscaled."""
    from sklearn.cluster import KMeans

    return KMeans(count, n_init=starts, tol=0, random_state=seed).fit_predict(points)


def silhouettes(
    points: np.ndarray, labels: np.ndarray, settings: ClusterSettings
) -> dict[int, float]:
    """By number of clusters: 1 is far apart, and 0 is overlapping."""
    from sklearn.metrics import pairwise_distances, silhouette_score

    seed = settings.cluster_seed
    sample = np.random.RandomState(seed).permutation(len(points))[:SILHOUETTE_SAMPLE]
    distances = pairwise_distances(points[sample])

    def score(count: int) -> float:
        is_published = count == settings.cluster_count
        own = labels if is_published else split(points, count, settings.cluster_check_starts, seed)
        return silhouette_score(distances, own[sample], metric="precomputed")

    counts = [n for n in range(2, MOST_CLUSTERS + 1) if can_split(points, n, settings)]
    return {count: score(count) for count in counts}


def seed_agreement(points: np.ndarray, labels: np.ndarray, settings: ClusterSettings) -> float:
    """That of the other seed which agrees least. Its run has fewer starts, so it is a hard test."""
    seeds = [settings.cluster_seed + 1 + run for run in range(settings.cluster_check_seeds)]
    count, starts = settings.cluster_count, settings.cluster_check_starts
    return min(placed_alike(labels, split(points, count, starts, seed)) for seed in seeds)


def placed_alike(labels: np.ndarray, others: np.ndarray) -> float:
    """The percentage of schools that two splits put in the same cluster, whatever its label."""
    shared = np.zeros((labels.max() + 1, others.max() + 1))
    np.add.at(shared, (labels, others), 1)
    best = scipy.optimize.linear_sum_assignment(shared, maximize=True)
    return 100 * shared[best].sum() / len(labels)
