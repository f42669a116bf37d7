"""Say which of this year's clusters is which of last year's."""

import numpy as np
import scipy


def stable_matching(distances: np.ndarray) -> np.ndarray:
    """Gale–Shapley: each row's column. Both sides prefer the nearer; a tie goes to the first."""
    untried = [list(np.argsort(row, kind="stable")) for row in distances]
    holder: dict[int, int] = {}
    free = list(range(len(distances)))
    while free:
        row = free.pop()
        column = untried[row].pop(0)  # struck off even if refused, or the loop would never end
        if column in holder:
            (_, row), (_, refused) = sorted(
                (distances[r, column], r) for r in (row, holder[column])
            )
            free.append(refused)
        holder[column] = row
    return np.array(sorted(holder, key=holder.__getitem__))


def centroids(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """A row per label. As in k-means, each school counts once."""
    return np.array([points[labels == label].mean(axis=0) for label in np.unique(labels)])


def follow(points: list[np.ndarray], labels: list[np.ndarray]) -> list[np.ndarray]:
    """Relabel each year so that a cluster keeps the label of its match in the year before."""
    followed: list[np.ndarray] = []
    before = None
    for year_points, year_labels in zip(points, labels, strict=True):
        # k-means numbers its clusters by chance, which must not be what breaks a tie.
        by_position = np.lexsort(centroids(year_points, year_labels).T)
        own = np.argsort(by_position)[year_labels]
        if before is not None:
            apart = scipy.spatial.distance.cdist(centroids(year_points, own), before)
            own = stable_matching(apart)[own]
        followed.append(own)
        before = centroids(year_points, own)
    return followed
