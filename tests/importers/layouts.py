"""Invented schools, written out in the layouts that the publishers use."""

import csv

import xlsxwriter

YEARS = ("2022-23", "2023-24", "2024-25")
SCHOOLS = [f"01M{900 + n}" for n in range(12)]
FIRST, SECOND = SCHOOLS[:2]
CHARTER = "84K990"
GRADE_COLUMNS = ["3K", "PK (Half Day & Full Day)", "K", *range(1, 13)]
CHICAGO_SCHOOL = "150162990259001"


def save(path, rows, encoding="utf-8", delimiter=","):
    """Rows (dicts) as a CSV file, or a dict of them, by sheet, as a workbook."""
    if path.suffix != ".xlsx":
        with path.open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(grid(rows))
        return
    with xlsxwriter.Workbook(path, {"strings_to_formulas": False}) as workbook:
        for name, sheet_rows in rows.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(grid(sheet_rows)):
                sheet.write_row(number, 0, row)


def grid(rows):
    if not isinstance(rows[0], dict):
        return rows
    header = list(dict.fromkeys(name for row in rows for name in row))
    return [header, *([row.get(name, "") for name in header] for row in rows)]


def renamed(rows, names):
    return [{names.get(name, name): value for name, value in row.items()} for row in rows]


def attendance_row(who, year, students=200, absent=50, grade="All Grades", category="All Students"):
    """`who` is a DBN, or the columns that stand in its place."""
    if isinstance(who, str):
        who = {"DBN": who, "School Name": f"P.S. 0{who[-2:]} Invented"}
    counted = not isinstance(absent, str) and not isinstance(students, str)
    return {
        **who,
        "Grade": grade,
        "Category": category,
        "Year": year,
        "# Total Days": 36000,
        "# Days Absent": 3000,
        "# Days Present": 33000,
        "% Attendance": 91.66666667,
        "# Contributing 10+ Total Days and 1+ Pres Day": students,
        "# Chronically Absent": absent,
        "% Chronically Absent": 100 * absent / students if counted else "s",
    }


def attendance(years=YEARS):
    """The nth school has 40 + n of its 200 students chronically absent."""
    return [
        attendance_row(dbn, year, absent=40 + n) for n, dbn in enumerate(SCHOOLS) for year in years
    ]


def snapshot_row(dbn, year, grades=("K", 1, 2, 3, 4, 5), **changes):
    row = {"DBN": dbn, "School Name": f"P.S. 0{dbn[-2:]} Invented", "Year": year}
    row["Total Enrollment"] = 180
    row |= {f"Grade {grade}": 180 // len(grades) * (grade in grades) for grade in GRADE_COLUMNS}
    shares = {"Asian": 0.1, "Black": 0.3, "Hispanic": 0.45, "White": 0.15}
    shares |= {
        "Students with Disabilities": 0.2,
        "English Language Learners": 0.05,
        "Poverty": 0.75,
    }
    for group, share in shares.items():
        row |= {f"# {group}": round(180 * share), f"% {group}": share}
    return row | {"Economic Need Index": 0.7} | changes


def snapshot(years=YEARS):
    return [snapshot_row(dbn, year) for dbn in SCHOOLS for year in years]


def quality_row(
    dbn, autumn, attending, comparison="", students=100, metric="chronic_absent_ems_all"
):
    return {
        "School Year": autumn,
        "Report Year": autumn + 1,
        "DBN": dbn,
        "School Name": "Invented Charter School",
        "Metric Variable Name": metric,
        "Metric Display Name": "Percentage of Students with >90% Attendance",
        "Number of Students": students,
        "Metric Value": attending,
        "Comparison Group Average": comparison,
    }


def quality_workbook(*schools):
    """Each school is (DBN, type, students, share attending, comparison)."""
    metric = "Percentage of Students with >90% Attendance"
    margin = ["", "", ""]
    header = ["DBN", "School Type"]
    header += [f"{kind} - {metric}" for kind in ("N count", "Metric Value", "Comparison Group")]
    return {
        "Summary": [[""], ["", "Summary"], [""], [*margin, "DBN", "School Type", metric]],
        "Instruction and Performance": [
            *([""], ["", "Instruction and Performance"], [""], margin + header, [""]),
            *(margin + list(school) for school in schools),
        ],
    }


def directory_row(dbn, *programmes, high=False, **more):
    """Each programme is (method, seats) or (method, seats, topic)."""
    name = f"Invented School ({dbn})"
    row = {"dbn": dbn, "school_name": name} if high else {"schooldbn": dbn, "name": name}
    if high:
        row |= {"specialized": "", "international": "", "transfer": ""}
    stems = (
        ("method", "seats9ge", "interest") if high else ("admissionsmethod_prog", "geseats_prog")
    )
    for n, programme in enumerate(programmes, start=1):
        row |= {f"{stem}{n}": value for stem, value in zip(stems, programme, strict=False)}
    return row | more


def location_row(dbn, **changes):
    return {
        "fiscal_year": 2020,
        "system_code": dbn,
        "location_name": "Invented School",
        "location_type_description": "General Academic",
        "Grades_final_text": "PK,0K,01,02",
        "Status_descriptions": "Open",
        "Primary_building_code": "M999",
        "primary_address_line_1": "1 WEST 5TH STREET",
        "LONGITUDE": -73.9,
        "LATITUDE": 40.7,
        "Principal_phone_number": "212-555-0100",
        "Geographical_District_code": 1,
    } | changes


def report_card_row(rcdts=CHICAGO_SCHOOL, name="Invented High School", **changes):
    shares = {"White": 10, "Black or African American": 40, "Hispanic or Latino": 42, "Asian": 8}
    shares |= {"EL": 12.5, "IEP": 15, "Low Income": 80, "Homeless": 4}
    return {
        "RCDTS": rcdts,
        "Type": "School",
        "School Name": name,
        "District": "City of Chicago SD 299",
        "City": "Chicago",
        "County": "Cook",
        "School Type": "HIGH SCHOOL",
        "Grades Served": " 9 10 11 12",
        "# Student Enrollment": 500,
        **{f"% Student Enrollment - {group}": share for group, share in shares.items()},
        "Student Attendance Rate": 88.5,
        "Student Chronic Truancy Rate": 77.7,
        "High School Dropout Rate - Total": 2.5,
        "High School 4-Year Graduation Rate - Total": 81,
        "% Graduates enrolled in a Postsecondary Institution within 12 months": 60,
        "Chronic Absenteeism - White": 11.1,
        "Chronic Absenteeism": 35.5,
    } | changes
