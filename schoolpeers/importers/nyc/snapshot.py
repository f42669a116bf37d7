"""The Demographic Snapshot: each school's students, by grade and by group, over five years.

It lists only the schools that were open in its last year, and that year is provisional.
"""

from itertools import compress

import pandas as pd

from schoolpeers.importers.grade_spans import span_of
from schoolpeers.importers.numbers import number
from schoolpeers.importers.nyc import dbn
from schoolpeers.importers.nyc.extract import Extract, FileKind

GRADES = {-2: "grade_3k", -1: "grade_(3k_)?pk.*", 0: "grade_k"} | {
    grade: f"grade_{grade}" for grade in range(1, 13)
}
STRAY = 0.02
"""A grade with less than this share of the students does not count towards the school's span."""


def _share(name: str) -> str:
    """On Open Data a share ends in `_1`, but in older copies that is the count and it is `_2`."""
    return f"pct_{name} {name}_2 {name}_1"


GROUPS = {
    "pct_english_learners": _share("english_language_learners"),
    "pct_disabilities": _share("students_with_disabilities"),
    "pct_asian": _share("asian") + " pct_asian_and_pacific_islander",
    "pct_black": _share("black"),
    "pct_hispanic": _share("hispanic"),
    "pct_white": _share("white"),
}
NEED = {"pct_economic_need": "economic_need_index", "pct_poverty": _share("poverty")}


def read(sheet: Extract) -> dict[str, pd.DataFrame]:
    sheet = dbn.schools_only(sheet)
    rows = pd.DataFrame({"school_id": sheet["dbn"], "year": sheet.years("year")})
    rows["enrollment"] = sheet.counts("enrollment")
    # The workbook has shares from 0 to 1, with "Above 95%" among them; some copies have 0 to 100.
    for share in NEED:
        rows[share] = sheet.percents(share, fractions=sheet.in_fractions(share))
    fractions = sheet.in_fractions(*GROUPS)
    for share in GROUPS:
        rows[share] = sheet.percents(share, fractions=fractions)
    by_grade = pd.DataFrame({grade: number(sheet.counts(f"grade {grade}")) for grade in GRADES})
    taught = by_grade.gt(STRAY * by_grade.sum(axis=1), axis=0)
    rows["grades"] = [span_of(compress(GRADES, row)) for row in taught.to_numpy()]
    return {"demographics": rows, "names": dbn.names(sheet, rows["year"])}


KIND = FileKind(
    "the Demographic Snapshot",
    columns={"dbn": "dbn", "year": "year school_year", "enrollment": "total_enrollment"}
    | NEED
    | GROUPS,
    optional={"name": "school_name"} | {f"grade {grade}": name for grade, name in GRADES.items()},
    read=read,
    skip_later=".*",
)
