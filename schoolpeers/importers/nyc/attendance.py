"""End-of-Year Attendance and Chronic Absenteeism: by school, district, borough or for the city.

The four workbooks have the same columns but the first. Each has a sheet for all students, and six
that divide them into groups.
"""

import pandas as pd

from analysis.tables import EVERYONE
from schoolpeers.folder import cells
from schoolpeers.importers.numbers import number
from schoolpeers.importers.nyc import dbn
from schoolpeers.importers.nyc.extract import Extract, FileKind
from schoolpeers.importers.nyc.groups import GROUPS
from schoolpeers.importers.report import some

CITY = "New York City"


def read(sheet: Extract) -> dict[str, pd.DataFrame]:
    group = sheet.plain("category").map(GROUPS)
    if len(others := sheet["category"][group.isna()]):
        sheet.report.dropped.append(f"{sheet.place}: groups that are not known ({some(others)})")
    spelled = sheet.plain("grade").replace("pk in k-12 schools", "pk")
    grade = cells.each_distinct(spelled, cells.grade)
    no_grade = (grade == "") | (sheet["grade"] == "")
    sheet.refuse("grade", no_grade & group.notna(), "is not a grade, or All Grades.")
    sheet = sheet.where((group == EVERYONE) | (group.notna() & (grade == "all")))
    if "dbn" in sheet.headers:
        sheet = dbn.schools_only(sheet)
    rows = _counts(sheet).assign(group=group[sheet.rows.index], grade=grade[sheet.rows.index])
    everyone, all_grades = rows["group"] == EVERYONE, rows["grade"] == "all"
    if "dbn" not in sheet.headers:
        rows["area"] = _areas(sheet)
        return {"totals": rows[everyone & all_grades], "group_totals": rows[all_grades]}
    rows["school_id"] = sheet["dbn"]
    return {
        "attendance": rows[everyone].drop(columns="group"),
        "groups": rows[all_grades],
        "names": dbn.names(sheet.where(everyone), rows["year"][everyone]),
    }


def _areas(sheet: Extract) -> pd.Series | str:
    return sheet["area"].str.lstrip("0").str.title() if "area" in sheet.headers else CITY


def _counts(sheet: Extract) -> pd.DataFrame:
    students, absent = sheet.counts("students"), sheet.counts("absent")
    sheet.refuse("absent", number(absent) > number(students), "is more than the students counted.")
    return pd.DataFrame(
        {"year": sheet.years("year"), "students": students, "chronically_absent": absent}
    )


KIND = FileKind(
    "attendance",
    columns={
        "grade": "grade",
        "category": "category",
        "year": "year school_year",
        # Open Data's copy drops the `#`, and calls the percentage `chronically_absent_1`.
        "students": "num_contributing_10_total_days (num_)?contributing_10_.*",
        "absent": "num_chronically_absent chronically_absent",
    },
    optional={"dbn": "dbn", "name": "school_name", "area": "district borough"},
    read=read,
)
