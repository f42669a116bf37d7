"""One row per school and year: the values that the measures use, and who is compared."""

from enum import StrEnum

import numpy as np
import pandas as pd

from analysis.arithmetic import a_year_earlier, first_that_applies
from analysis.breaks import follows_break
from analysis.makeup import lacks_shares, makeup, with_borrowed_year
from analysis.outcome import ABSENCE
from analysis.settings import Method, Years
from analysis.tables import KEY, SHARES, Mark, Tables, exact_absence

EXTREMES = (0, 100)
"""A rate of absence that is exactly one of these is taken for a fault in the records."""


class LeftOut(StrEnum):
    """Why a school is not among a year's adjusted schools. The first that applies is given."""

    SECTOR = "sector"
    NO_RATE = "no_rate"
    NO_DEMOGRAPHICS = "no_demographics"
    NO_NEED = "no_need"
    NO_STUDENTS = "no_students"
    TOO_SMALL = "too_small"
    EXTREME_RATE = "extreme_rate"


def build_panel(tables: Tables, years: Years, method: Method) -> pd.DataFrame:
    """Every school-year that has an attendance or a demographics row, sorted by id and year.

    rate: the rate to compute with, NaN for a bound, which the published column keeps.
    prior_rate: the year before's, unless a break comes between. `makeup` describes the shares.
    borrowed: they are the year before's, since the latest year has none yet.
    """
    types = _school_types(tables.schools, method)
    totals = tables.attendance[tables.attendance["grade"] == "all"].drop(columns="grade")
    # An outer merge sorts by its key.
    panel = totals.merge(_makeups(tables, totals, types, years, method), on=KEY, how="outer")
    panel = panel.merge(types, on="school_id")
    for mark in panel.columns[panel.columns.str.endswith("_mark")]:
        panel[mark] = panel[mark].fillna(Mark.MISSING.value)
    for flag in ("has_demographics", "has_need", "borrowed", *(f"{s}_carried" for s in SHARES)):
        panel[flag] = panel[flag].eq(True)
    panel["poverty_top_coded"] = panel["poverty_top_coded"].fillna(0)
    panel["source"] = panel["source"].fillna("")
    rate = panel["rate"] = exact_absence(panel)
    is_new_count = follows_break(years.breaks, ABSENCE, panel)
    panel["prior_rate"] = a_year_earlier(panel, rate).mask(is_new_count)
    panel["students_filled"] = panel["students"].isna() & panel["enrollment_given"].notna()
    panel["students"] = panel["students"].fillna(panel["enrollment_given"])
    panel["log_enrollment"] = np.log(panel["enrollment"])
    panel["left_out"] = left_out(panel, method)
    panel["adjusted"] = panel["left_out"] == ""
    return panel


def adjusted_schools(panel: pd.DataFrame, year: str) -> pd.DataFrame:
    """The year's adjusted schools in id order, which is the order that breaks every tie."""
    return panel[panel["adjusted"] & (panel["year"] == year)].reset_index(drop=True)


def present(schools: pd.DataFrame, columns: tuple[str, ...]) -> list[str]:
    """Those of `columns` that these schools have. Once filled, a column is whole or empty."""
    return [column for column in columns if not schools[column].hasnans]


def _makeups(
    tables: Tables, totals: pd.DataFrame, types: pd.DataFrame, years: Years, method: Method
) -> pd.DataFrame:
    alike = types[["school_id", "sector", "grade_band", "adjusted_sector"]]
    rows = tables.demographics.merge(alike, on="school_id").sort_values(KEY)
    makeups = makeup(rows, years, method).drop(columns=alike.columns[1:])
    if lacks_shares(tables.demographics, years.latest):
        rated = totals.loc[totals["year"] == years.latest, "school_id"]
        makeups = with_borrowed_year(makeups, years.latest, rated)
    return makeups.assign(has_demographics=True)


def _school_types(schools: pd.DataFrame, method: Method) -> pd.DataFrame:
    types = schools[["school_id", "sector", "grade_band", "topics", "district", "region"]]
    adjusted = schools["sector"].isin(method.adjusted_sectors)
    stated = schools[adjusted & (schools["admission"] != "")]
    commonest = stated.groupby("grade_band")["admission"].agg(lambda band: band.mode().iloc[0])
    usual = schools["grade_band"].map(commonest.to_dict()).astype("str").fillna("")
    filled = adjusted & (schools["admission"] == "") & (usual != "")
    return types.assign(
        admission=schools["admission"].mask(filled, usual),
        admission_filled=filled,
        adjusted_sector=adjusted,
    )


def left_out(panel: pd.DataFrame, method: Method) -> pd.Series:
    reasons = {
        LeftOut.SECTOR: ~panel["adjusted_sector"],
        LeftOut.NO_RATE: panel["rate"].isna(),
        LeftOut.NO_DEMOGRAPHICS: ~panel["has_demographics"],
        LeftOut.NO_NEED: ~panel["has_need"],
        LeftOut.NO_STUDENTS: panel["students"].isna(),
        LeftOut.TOO_SMALL: panel["students"] < method.min_students,
        LeftOut.EXTREME_RATE: panel["rate"].isin(EXTREMES),
    }
    return first_that_applies(reasons)
