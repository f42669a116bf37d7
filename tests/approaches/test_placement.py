import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from analysis.approaches.agreement import shared_company
from analysis.approaches.criteria import mean_sd
from analysis.approaches.placement import NEW, Line, Sets
from analysis.membership import membership

LABELS = np.array([0, 0, 0, 1, 1, 2])
OUTCOME = np.array([10, 20, 60, 40, np.nan, 70])


def groups(labels):
    rows = np.arange(len(labels))
    return Sets(membership(labels, rows, (4, len(labels))), labels, rows)


def test_a_school_kept_in_gets_the_mean_of_its_group():
    assert groups(LABELS).expected(OUTCOME).kept_in.tolist() == [30, 30, 30, 40, 40, 70]


def test_a_school_left_out_gets_the_mean_of_the_rest_and_a_group_of_one_that_of_the_band():
    assert groups(LABELS).expected(OUTCOME).left_out.tolist() == [40, 35, 15, 40, 40, 32.5]


def test_next_year_a_school_is_left_out_only_of_the_group_that_it_was_in():
    stayed, moved, new, in_empty_group = (
        Sets(groups(LABELS).members, set_of=np.array([0, 0, 0, 3]), own=np.array([2, 3, NEW, NEW]))
        .expected(OUTCOME)
        .left_out
    )
    assert (stayed, moved, new, in_empty_group) == (15, 30, 30, 40)


def test_spread_is_the_mean_sd_of_the_groups_with_two_schools_or_more():
    values = np.array([[10.0], [20], [30], [5], [9], [70]])
    assert mean_sd(groups(LABELS).members, values, np.ones(6, bool)) == pytest.approx(
        (10 + 8**0.5) / 2
    )
    assert mean_sd(groups(LABELS).members, values, ~np.isnan(OUTCOME)) == pytest.approx(10)


def test_shared_company_does_not_count_the_school_itself():
    other = groups(np.array([0, 0, 1, 1, 1, 1]))
    assert shared_company(groups(LABELS), other).tolist() == [0.5, 0.5, 0, 1, 1]


@pytest.mark.parametrize("repeats_a_column", [False, True])
def test_leaving_a_school_out_of_a_line_equals_refitting_without_it(repeats_a_column):
    random = np.random.default_rng(0)
    fitted, placed = random.normal(size=(2, 25, 3))
    if repeats_a_column:
        fitted[:, 2], placed[:, 2] = 1 - fitted[:, 0], 1 - placed[:, 0]
    outcome = fitted[:, 0] + random.normal(size=25)
    outcome[4] = np.nan
    own = np.append(random.permutation(25)[:24], NEW)

    refitted = []
    for features, itself in zip(placed, own, strict=True):
        keep = ~np.isnan(outcome) & (np.arange(25) != itself)
        refitted += [*LinearRegression().fit(fitted[keep], outcome[keep]).predict([features])]
    line = Line(np.c_[fitted, np.ones(25)], np.c_[placed, np.ones(25)], own)
    assert line.expected(outcome).left_out == pytest.approx(refitted)


def test_a_school_that_alone_sets_a_coefficient_gets_the_mean_of_the_rest():
    design = np.c_[[0, 0, 0, 1], np.ones(4)]
    expected = Line(design, design, np.arange(4)).expected(np.array([10.0, 20, 30, 90]))
    assert expected.left_out == pytest.approx([25, 20, 15, 20])
