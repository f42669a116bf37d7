"""End-of-Year Attendance and Chronic Absenteeism: by school, district, borough or for the city.

The four workbooks have the same columns but the first. Each has a sheet for all students, and an
STH sheet that divides them into those in temporary housing and the rest.
"""

import pandas as pd

from schoolpeers.folder import cells
from schoolpeers.importers.extract import Extract, number
from schoolpeers.importers.nyc import dbn
from schoolpeers.importers.publisher import FileKind

CITY = "New York City"
ALL_STUDENTS, HOUSED, UNHOUSED = "all students", "not sth", "sth"


def read(sheet: Extract) -> dict[str, pd.DataFrame]:
    sheet = sheet.where(sheet.plain("category").isin([ALL_STUDENTS, HOUSED, UNHOUSED]))
    if "dbn" in sheet.headers:
        sheet = dbn.schools_only(sheet)
    grade = cells.grades(sheet.plain("grade").replace("pk in k-12 schools", "pk"))
    sheet.refuse("grade", (grade == "") | (sheet["grade"] == ""), "is not a grade, or All Grades.")
    everyone = sheet.plain("category") == ALL_STUDENTS
    if "dbn" not in sheet.headers:
        return {"totals": _totals(sheet.where(everyone & (grade == "all")))}
    students = sheet.where(everyone)
    rates = _counts(students).assign(school_id=students["dbn"], grade=grade[everyone])
    by_housing = sheet.where(~everyone & (grade == "all"))
    housing = pd.DataFrame(
        {
            "school_id": by_housing["dbn"],
            "year": by_housing.years("year"),
            "category": by_housing.plain("category"),
            "students": by_housing.counts("students"),
        }
    )
    return {"attendance": rates, "sth": housing, "names": dbn.names(students, rates["year"])}


def _counts(sheet: Extract) -> pd.DataFrame:
    students, absent = sheet.counts("students"), sheet.counts("absent")
    sheet.refuse("absent", number(absent) > number(students), "is more than the students counted.")
    return pd.DataFrame(
        {"year": sheet.years("year"), "students": students, "chronically_absent": absent}
    )


def _totals(sheet: Extract) -> pd.DataFrame:
    area = sheet["area"].str.lstrip("0").str.title() if "area" in sheet.headers else CITY
    return _counts(sheet).assign(area=area)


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
