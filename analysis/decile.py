"""The need decile (proclivity): a rank on poverty, English learners and disabilities."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from analysis.arithmetic import denoise
from analysis.panel import present
from analysis.tables import NEED_SHARES


def mean_need_rank(schools: pd.DataFrame) -> pd.Series:
    return denoise(schools[present(schools, NEED_SHARES)]).rank(method="average").mean(axis=1)


def deciles(score: ArrayLike) -> np.ndarray:
    """1 to 10 by position, 10 for the highest scores. Ties keep their row order: id order."""
    place = positions(score)
    return 10 * place // len(place) + 1


def positions(score: ArrayLike) -> np.ndarray:
    """From 0, for the lowest."""
    return denoise(np.asarray(score)).argsort(kind="stable").argsort()


def need_decile(schools: pd.DataFrame) -> pd.Series:
    rank = mean_need_rank(schools)
    return pd.Series(deciles(rank), schools.index, float).where(rank.notna())
