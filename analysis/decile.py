"""The need decile (proclivity): a rank on poverty, English learners and disabilities."""

import numpy as np
import pandas as pd

from analysis.arithmetic import denoise
from analysis.panel import present
from analysis.tables import NEED_SHARES


def mean_need_rank(schools: pd.DataFrame) -> pd.Series:
    return denoise(schools[present(schools, NEED_SHARES)]).rank(method="average").mean(axis=1)


def deciles(score: pd.Series) -> pd.Series:
    """1 to 10 by position, 10 for the highest scores. Ties keep their row order: id order."""
    position = denoise(score).rank(method="first") - 1
    return pd.Series(np.floor(10 * position / len(score)) + 1, score.index)


def need_decile(schools: pd.DataFrame) -> pd.Series:
    return deciles(mean_need_rank(schools))
