import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import adjusted_rand_score

from analysis.approaches.clustering import cluster, k_means, mixture, ward
from analysis.settings import Method

POINTS = np.random.default_rng(1).normal(size=(800, 3)) * [3, 2, 1]
IN_BLOCKS = Method(approach_block_schools=200)


def spread(labels):
    return sum(POINTS[labels == k].var(axis=0).sum() * (labels == k).sum() for k in set(labels))


@pytest.mark.parametrize(("schools", "groups"), [(30, 2), (99, 2), (101, 3), (400, 10)])
def test_there_is_a_group_for_every_forty_schools_and_never_under_two(schools, groups):
    assert len(set(cluster(POINTS[:schools], k_means, Method()).labels)) == groups


def test_a_band_within_the_block_size_gets_exactly_wards_clusters():
    exact = fcluster(linkage(POINTS, "ward"), 20, "maxclust")
    assert adjusted_rand_score(cluster(POINTS, ward, Method()).labels, exact) == 1


def test_no_part_of_a_large_band_is_past_the_block_size():
    sizes = []

    def counting(points, count, method):
        sizes.append(len(points))
        return ward(points, count, method)

    assert cluster(POINTS, counting, IN_BLOCKS).count == 20
    assert sizes == [200] * 4


@pytest.mark.parametrize("clusterer", [k_means, ward])
def test_clusters_made_in_blocks_are_nearly_as_tight_as_exact_ones(clusterer):
    whole, parts = (cluster(POINTS, clusterer, method) for method in (Method(), IN_BLOCKS))
    assert spread(parts.labels) < 1.2 * spread(whole.labels)


@pytest.mark.parametrize("clusterer", [k_means, mixture])
def test_a_school_placed_again_through_the_blocks_lands_in_its_own_cluster(clusterer):
    found = cluster(POINTS, clusterer, IN_BLOCKS)
    assert (found.assign(POINTS) == found.labels).all()
    assert found.assign(POINTS[:1]) == found.labels[0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("clusterer", [k_means, mixture, ward])
def test_identical_schools_make_one_cluster_in_each_block(clusterer):
    assert cluster(np.ones((300, 2)), clusterer, IN_BLOCKS).count == 2
