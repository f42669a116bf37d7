"""The interface of every approach: fit on one cohort, then place the schools of any year.

    place = approach.fit(fitted, method)    # sees no outcome
    place(schools).expected(outcome)        # `outcome` is that of the fitted schools

So one fit serves every outcome. An outcome is NaN for a school that has none.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from analysis.approaches.cohort import Cohort
from analysis.arithmetic import denoise
from analysis.decile import deciles
from analysis.membership import Membership, membership

NEW = -1


class Expected(NamedTuple):
    """Each placed school's outcome, with the school left out of its group or fit, and kept in."""

    left_out: np.ndarray
    kept_in: np.ndarray


@dataclass(frozen=True)
class Sets:
    """Each placed school has a set of fitted schools: its group, or its neighbours."""

    members: Membership
    """A row per set and a column per fitted school."""
    set_of: np.ndarray
    own: np.ndarray
    """Each placed school's position among the fitted ones, or NEW."""

    @cached_property
    def in_own_set(self) -> np.ndarray:
        return (self.own != NEW) & (self.members[self.set_of, self.own] > 0)

    def expected(self, outcome: np.ndarray) -> Expected:
        """The mean of the set. Where that leaves no school, the mean of the band."""
        known = np.column_stack([np.nan_to_num(outcome), ~np.isnan(outcome)])
        kept_in = (self.members @ known)[self.set_of]
        left_out = kept_in - known[self.own] * self.in_own_set[:, None]
        band = mean_of_others(outcome, self.own)

        def mean(total: np.ndarray, count: np.ndarray) -> np.ndarray:
            return np.divide(total, count, out=band.copy(), where=count > 0)

        return Expected(mean(*left_out.T), mean(*kept_in.T))

    def sets(self, expected: Expected) -> Membership:
        return self.members


@dataclass(frozen=True)
class Line:
    """Least squares of the outcome on an index, or on several features."""

    fitted: np.ndarray
    placed: np.ndarray
    """Like `fitted`, a row per school: its features, then a 1 for the intercept."""
    own: np.ndarray
    given_deciles: np.ndarray | None = None

    def expected(self, outcome: np.ndarray) -> Expected:
        known = ~np.isnan(outcome)
        # The basis spans the same fits as the features, and its columns are orthonormal. So least
        # squares is one product, even where a feature repeats another.
        _, sizes, axes = np.linalg.svd(self.fitted[known], full_matrices=False)
        is_real = sizes > 1e-7 * sizes[0]
        basis = axes[is_real].T / sizes[is_real]
        fitted, placed = self.fitted @ basis, self.placed @ basis
        coefficients = outcome[known] @ fitted[known]
        kept_in = placed @ coefficients

        # Dropping a school from a fit has a closed form, so there is no refit for each one.
        rows = np.flatnonzero((self.own != NEW) & known[self.own])
        itself = fitted[self.own[rows]]
        residual = outcome[self.own[rows]] - itself @ coefficients
        slack = 1 - (itself**2).sum(axis=1)
        alone = slack < 1e-7
        left_out = kept_in.copy()
        left_out[rows] -= (placed[rows] * itself).sum(axis=1) * residual / np.where(alone, 1, slack)
        # A school that alone sets a coefficient is a group of one.
        left_out[rows[alone]] = mean_of_others(outcome, self.own[rows[alone]])
        return Expected(left_out, kept_in)

    def band_deciles(self, expected: Expected) -> np.ndarray:
        """Of the one feature, or else of the expected outcome."""
        is_single = self.placed.shape[1] == 2
        return deciles(self.placed[:, 0] if is_single else expected.kept_in)

    def sets(self, expected: Expected) -> Membership:
        labels = self.band_deciles(expected) if self.given_deciles is None else self.given_deciles
        return membership(labels.astype(int) - 1, np.arange(len(labels)), (10, len(labels)))


Placement = Sets | Line
Place = Callable[[Cohort], Placement]


def mean_of_others(outcome: np.ndarray, own: np.ndarray) -> np.ndarray:
    itself = np.where(own == NEW, np.nan, outcome[own])
    others = np.count_nonzero(~np.isnan(outcome)) - ~np.isnan(itself)
    return (np.nansum(outcome) - np.nan_to_num(itself)) / others


def own_rows(fitted: Cohort, schools: Cohort) -> np.ndarray:
    rows = np.searchsorted(fitted.ids, schools.ids).clip(max=len(fitted) - 1)
    return np.where(fitted.ids[rows] == schools.ids, rows, NEW)


def in_groups(fitted: Cohort, labels: np.ndarray, assign: Callable[[Cohort], np.ndarray]) -> Place:
    """`labels` number the fitted schools' groups from 0, and `assign` does so for other years."""

    def place(schools: Cohort) -> Sets:
        set_of = labels if schools is fitted else assign(schools)
        shape = (max(labels.max(), set_of.max()) + 1, len(fitted))
        members = membership(labels, np.arange(len(fitted)), shape)
        return Sets(members, set_of, own_rows(fitted, schools))

    return place


def among_neighbours(fitted: Cohort, find: Callable[[Cohort], Membership]) -> Place:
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
        terms = features if weights is None else denoise(features @ weights)
        return np.column_stack([terms, np.ones(len(schools))])

    own_design = design(fitted)
    return lambda schools: Line(
        own_design, design(schools), own_rows(fitted, schools), given_deciles
    )
