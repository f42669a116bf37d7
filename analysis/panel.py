"""One row per school and year: the values that the measures use, and who is compared."""

from enum import StrEnum

import numpy as np
import pandas as pd

from analysis.arithmetic import a_year_earlier, denoise
from analysis.settings import Method
from analysis.tables import KEY, SHARES, Mark, Tables, exact

LIKE_SCHOOLS = ["year", "sector", "grade_band"]


class LeftOut(StrEnum):
    """Why a school is not among a year's adjusted schools. The first that applies is given."""

    SECTOR = "sector"
    NO_RATE = "no_rate"
    NO_DEMOGRAPHICS = "no_demographics"
    NO_STUDENTS = "no_students"
    TOO_SMALL = "too_small"
    EXTREME_RATE = "extreme_rate"


def build_panel(tables: Tables, method: Method) -> pd.DataFrame:
    """Every school-year that has an attendance or a demographics row, sorted by id and year.

    rate: the rate to compute with, NaN for a bound (pct_chronically_absent keeps the bound).
    Each share: the value to compute with. `<share>_given` is what the folder said, and
    `<share>_mark` tells a stand-in from a published value. `<share>_carried`: the stand-in is
    the school's own share of the year before.
    """
    totals = tables.attendance[tables.attendance["grade"] == "all"].drop(columns="grade")
    panel = (
        totals.merge(tables.demographics.assign(has_demographics=True), on=KEY, how="outer")
        .merge(_school_types(tables.schools, method), on="school_id")
        .sort_values(KEY, ignore_index=True)
    )
    marks = list(panel.filter(regex="_mark$").columns)
    panel[marks] = panel[marks].fillna(Mark.MISSING.value)
    panel["source"] = panel["source"].fillna("")
    panel["has_demographics"] = panel["has_demographics"].notna()
    panel["adjusted_sector"] = panel["sector"].isin(method.adjusted_sectors)
    panel["rate"] = exact(panel, "pct_chronically_absent")

    enrollment = panel["enrollment_given"] = panel["enrollment"].where(panel["enrollment"] > 0)
    panel["students_filled"] = panel["students"].isna() & enrollment.notna()
    panel["students"] = panel["students"].fillna(enrollment)
    panel["enrollment"] = _fill_missing(enrollment, panel)
    panel["log_enrollment"] = np.log(panel["enrollment"])
    for share in SHARES:
        carried = _belied_bounds(panel, share, method)
        panel[f"{share}_carried"] = is_carried = carried.notna()
        panel[f"{share}_mark"] = panel[f"{share}_mark"].mask(is_carried, Mark.SUPPRESSED.value)
        panel[f"{share}_given"] = panel[share] = panel[share].mask(is_carried)
        panel[share] = carried.fillna(_fill_missing(_replace_upper_bounds(panel, share), panel))
    panel["poverty_top_coded"] = (panel["pct_poverty_mark"] == Mark.ABOVE).astype(float)

    panel["left_out"] = _left_out(panel, method)
    panel["adjusted"] = panel["left_out"] == ""
    return panel


def adjusted_schools(panel: pd.DataFrame, year: str) -> pd.DataFrame:
    """The year's adjusted schools in id order, which is the order that breaks every tie."""
    return panel[panel["adjusted"] & (panel["year"] == year)].reset_index(drop=True)


def present(schools: pd.DataFrame, columns: tuple[str, ...]) -> list[str]:
    """Those of `columns` that these schools have. Once filled, a column is whole or empty."""
    return [column for column in columns if not schools[column].hasnans]


def _school_types(schools: pd.DataFrame, method: Method) -> pd.DataFrame:
    types = schools[["school_id", "sector", "grade_band", "topics", "district", "region"]]
    adjusted = schools["sector"].isin(method.adjusted_sectors)
    stated = schools[adjusted & (schools["admission"] != "")]
    commonest = stated.groupby("grade_band")["admission"].agg(lambda band: band.mode().iloc[0])
    usual = schools["grade_band"].map(commonest.to_dict()).astype("str").fillna("")
    filled = adjusted & (schools["admission"] == "") & (usual != "")
    return types.assign(admission=schools["admission"].mask(filled, usual), admission_filled=filled)


def _median_among(values: pd.Series, panel: pd.DataFrame, columns: list[str]) -> pd.Series:
    return values.groupby([panel[column] for column in columns]).transform("median")


def _belied_bounds(panel: pd.DataFrame, share: str, method: Method) -> pd.Series:
    """The school's own share a year earlier, where that was far over this year's `<x`.

    Publishers also hide a large group so that a small one cannot be worked out from it. Read as
    a bound, that turns a school that is 97% Black into one that is 1% Black.
    """
    before = a_year_earlier(panel, exact(panel, share))
    is_bound = panel[f"{share}_mark"] == Mark.BELOW
    return before.where(is_bound & (denoise(before - panel[share]) > method.bound_jump))


def _replace_upper_bounds(panel: pd.DataFrame, share: str) -> pd.Series:
    """`<x` becomes the smaller of x / 2 and the median published by like schools."""
    typical = _median_among(exact(panel, share), panel, LIKE_SCHOOLS)
    stand_in = np.fmin(panel[share] / 2, typical)
    return panel[share].mask(panel[f"{share}_mark"] == Mark.BELOW, stand_in)


def _fill_missing(values: pd.Series, panel: pd.DataFrame) -> pd.Series:
    filled = values
    # The last group matters only where several sectors are adjusted and one lacks the column.
    for group in (LIKE_SCHOOLS, ["year", "sector"], ["year", "adjusted_sector"]):
        filled = filled.fillna(_median_among(values, panel, group))
    return filled.where(panel["has_demographics"])


def _left_out(panel: pd.DataFrame, method: Method) -> np.ndarray:
    reasons = {
        LeftOut.SECTOR: ~panel["adjusted_sector"],
        LeftOut.NO_RATE: panel["rate"].isna(),
        LeftOut.NO_DEMOGRAPHICS: ~panel["has_demographics"],
        LeftOut.NO_STUDENTS: panel["students"].isna(),
        LeftOut.TOO_SMALL: panel["students"] < method.min_students,
        LeftOut.EXTREME_RATE: panel["rate"].isin([0, 100]),
    }
    return np.select(list(reasons.values()), [reason.value for reason in reasons], "")
