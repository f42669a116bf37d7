"""The usual range: an interval around the expected rate that is as wide as such schools vary."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.arithmetic import denoise, side
from analysis.scale import from_curve, to_curve
from analysis.settings import Method

# A gamma regression takes no zero. This is a gap of about a ten-thousandth of a point.
SMALLEST_SQUARE = 1e-12


@dataclass(frozen=True)
class RangeModel:
    bands: tuple[str, ...]
    """The grade bands with a spread of their own; any other takes the largest band's."""
    mean_square: Callable[[np.ndarray], np.ndarray]
    """The gamma regression's fit for each row of a design."""
    cuts: tuple[float, ...]
    """In spreads: the low end of the range, the two quartiles, and its high end."""

    def spread(self, scores: pd.DataFrame) -> np.ndarray:
        return np.sqrt(self.mean_square(_design(scores, self.bands)))


def fit_range(scores: pd.DataFrame, method: Method) -> RangeModel:
    """Fit on several years' scores together (grade_band, students, rate, expected)."""
    from sklearn.linear_model import GammaRegressor

    schools = scores.groupby("grade_band")["school_id"].nunique()
    # The regression fits a tiny band almost exactly, which would make its range look tiny too.
    own_spread = schools[schools >= method.schools_per_coefficient]
    bands = tuple(own_spread.index.drop([schools.idxmax()], errors="ignore"))
    residual = _residual(scores)
    squared = np.maximum(residual**2, SMALLEST_SQUARE)
    # Where every gap is the same the fit starts at its answer, and Newton's method warns.
    solver = "newton-cholesky" if np.ptp(squared) else "lbfgs"
    # The penalty only keeps a constant column from making the fit singular.
    squares = GammaRegressor(alpha=1e-10, solver=solver, tol=1e-10)
    design = _design(scores, bands)
    squares.fit(design, squared)
    tail = (100 - method.range_coverage) / 2
    standardised = residual / np.sqrt(squares.predict(design))
    cuts = np.percentile(standardised, [tail, 25, 75, 100 - tail])
    return RangeModel(bands, squares.predict, tuple(map(float, cuts)))


def usual_range(scores: pd.DataFrame, model: RangeModel) -> pd.DataFrame:
    """range_low, range_high, and range_side: the side on which the rate is outside, or "".

    middle_low, middle_high: the same for the middle half of such schools.
    quarter: `higher` or `lower` for a rate on or beyond an edge of that half, or "".
    """
    centre, spread = to_curve(scores["expected"]), model.spread(scores)
    low, middle_low, middle_high, high = (from_curve(centre + spread * cut) for cut in model.cuts)
    rate, spreads = scores["rate"], pd.Series(_residual(scores) / spread, scores.index)
    _, first_quartile, third_quartile, _ = model.cuts
    return pd.DataFrame(
        {
            "range_low": low,
            "range_high": high,
            "range_side": side(denoise(rate - high) > 0, denoise(rate - low) < 0),
            "middle_low": middle_low,
            "middle_high": middle_high,
            "quarter": side(
                denoise(spreads - third_quartile) >= 0, denoise(spreads - first_quartile) <= 0
            ),
        }
    )


def _residual(scores: pd.DataFrame) -> np.ndarray:
    return to_curve(scores["rate"]) - to_curve(scores["expected"])


def _design(scores: pd.DataFrame, bands: tuple[str, ...]) -> np.ndarray:
    dummies = [np.asarray(scores["grade_band"]) == band for band in bands]
    return np.column_stack([np.log(scores["students"]), scores["expected"] / 100, *dummies])
