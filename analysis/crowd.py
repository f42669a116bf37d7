"""Where most schools lie by rate and expected rate, in cells too coarse to show any one of them."""

from dataclasses import dataclass

import pandas as pd

FEWEST_IN_A_CELL = 5
CELL_SIZES = (1, 2, 5)
"""In points."""
MOST_CELLS_ACROSS = 20


@dataclass(frozen=True)
class Crowd:
    size: int
    cells: list[tuple[int, int, int]]
    """The lowest expected rate and rate of each cell, and its number of schools."""


def crowd(scores: pd.DataFrame) -> Crowd:
    """Of one year's `scores`. A thin cell is left out: a lone school could be found by its rate."""
    spread = scores["rate"].quantile(0.99) - scores["rate"].quantile(0.01)
    size = next((size for size in CELL_SIZES if spread <= size * MOST_CELLS_ACROSS), CELL_SIZES[-1])
    # A rate of 100 belongs to the last cell.
    corners = (scores[["expected", "rate"]].clip(upper=100 - size) // size * size).astype(int)
    counts = corners.groupby(["expected", "rate"]).size()
    full = counts[counts >= FEWEST_IN_A_CELL].reset_index()
    return Crowd(size, [(x, y, schools) for x, y, schools in full.to_numpy().tolist()])
