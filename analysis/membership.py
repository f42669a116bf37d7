"""Sets of schools as a sparse matrix, so that one product gives a total for every set."""

from typing import TypeAlias

import numpy as np
import scipy
from numpy.typing import ArrayLike

Membership: TypeAlias = "scipy.sparse.csr_array"
"""A row per set and a column per school, with a 1 for each member."""


def membership(sets: ArrayLike, members: ArrayLike, shape: tuple[int, int]) -> Membership:
    rows, columns = np.asarray(sets, np.int32), np.asarray(members, np.int32)
    return scipy.sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)
