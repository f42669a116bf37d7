"""The interface of every approach: fit on one cohort, then place the schools of any year.

    place = approach.fit(fitted, method)    # sees no outcome
    place(schools).expected(outcome)        # `outcome` is that of the fitted schools

So one fit serves every outcome. An outcome is NaN for a school that has none.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from statsmodels.regression.linear_model import OLS

from analysis.approaches.cohort import Cohort, membership
from analysis.arithmetic import settle
from analysis.decile import deciles

NEW = -1


@dataclass(frozen=True)
class Sets:
    """Each placed school has a set of fitted schools: its group, or its neighbours."""

    members: csr_array
    """A row per set and a column per fitted school."""
    set_of: np.ndarray
    own: np.ndarray
    """Each placed school's position among the fitted ones, or NEW."""

    @property
    def in_own_set(self) -> np.ndarray:
        return (self.own != NEW) & (self.members[self.set_of, self.own] > 0)

    def expected(self, outcome: np.ndarray, leave_out: bool = True) -> np.ndarray:
        """The mean of the set. Where that leaves no school, the mean of the band."""
        known = np.column_stack([np.nan_to_num(outcome), ~np.isnan(outcome)])
        totals = (self.members @ known)[self.set_of]
        if leave_out:
            totals -= known[self.own] * self.in_own_set[:, None]
        total, count = totals.T
        return np.divide(total, count, out=mean_of_others(outcome, self.own), where=count > 0)

    def sets(self, outcome: np.ndarray) -> csr_array:
        return self.members


@dataclass(frozen=True)
class Line:
    """Least squares of the outcome on an index, or on several features."""

    fitted: np.ndarray
    placed: np.ndarray
    """Like `fitted`, a row per school: its features, then a 1 for the intercept."""
    own: np.ndarray
    given_deciles: np.ndarray | None = None

    def expected(self, outcome: np.ndarray, leave_out: bool = True) -> np.ndarray:
        known = ~np.isnan(outcome)
        # The basis spans the same fits as the features, and has no column that repeats another.
        _, sizes, axes = np.linalg.svd(self.fitted[known], full_matrices=False)
        is_real = sizes > 1e-7 * sizes[0]
        basis = axes[is_real].T / sizes[is_real]
        fitted, placed = self.fitted @ basis, self.placed @ basis
        coefficients = OLS(outcome[known], fitted[known], hasconst=True).fit().params
        expected = placed @ coefficients
        if not leave_out:
            return expected

        # Dropping a school from a fit has a closed form, so there is no refit for each one.
        rows = np.flatnonzero((self.own != NEW) & known[self.own])
        itself = fitted[self.own[rows]]
        residual = outcome[self.own[rows]] - itself @ coefficients
        slack = 1 - (itself**2).sum(axis=1)
        alone = slack < 1e-7
        expected[rows] -= (placed[rows] * itself).sum(axis=1) * residual / np.where(alone, 1, slack)
        # A school that alone sets a coefficient is a group of one.
        expected[rows[alone]] = mean_of_others(outcome, self.own[rows[alone]])
        return expected

    def index(self, outcome: np.ndarray) -> np.ndarray:
        """What ranks the placed schools: the one feature, or else the expected outcome."""
        is_single = self.placed.shape[1] == 2
        return self.placed[:, 0] if is_single else self.expected(outcome, leave_out=False)

    def band_deciles(self, outcome: np.ndarray) -> np.ndarray:
        return deciles(pd.Series(self.index(outcome))).to_numpy()

    def sets(self, outcome: np.ndarray) -> csr_array:
        labels = self.band_deciles(outcome) if self.given_deciles is None else self.given_deciles
        return membership(labels.astype(int) - 1, np.arange(len(labels)), (10, len(labels)))


Placement = Sets | Line
Place = Callable[[Cohort], Placement]


def mean_of_others(outcome: np.ndarray, own: np.ndarray) -> np.ndarray:
    itself = np.where(own == NEW, np.nan, outcome[own])
    others = np.count_nonzero(~np.isnan(outcome)) - ~np.isnan(itself)
    return (np.nansum(outcome) - np.nan_to_num(itself)) / others


def own_rows(fitted: Cohort, schools: Cohort) -> np.ndarray:
    return pd.Index(fitted.ids).get_indexer(pd.Index(schools.ids))


def in_groups(fitted: Cohort, labels: np.ndarray, assign: Callable[[Cohort], np.ndarray]) -> Place:
    """`labels` number the fitted schools' groups from 0, and `assign` does so for other years."""

    def place(schools: Cohort) -> Sets:
        set_of = labels if schools is fitted else assign(schools)
        shape = (max(labels.max(), set_of.max()) + 1, len(fitted))
        members = membership(labels, np.arange(len(fitted)), shape)
        return Sets(members, set_of, own_rows(fitted, schools))

    return place


def among_neighbours(fitted: Cohort, find: Callable[[Cohort], csr_array]) -> Place:
    """`find` gives a row per school, with a 1 for each of its neighbours in `fitted`."""
    return lambda schools: Sets(find(schools), np.arange(len(schools)), own_rows(fitted, schools))


def on_line(
    fitted: Cohort,
    columns: list[str],
    weights: np.ndarray | None = None,
    given_deciles: np.ndarray | None = None,
) -> Place:
    """A regression on `columns`, or on the one index that `weights` make of them."""

    def design(schools: Cohort) -> np.ndarray:
        features = schools.features(columns)
        terms = features if weights is None else settle(features @ weights)
        return np.column_stack([terms, np.ones(len(schools))])

    own_design = design(fitted)
    return lambda schools: Line(
        own_design, design(schools), own_rows(fitted, schools), given_deciles
    )
