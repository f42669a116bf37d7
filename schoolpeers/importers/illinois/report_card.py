"""The General sheet of the Report Card data set: a row for each school, district and the state."""

import re

import pandas as pd

from analysis.tables import RACE_SHARES
from schoolpeers.folder import cells
from schoolpeers.importers.extract import SUPPRESSED, Extract, fewer_than, number
from schoolpeers.importers.grade_spans import band, span
from schoolpeers.importers.illinois.rcdts import rcdts
from schoolpeers.importers.publisher import FileKind

HIDDEN_UNDER = 10
"""A group of fewer students is a star or a blank."""
FIRST_EDITION = "2017-18"


def _group(name: str) -> str:
    """2018 has the percent sign last, and later years have it first."""
    return f"pct_student_enrollment_{name} student_enrollment_{name}_pct"


SHARES = {
    "pct_poverty": _group("low_income"),
    "pct_temp_housing": _group("homeless"),
    "pct_english_learners": _group("el"),
    "pct_disabilities": _group("iep"),
    "pct_asian": _group("asian"),
    "pct_black": _group("black_or_african_american"),
    "pct_hispanic": _group("hispanic_or_latino"),
    "pct_white": _group("white"),
}
OTHER_RACES = {
    "pct_pacific": _group("native_hawaiian_or_other_pacific_islander"),
    "pct_native": _group("american_indian_or_alaska_native"),
    "pct_multiracial": _group("two_or_more_races"),
    "pct_middle_eastern": _group("middle_eastern_or_north_african"),
}
"""Read only to tell whether a row's races can add up."""
ROUNDING_POINTS = 1
OUTCOMES = {
    "attendance": "student_attendance_rate",
    "dropout": "high_school_dropout_rate_total",
    "graduation": "high_school_4_year_graduation_rate_total",
    "college": "pct_graduates_enrolled_in_a_postsecondary_institution_within_12_months",
}


def read(sheet: Extract) -> dict[str, pd.DataFrame]:
    level = sheet.plain("level")
    known = level.isin(["school", "district", "statewide", "state"])
    sheet.refuse("level", ~known & (sheet["name"] != ""), "is not School, District or Statewide.")
    sheet = sheet.where(level == "school")
    rows = sheet.rows[["name", "district", "county"]].assign(
        school_id=sheet["rcdts"].map(rcdts),
        year=_year(sheet),
        grades=sheet["grades"].map(span),
        enrollment=sheet.counts("enrollment"),
        pct_chronically_absent=sheet.percents("absent"),
        **{measure: sheet.percents(measure) for measure in OUTCOMES},
    )
    given = [share for share in (*SHARES, *OTHER_RACES) if share in sheet.headers]
    shares = pd.DataFrame({share: sheet.percents(share) for share in given})
    rows = rows.join(_with_bounds(sheet, shares[list(SHARES)], rows["enrollment"]))
    rows["hides_large_group"] = _hides_large_group(shares, rows["enrollment"])
    # From 2024 a charter's type is "High School" or the like, so only its id tells.
    kind = sheet.plain("type")
    charter = rows["school_id"].str.endswith("C") | kind.str.startswith("charter")
    rows["sector"] = charter.map({True: "charter", False: "district"})
    # Many high schools have a small programme for grades 7 and 8, or a pre-K class.
    rows["grade_band"] = rows["grades"].map(band).mask(~charter & (kind == "high school"), "high")
    rows.loc[~charter & (rows["grade_band"] == "pre-k"), "sector"] = "pre-k"
    return {"report card": rows}


def _with_bounds(sheet: Extract, shares: pd.DataFrame, enrollment: pd.Series) -> pd.DataFrame:
    blank = sheet.rows[list(SHARES)] == ""
    hidden = blank | (shares == SUPPRESSED)
    # A column or a row with nothing in it was not reported, which says nothing of its size.
    hidden.loc[hidden.all(axis=1), :] = False
    hidden.loc[:, blank.all()] = False
    return shares.mask(hidden, fewer_than(HIDDEN_UNDER, enrollment), axis=0)


def _hides_large_group(published: pd.DataFrame, enrollment: pd.Series) -> pd.Series:
    """Whether the races fall short of 100% even with each hidden group at its bound."""
    races = [race for race in (*RACE_SHARES, *OTHER_RACES) if race in published]
    shares = pd.DataFrame({race: number(published[race]) for race in races})
    hidden = shares.isna().sum(axis=1) * 100 * HIDDEN_UNDER / number(enrollment)
    # Without the other groups' columns, a shortfall may be theirs.
    return (shares.sum(axis=1) + hidden < 100 - ROUNDING_POINTS) & ("pct_multiracial" in races)


def _year(sheet: Extract) -> str:
    """No column has the year. The state names each file for its spring, or for nothing in 2018."""
    short = re.match(r"(\d\d)[-_ ]rc", sheet.file, re.IGNORECASE)
    years = {sheet.named_year(), cells.year(f"20{short[1]}", "spring") if short else ""} - {""}
    if len(years) == 1:
        return years.pop()
    if not years and sheet.headers["pct_poverty"].endswith("%"):
        return FIRST_EDITION
    raise sheet.no_year()


KIND = FileKind(
    "the Illinois Report Card",
    columns={
        "rcdts": "rcdts",
        "level": "type level",
        "name": "school_name",
        "district": "district",
        "enrollment": "num_student_enrollment student_enrollment_total",
        # Not the chronic truancy rate beside it, which counts only unexcused days.
        "absent": "chronic_absenteeism",
        **SHARES,
    },
    optional={
        "county": "county",
        "type": "school_type",
        "grades": "grades_served",
        **OTHER_RACES,
        **OUTCOMES,
    },
    read=read,
    alone=True,
)
