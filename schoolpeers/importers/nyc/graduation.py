"""Graduation results: the share of a class that graduated in four years, by the end of August."""

import pandas as pd

from analysis.settings import shift_year
from schoolpeers.importers.nyc import dbn
from schoolpeers.importers.nyc.extract import Extract, FileKind
from schoolpeers.importers.nyc.groups import GROUP_SHEETS


def read(sheet: Extract) -> dict[str, pd.DataFrame]:
    on_time = sheet.plain("cohort") == "4 year august"
    sheet = dbn.schools_only(sheet.where(on_time & (sheet.plain("category") == "all students")))
    # The cohort year is the autumn of ninth grade, so cohort 2021 graduates in 2024-25.
    entered = sheet.years("entered", "autumn")
    rows = {
        "school_id": sheet["dbn"],
        "year": entered.map(lambda year: year and shift_year(year, 3)),
        "measure": "graduation",
        "students": sheet.counts("students"),
        "pct": sheet.percents("graduated", fractions=sheet.in_fractions("graduated")),
    }
    return {"outcomes": pd.DataFrame(rows)}


KIND = FileKind(
    "graduation results",
    columns={
        "dbn": "dbn",
        "category": "category",
        "entered": "cohort_year",
        "cohort": "cohort",
        "students": "num_total_cohort",
        "graduated": "pct_grads",
    },
    read=read,
    skip_later=GROUP_SHEETS,
)
