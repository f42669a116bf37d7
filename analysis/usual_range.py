"""The usual range: an interval around the expected rate that is as wide as such schools vary."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.linear_model import GammaRegressor

from analysis.arithmetic import denoise, side
from analysis.settings import Method

# A gamma regression takes no zero. This is a gap of about a ten-thousandth of a point.
SMALLEST_SQUARE = 1e-12


@dataclass(frozen=True)
class RangeModel:
    bands: tuple[str, ...]
    """The grade bands with a spread of their own; any other takes the largest band's."""
    squares: GammaRegressor
    low: float
    high: float

    def spread(self, scores: pd.DataFrame) -> np.ndarray:
        return np.sqrt(self.squares.predict(_design(scores, self.bands)))


def fit_range(scores: pd.DataFrame, method: Method) -> RangeModel:
    """Fit on several years' scores together (grade_band, students, rate, expected)."""
    schools = scores.groupby("grade_band")["school_id"].nunique()
    # The regression fits a tiny band almost exactly, which would make its range look tiny too.
    own_spread = schools[schools >= method.schools_per_coefficient]
    bands = tuple(own_spread.index.drop([schools.idxmax()], errors="ignore"))
    residual = _angle(scores["rate"]) - _angle(scores["expected"])
    squared = np.maximum(residual**2, SMALLEST_SQUARE)
    # Where every gap is the same the fit starts at its answer, and Newton's method warns.
    solver = "newton-cholesky" if np.ptp(squared) else "lbfgs"
    # The penalty only keeps a constant column from making the fit singular.
    squares = GammaRegressor(alpha=1e-10, solver=solver, tol=1e-10)
    squares.fit(_design(scores, bands), squared)
    tail = (100 - method.range_coverage) / 2
    standardised = residual / np.sqrt(squares.predict(_design(scores, bands)))
    low, high = np.percentile(standardised, [tail, 100 - tail])
    return RangeModel(bands, squares, float(low), float(high))


def usual_range(scores: pd.DataFrame, model: RangeModel) -> pd.DataFrame:
    """range_low, range_high, and range_side: the side on which the rate is outside, or ""."""
    centre, spread = _angle(scores["expected"]), model.spread(scores)
    low, high = _rate(centre + spread * model.low), _rate(centre + spread * model.high)
    rate = scores["rate"]
    outside = side(denoise(rate - high) > 0, denoise(rate - low) < 0)
    return pd.DataFrame({"range_low": low, "range_high": high, "range_side": outside})


def _design(scores: pd.DataFrame, bands: tuple[str, ...]) -> np.ndarray:
    dummies = [scores["grade_band"] == band for band in bands]
    return np.column_stack([np.log(scores["students"]), scores["expected"] / 100, *dummies])


def _angle(rate: pd.Series) -> np.ndarray:
    return np.arcsin(np.sqrt(rate.to_numpy() / 100))


def _rate(angle: np.ndarray) -> np.ndarray:
    return 100 * np.sin(np.clip(angle, 0, np.pi / 2)) ** 2
