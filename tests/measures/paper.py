"""Cities small enough to work out on paper."""

import numpy as np
import pandas as pd

from analysis.panel import adjusted_schools, build_panel
from analysis.settings import Method, Years
from analysis.tables import KEY, SHARES, Tables

YEARS = Years(
    baseline="2018-19",
    excluded=("2019-20", "2020-21"),
    robustness=("2021-22",),
    scored=("2022-23", "2023-24", "2024-25"),
    composition_start="2020-21",
)
METHOD = Method()
ABOUT = {
    "sector": "district",
    "grade_band": "elementary",
    "admission": "open",
    "topics": "",
    "district": "",
    "region": "",
}
MARKS = {">": "above", "<": "below"}


def row(school_id, year="2024-25", **values):
    """A school-year. A share is 10 unless given; `>95`, `<5` and None are what they look like."""
    usual = {"rate": 30, "students": 100, "enrollment": 100, "grade": "all", "demographics": True}
    return {"school_id": school_id, "year": year, **ABOUT, **usual} | {
        **{share: values.pop(share.removeprefix("pct_"), 10) for share in SHARES},
        **values,
    }


def tables(rows, outcomes=()):
    """`outcomes` are (school_id, year, measure, pct, students)."""
    rows = pd.DataFrame(rows, dtype=object).sort_values(["school_id", "year"], kind="stable")
    keys = rows[["school_id", "year"]].astype("str")
    attendance = keys.assign(
        grade=rows["grade"].astype("str"),
        students=rows["students"].astype(float),
        chronically_absent=np.nan,
        source="",
        **_marked("pct_chronically_absent", rows["rate"]),
    )
    demographics = keys.assign(enrollment=rows["enrollment"].astype(float))
    for share in SHARES:
        demographics = demographics.assign(**_marked(share, rows[share]))
    return Tables(
        schools=rows.drop_duplicates("school_id")[["school_id", *ABOUT]].astype("str"),
        attendance=attendance,
        demographics=demographics[rows["demographics"].astype(bool) & (rows["grade"] == "all")],
        outcomes=_outcomes(outcomes),
        benchmark=pd.DataFrame(),
        totals=pd.DataFrame(),
        groups=pd.DataFrame(),
        group_totals=pd.DataFrame(),
    )


def panel(rows, method=METHOD, years=YEARS):
    return build_panel(tables(rows), years, method)


def schools(rows, method=METHOD):
    return adjusted_schools(panel(rows, method), "2024-25")


def _outcomes(rows):
    rows = pd.DataFrame(rows, columns=[*KEY, "measure", "pct", "students"], dtype=object)
    table = rows[[*KEY, "measure"]].astype("str").assign(**_marked("pct", rows["pct"]))
    table = table.astype({"pct": float, "pct_mark": "str"})
    return table.assign(students=rows["students"].astype(float)).sort_values(KEY)


def _marked(column, cells):
    marks = ["missing" if cell is None else MARKS.get(str(cell)[0], "") for cell in cells]
    values = [np.nan if cell is None else float(str(cell).lstrip("<>")) for cell in cells]
    return {column: values, f"{column}_mark": marks}
