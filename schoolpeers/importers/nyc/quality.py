"""The School Quality Reports: the official comparison group, and the only rates for charters.

Whatever its name says, the metric `chronic_absent_…` is the share of students who were NOT
chronically absent, and so is its comparison value. Both are turned round here.
"""

import pandas as pd

from schoolpeers.formats import count
from schoolpeers.importers.extract import SUPPRESSED, Extract, number, written
from schoolpeers.importers.nyc import dbn
from schoolpeers.importers.publisher import FileKind
from schoolpeers.importers.report import some

LOWER, HIGH = "elementary-middle", "high"
METRICS = {"chronic_absent_ems_all": LOWER, "chronic_absent_hs_all": HIGH}
SCHOOL_TYPES = {"elementary": LOWER, "middle": LOWER, "k-8": LOWER, "high school": HIGH}
ATTENDING = "percentage_of_students_with_90_pct_attendance"
RATE = "pct_chronically_absent"


def read_table(sheet: Extract) -> dict[str, pd.DataFrame]:
    """Open Data's table of every metric in every year. Its 2024 is 2024-25."""
    sheet = dbn.schools_only(sheet.where(sheet.plain("metric").isin(METRICS)))
    return _parts(sheet, sheet.years("year", "autumn"), sheet.plain("metric").map(METRICS))


def read_workbook(sheet: Extract) -> dict[str, pd.DataFrame]:
    """InfoHub's workbook for one year and one type of school."""
    # A lone year could be either end: the table above uses the autumn, and InfoHub the spring.
    if not (year := sheet.named_year(lone=False)):
        raise sheet.no_year()
    sheet = dbn.schools_only(sheet)
    known = sheet.plain("type").isin(SCHOOL_TYPES)
    if len(others := sheet["type"][~known]):
        sheet.report.dropped.append(
            f"{sheet.place}: {count(len(others), 'row')} for other types ({some(others)})"
        )
    sheet = sheet.where(known)
    return _parts(sheet, year, sheet.plain("type").map(SCHOOL_TYPES))


def charter_rates(benchmark: pd.DataFrame) -> pd.DataFrame:
    """Attendance rows for charters. One with two reports gets their mean, weighted by students."""
    reports = benchmark[benchmark["school_id"].str.startswith(dbn.CHARTER)]
    students = number(reports["students"])
    rows = reports.assign(total=students, absent=students * number(reports[RATE]))
    schools = rows.groupby(["school_id", "year"])
    total = schools["total"].sum(skipna=False)
    mean = written(schools["absent"].sum(skipna=False) / total).replace("", SUPPRESSED)
    rate = schools[RATE].first().where(schools.size() == 1, mean)
    return pd.DataFrame({"students": written(total), RATE: rate, "grade": "all"}).reset_index()


def _parts(sheet: Extract, years: pd.Series | str, grades: pd.Series) -> dict[str, pd.DataFrame]:
    fractions = sheet.in_fractions("attending", "comparison")
    rows = pd.DataFrame(
        {
            "school_id": sheet["dbn"],
            "year": years,
            "grades": grades,
            "students": sheet.counts("students"),
            RATE: _the_rest(sheet.percents("attending", fractions=fractions)),
            "pct_comparison": _the_rest(sheet.percents("comparison", fractions=fractions)),
        }
    )
    return {"benchmark": rows[rows[RATE] != ""], "names": dbn.names(sheet, years)}


def _the_rest(share: pd.Series) -> pd.Series:
    """100 less the share. Over 95% attending is under 5% absent."""
    sign = share.str[:1].map({">": "<", "<": ">"}).fillna("").astype(object)
    rest = sign + written(100 - number(share.str.lstrip("<>")))
    return rest.mask(share == SUPPRESSED, SUPPRESSED)


TABLE = FileKind(
    "the Quality Reports",
    columns={
        "dbn": "dbn district_borough_and_school_number_dbn",
        "year": "school_year",
        "metric": "metric_variable_name",
        "students": "number_of_students",
        "attending": "metric_value",
        "comparison": "comparison_group_average",
    },
    optional={"name": "school_name"},
    read=read_table,
    sieve=(b"variable", b"chronic_absent"),
)
WORKBOOK = FileKind(
    "a year's Quality Reports",
    columns={
        "dbn": "dbn",
        "type": "school_type",
        "students": f"n_count_{ATTENDING}",
        "attending": f"metric_value_{ATTENDING}",
    },
    optional={"name": "school_name", "comparison": f"comparison_group_{ATTENDING}"},
    read=read_workbook,
    alone=True,
)
