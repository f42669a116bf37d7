"""An invented state whose every figure is known, published in the ways that real states do it.

Each layout writes the files, and gives the recipe that a reader of the manual would write.
"""

import random
from dataclasses import dataclass

from tests.importers.layouts import save

SPRINGS = (2023, 2024, 2025)
RACES = ("white", "black", "hispanic", "asian", "multiracial")
GROUPS = (*RACES, "poverty", "english_learners")
NAMES = {
    "all": "All Students",
    "white": "White",
    "black": "Black or African American",
    "hispanic": "Hispanic or Latino",
    "asian": "Asian",
    "multiracial": "Two or More Races",
    "poverty": "Economically Disadvantaged",
    "english_learners": "English Learners",
}
BANDS = {"elementary": range(6), "middle": range(6, 9), "high": range(9, 13)}
# County, number and name. Two have one name, and one number.
DISTRICTS = (("01", "0010", "Union"), ("01", "0020", "Fairview"), ("02", "0010", "Union"))
COUNTIES = {"01": "Alder", "02": "Birch"}
GROUP_LINES = "[groups]\n" + "".join(f'{group} = "{name}"\n' for group, name in NAMES.items())


@dataclass(frozen=True)
class School:
    county: str
    district: str
    district_name: str
    number: str
    name: str
    band: str
    spring: int
    sizes: dict
    absent: dict

    @property
    def code(self):
        return self.county + self.district + self.number

    @property
    def year(self):
        return span(self.spring)

    def rate(self, group="all"):
        return 100 * self.absent[group] / self.sizes[group]

    def share(self, group):
        return 100 * self.sizes[group] / self.sizes["all"]

    def in_grade(self, grade):
        grades, size = BANDS[self.band], self.sizes["all"]
        return (
            size // len(grades) + (grade == grades[0]) * (size % len(grades))
            if grade in grades
            else 0
        )


def span(spring):
    return f"{spring - 1}-{spring % 100}"


def schools(spring, each=12):
    found = []
    for at, (county, district, district_name) in enumerate(DISTRICTS):
        for number in range(each):
            draw = random.Random(f"{at} {number} {spring}")
            need = random.Random(f"{at} {number}").uniform(0.2, 0.8)
            size = draw.randrange(300, 500)
            sizes = {race: draw.randrange(20, 60) for race in RACES[1:]}
            sizes["asian"] = (0, 4, 10, 30)[number % 4]
            sizes["white"] = size - sum(sizes.values())
            sizes |= {"all": size, "poverty": int(size * need), "english_learners": 10 + number}
            absent = {g: round(n * (need / 3 + draw.uniform(0, 0.1))) for g, n in sizes.items()}
            band = list(BANDS)[number % 3]
            name = f"{'Online' if number == 5 else 'Oak'} {at}{number} {band.title()} School"
            place = (county, district, district_name, f"{number + 1:03}")
            found.append(School(*place, name, band, spring, sizes, absent))
    return found


def hide(number, size):
    return "*" if size < 10 else number


def by_level_and_code(files, springs=SPRINGS, each=12):
    """Tabs; an id in three parts; totals again for charters; no row for nobody; poverty in a
    workbook with a title, whose id is one number.
    """
    for spring in springs:
        rows, meals = [], []
        for s in schools(spring, each):
            place = {
                "Academic Year": s.year,
                "Aggregate Level": "S",
                "County Code": s.county,
                "District Code": s.district,
                "School Code": s.number,
                "County Name": COUNTIES[s.county],
                "District Name": s.district_name,
                "School Name": s.name,
                "Charter School": "No",
            }
            rows += [
                place
                | {
                    "Reporting Category": name,
                    "ChronicAbsenteeismEligibleCumulativeEnrollment": hide(size, size),
                    "ChronicAbsenteeismCount": hide(s.absent[group], size),
                    "ChronicAbsenteeismRate": hide(round(s.rate(group), 1), size),
                }
                for group, name in NAMES.items()
                if (size := s.sizes[group]) and group != "poverty"
            ]
            if s.number == "001":
                total = rows[-1] | {"School Code": "", "School Name": "", "Aggregate Level": "D"}
                total |= {"Reporting Category": "All Students", "ChronicAbsenteeismRate": 20}
                for charter, size in (("All", 5000), ("No", 4000), ("Yes", 1000)):
                    counts = dict(zip(list(total)[-3:], (size, size // 5), strict=False))
                    rows.append(total | counts | {"Charter School": charter})
                rows.append(rows[-3] | {"Aggregate Level": "C", "District Code": ""})
            grades = BANDS[s.band]
            meals.append(
                [int(s.code), grades[0] or "K", grades[-1], s.sizes["all"], s.sizes["poverty"]]
            )
        save(files / f"absence{spring % 100}.txt", rows, delimiter="\t")
        header = ["CDS Code", "Low Grade", "High Grade", "Enrollment (K-12)", "FRPM Count (K-12)"]
        sheets = {"Title Page": [["Meals"]], "Data": [[f"Poverty, {span(spring)}"], header, *meals]}
        save(files / f"frpm{spring % 100 - 1}{spring % 100}.xlsx", sheets)
    return f"""
        id_format = "00-0000-000"
        [[tables]]
        school_id = "County Code + District Code + School Code"
        name = "School Name"
        district = "District Name"
        region = "County Name"
        year = "Academic Year"
        group = "Reporting Category"
        keep = [
            {{ "Aggregate Level" = "S" }},
            {{ "Aggregate Level" = "D", "Charter School" = "All" }},
        ]
        district_rows = {{ "Aggregate Level" = "D" }}
        students = "ChronicAbsenteeismEligible*"
        chronically_absent = "Chronic Absenteeism Count"
        hidden_under = 10
        no_row = "nobody"
        [[tables]]
        school_id = "CDS Code"
        grades = "Low Grade + High Grade"
        enrollment = ["Enrollment (K-12)", "{{group}} Count (K-12)"]
        {GROUP_LINES.replace("Economically Disadvantaged", "FRPM")}
    """


def open_data_portal(files, springs=SPRINGS):
    """Every year in one file, named by its spring; fractions; two periods; a measure of poverty
    that moves to another column.
    """
    rates, enrolled = [], []
    for s in (school for spring in springs for school in schools(spring)):
        place = {"SY": s.spring, "DIST_CODE": s.code[:6], "DIST_NAME": s.district_name}
        place |= {"ORG_CODE": s.code, "ORG_NAME": s.name, "ORG_TYPE": "School"}
        rates += [
            place
            | {"ATTEND_PERIOD": period, "STU_GRP": name}
            | {"PCT_CHRON_ABS_10": round(s.rate(group) / by, 4), "PCT_CHRON_ABS_20": 0.01}
            for period, by in (("March", 130), ("End of Year", 100))
            for group, name in NAMES.items()
            if s.sizes[group] >= 10
        ]
        shares = {"WH": "white", "BAA": "black", "HL": "hispanic", "AS": "asian"}
        shares |= {"EL": "english_learners", "ECD" if s.spring == 2023 else "LI": "poverty"}
        enrolled.append(
            place
            | {"TOTAL_CNT": s.sizes["all"]}
            | {f"{f'G{grade}' if grade else 'K'}_CNT": s.in_grade(grade) for grade in range(13)}
            | {f"{code}_PCT": round(s.share(group) / 100, 4) for code, group in shares.items()}
        )
    state = {"ORG_TYPE": "State", "ORG_CODE": "000000000", "DIST_CODE": "0", "DIST_NAME": "State"}
    save(files / "Attendance_20251104.csv", [*rates, rates[-7] | state])
    save(files / "Enrollment_20251104.csv", [*enrolled, enrolled[-1] | state])
    return """
        lone_year = "spring"
        [[tables]]
        school_id = "ORG_CODE"
        name = "ORG_NAME"
        district = "DIST_NAME"
        district_id = "DIST_CODE"
        year = "SY"
        group = "STU_GRP"
        keep = { ATTEND_PERIOD = "End of Year" }
        state_rows = { ORG_TYPE = "State" }
        pct_chronically_absent = "PCT_CHRON_ABS_10"
        [[tables]]
        school_id = "ORG_CODE"
        year = "SY"
        keep = { ORG_TYPE = "School" }
        enrollment = ["TOTAL_CNT", "{grade}_CNT"]
        pct_enrollment = "{group}_PCT"
        [groups]
        poverty = ["ECD", "LI", "Economically Disadvantaged"]
        english_learners = ["EL", "English Learners"]
        black = ["BAA", "Black*"]
        asian = ["AS", "Asian"]
    """


def regular_attenders(files, springs=SPRINGS):
    """The students who are not absent, among other measures; a column of groups and one of grades;
    enrollment with a row for each grade and no total.
    """
    for spring in springs:
        rows, enrolled = [], []
        for s in schools(spring):
            place = {"SchoolYear": s.year, "DistrictName": s.district_name}
            place |= {"SchoolCode": s.code, "SchoolName": s.name}
            figures = [(NAMES[g], "All Grades", s.sizes[g], s.absent[g]) for g in NAMES]
            figures += [("All Students", g or "K", s.in_grade(g), 9) for g in BANDS[s.band]]
            rows += [
                place
                | {"StudentGroup": group, "GradeLevel": grade, "Measures": measure}
                | {"Numerator": size - absent if size >= 10 else "NULL"}
                | {"Denominator": size if size >= 10 else "NULL"}
                for measure in ("Regular Attendance", "Dual Credit")
                for group, grade, size, absent in figures
                for absent in [absent if measure.startswith("Regular") else size // 2]
            ]
            for grade in BANDS[s.band]:
                first = grade == BANDS[s.band][0]
                counts = {NAMES[group]: s.sizes[group] * first for group in GROUPS}
                enrolled.append(
                    place | {"GradeLevel": grade or "K", "All Students": s.in_grade(grade)} | counts
                )
        save(files / f"measures {span(spring)}.csv", rows)
        save(files / f"enrollment {span(spring)}.csv", enrolled)
    return f"""
        [[tables]]
        school_id = "School Code"
        name = "School Name"
        year = "School Year"
        group = "Student Group"
        grade = "Grade Level"
        keep = {{ Measures = "Regular Attendance" }}
        students = "Denominator"
        chronically_absent = "Numerator"
        complement = true
        [[tables]]
        files = "enrollment*"
        school_id = "School Code"
        enrollment = "{{group}}"
        add_rows = true
        {GROUP_LINES}
    """


def years_across(files, springs=SPRINGS):
    """A header of two rows, with the years above; ids as formulas; a district named once; free and
    reduced-price meals apart; a sheet of enrollment for each autumn.
    """
    above = ["", "", "", *(cell for spring in springs for cell in (span(spring), ""))]
    rows = [["Chronic Absenteeism, Trend"], [], above]
    rows.append(["District", "School", "School Code", *["Enrollment", "%"] * len(springs)])
    for own in zip(*map(schools, springs), strict=True):
        s, figures = own[0], [(year.sizes["all"], round(year.rate(), 2)) for year in own]
        district = s.district_name if s.number == "001" else ""
        rows.append([district, s.name, f'="{s.code}"', *(cell for two in figures for cell in two)])
    save(files / "export.csv", [*rows, ["Source: the department"]])
    sheets = {
        f"Fall {spring - 1}": [
            {"School Code": s.code, "Grade Span": f"{BANDS[s.band][0] or 'K'}-{BANDS[s.band][-1]}"}
            | {"Total Enrollment": s.sizes["all"], "Free Lunch": s.sizes["poverty"] - 20}
            | {"Reduced Lunch": 20, **{NAMES[race]: s.sizes[race] or "-" for race in RACES}}
            for s in schools(spring)
        ]
        for spring in springs
    }
    save(files / "membership.xlsx", sheets)
    return f"""
        [[tables]]
        header_rows = 2
        fill_down = "District"
        school_id = "School Code"
        name = "School"
        district = "District"
        students = "{{year}} Enrollment"
        pct_chronically_absent = "{{year}} %"
        [[tables]]
        school_id = "School Code"
        grades = "Grade Span"
        lone_year = "autumn"
        enrollment = ["Total Enrollment", "{{group}}"]
        nobody = "-"
        {GROUP_LINES.replace("Economically Disadvantaged", "Free Lunch + Reduced Lunch")}
    """


def split_across_sheets(files, springs=SPRINGS):
    """A workbook a year, on sheets whose names change; zeros lost on one sheet; an Enrollment that
    is the group's; headers and names that drift; districts' totals on a sheet of their own.
    """
    for spring in springs:
        early = spring == springs[0]
        names = NAMES | ({"poverty": "Low Income"} if early else {})
        sheets = {"Notes": [["An asterisk hides under ten students."]]}
        for s in schools(spring):
            high = s.band == "high"
            sheet = ("HS" if high else "EM") if early else f"{'High' if high else 'K-8'} Absence"
            sheets.setdefault(sheet, []).extend(
                {"District Name": s.district_name + s.county}
                | {"Building Code": int(s.code) if high else s.code, "Building Name": s.name}
                | {"Grades Served": ",".join(f"{grade:02}" for grade in BANDS[s.band])}
                | {"Subgroup": name, "Enrollment": "<10" if size < 10 else size}
                | {
                    "Chronic Count" if early else "# Chronically Absent": hide(
                        s.absent[group], size
                    )
                }
                for group, name in names.items()
                if (size := s.sizes[group])
            )
        sheets["Districts"] = [
            {"District Name": name + county, "Subgroup": "All Students", "Enrollment": 5000}
            | {"# Chronically Absent": 1000}
            for county, _, name in DISTRICTS
        ]
        save(files / f"report_{spring - 1}_{spring}.xlsx", sheets)
    return f"""
        no_row = "nobody"
        [[tables]]
        school_id = "Building Code"
        name = "Building Name"
        district = "District Name"
        grades = "Grades Served"
        group = "Subgroup"
        students = "Enrollment"
        chronically_absent = ["Chronic Count", "# Chronically Absent"]
        [[tables]]
        district_rows = true
        district = "District Name"
        group = "Subgroup"
        students = "Enrollment"
        chronically_absent = "# Chronically Absent"
        {GROUP_LINES.replace('"Economically Disadvantaged"', '["Low Income", "Econ*"]')}
    """


def names_and_values(files, springs=SPRINGS):
    """A row for each thing that is said of a school."""
    for spring in springs:
        rows = [
            {"Schl": s.code, "Name": s.name, "DataElement": element, "DisplayValue": value}
            for s in schools(spring)
            for element, value in {
                "Grades Offered": "see the directory",
                "School Enrollment": s.sizes["all"],
                "Percent Regular Attendance": f"{100 - s.rate():.2f}%",
                "Economically Disadvantaged": round(s.share("poverty"), 2),
                "Asian": round(s.share("asian"), 2),
                "Math Proficiency": 61.5,
            }.items()
        ]
        save(files / f"facts_{spring - 1}{spring}.csv", rows)
    directory = [{"Schl": s.code, "Name": s.name, "Type": s.band.upper()} for s in schools(2025)]
    save(files / "directory.csv", directory)
    return """
        [[tables]]
        files = "facts*"
        school_id = "Schl"
        name = "Name"
        enrollment = { column = "DisplayValue", where = { DataElement = "School Enrollment" } }
        pct_poverty = { column = "DisplayValue", where = { DataElement = "Economically*" } }
        pct_asian = { column = "DisplayValue", where = { DataElement = "Asian" } }
        pct_chronically_absent = { column = "DisplayValue", where = { DataElement = "*Regular*" } }
        complement = true
        outcomes.math = { pct = "DisplayValue", where = { DataElement = "Math*" } }
        [[tables]]
        files = "directory"
        school_id = "Schl"
        [bands]
        elementary = { Type = "elementary" }
        middle = { Type = "middle" }
        high = { Type = "high" }
    """


DRAFTABLE = (
    by_level_and_code,
    open_data_portal,
    regular_attenders,
    years_across,
    split_across_sheets,
)
LAYOUTS = (*DRAFTABLE, names_and_values)
