"""The School Quality Reports: the official comparison group, and the only rates for charters.

Whatever its name says, the metric `chronic_absent_…` is the share of students who were NOT
chronically absent, and so is its comparison value. Both are turned round here.
"""

import pandas as pd

from analysis.tables import EVERYONE, KEY
from schoolpeers.folder.cells import each_distinct
from schoolpeers.folder.counts import RATE
from schoolpeers.folder.sheets import header_key
from schoolpeers.formats import count
from schoolpeers.importers.grade_spans import band
from schoolpeers.importers.numbers import SUPPRESSED, number, written
from schoolpeers.importers.nyc import dbn
from schoolpeers.importers.nyc.editions import Parts
from schoolpeers.importers.nyc.extract import Extract, FileKind
from schoolpeers.importers.nyc.groups import GENDERS, RACES
from schoolpeers.importers.report import Report, some

LOWER, HIGH = "elementary-middle", "high"
METRICS = {"chronic_absent_ems_all": LOWER, "chronic_absent_hs_all": HIGH}
REPORTS = {"ems": LOWER, "hs": HIGH}
SCHOOL_TYPES = {"elementary": LOWER, "middle": LOWER, "k-8": LOWER, "high school": HIGH}
ATTENDING = "percentage_of_students_with_90_pct_attendance"
"""`90%+` in earlier years and `>90%` in later ones are both spelled so."""
ABSENT = "percent_of_students_chronically_absent"
REPORT_KEY = [*KEY, "grades"]
GROUP_HEADERS = {header_key(theirs): ours for theirs, ours in (RACES | GENDERS).items()}


def read_table(sheet: Extract) -> dict[str, pd.DataFrame]:
    """Open Data's table of every metric in every year. Its 2024 is 2024-25."""
    titles = {f"{ATTENDING}_{theirs}": ours for theirs, ours in GROUP_HEADERS.items()}
    metric = sheet.plain("metric")
    group = each_distinct(sheet["title"], header_key).map(titles).astype(object)
    group[metric.isin(METRICS)] = EVERYONE
    report = metric.str.extract("_(ems|hs)(?:_|$)", expand=False).fillna(sheet.plain("report"))
    grades = report.map(REPORTS)
    sheet = dbn.schools_only(sheet.where(group.notna() & grades.notna()))
    kept = sheet.rows.index
    places = pd.DataFrame(
        {"school_id": sheet["dbn"], "year": sheet.years("year", "autumn"), "grades": grades[kept]}
    )
    everyone = group[kept] == EVERYONE
    whole, part = sheet.where(everyone), sheet.where(~everyone)
    groups = places[~everyone].assign(
        group=group[part.rows.index],
        students=part.counts("students"),
        **{RATE: _absent(part, "attending", sheet.in_fractions("attending"))},
    )
    return _whole_schools(whole, places[everyone]) | {"quality groups": groups}


def read_workbook(sheet: Extract) -> dict[str, pd.DataFrame]:
    """InfoHub's workbook for one year and one type of school."""
    return _whole_schools(*_reports(sheet))


def read_summary(sheet: Extract) -> dict[str, pd.DataFrame]:
    """A workbook's first sheet, which up to 2018-19 is all that it says of chronic absence.

    It does not give the number of students whom the rate is of.
    """
    sheet, places = _reports(sheet)
    rate = sheet.percents("rate", fractions=sheet.in_fractions("rate"))
    if header_key(sheet.headers["rate"]) != ABSENT:
        rate = _the_rest(rate)
    rows = places.assign(students="", enrollment=sheet.counts("enrollment"), **{RATE: rate})
    return {"summary": rows[rate != ""], "names": dbn.names(sheet, places["year"])}


def read_group_columns(sheet: Extract) -> dict[str, pd.DataFrame]:
    """A workbook's sheet of additional information, with two columns for each group."""
    sheet, places = _reports(sheet)
    fractions = sheet.in_fractions(*(f"attending {theirs}" for theirs in GROUP_HEADERS))
    groups = pd.concat(
        places.assign(
            group=ours,
            students=sheet.counts(f"students {theirs}"),
            **{RATE: _absent(sheet, f"attending {theirs}", fractions)},
        )
        for theirs, ours in GROUP_HEADERS.items()
    )
    return {"quality groups": groups[groups["students"] != ""]}


def school_reports(parts: Parts) -> pd.DataFrame:
    """A row for each report: a school with both middle and high grades has two a year."""
    rows = [parts.combined(part, REPORT_KEY, strict=False) for part in ("summary", "benchmark")]
    columns = [*REPORT_KEY, "students", "enrollment", RATE, "pct_comparison"]
    reports = pd.concat(rows).drop_duplicates(REPORT_KEY, keep="last")
    return reports.reindex(columns=columns).astype(object).fillna("").reset_index(drop=True)


def of_whole_schools(
    reports: pd.DataFrame, demographics: pd.DataFrame, report: Report
) -> pd.DataFrame:
    """Without the schools of which only half is known, as one of a year's workbooks is missing."""
    bands = demographics.sort_values("year").set_index(KEY)["grades"].map(band)
    that_year = bands.reindex(pd.MultiIndex.from_frame(reports[KEY])).set_axis(reports.index)
    latest = reports["school_id"].map(bands.groupby("school_id").last())
    has_two_reports = that_year.fillna(latest) == "middle-high"
    half = has_two_reports & (reports.groupby("year")["grades"].transform("nunique") == 1)
    if half.any():
        report.check.append(
            f"The Quality Reports for {some(reports['year'][half])} are of high schools alone, or"
            " lack them. Schools with both middle and high grades take no rate from them"
            f" ({some(reports['school_id'][half])}). Add the other workbook."
        )
    return reports[~half]


def charter_rates(reports: pd.DataFrame) -> pd.DataFrame:
    """Attendance rows for charters."""
    charters = reports[reports["school_id"].str.startswith(dbn.CHARTER)]
    return _pooled(charters, KEY).assign(grade="all")


def group_rates(parts: Parts, reports: pd.DataFrame) -> pd.DataFrame:
    """Each school's groups, and all the students of the reports that give them."""
    groups = parts.combined("quality groups", [*REPORT_KEY, "group"], strict=False)
    groups = groups.reindex(columns=reports.columns.union(["group"])).astype(object).fillna("")
    groups = groups[~groups["students"].isin(["", "0"])].merge(reports[KEY].drop_duplicates())
    everyone = reports.merge(groups[REPORT_KEY].drop_duplicates()).assign(group=EVERYONE)
    return _pooled(pd.concat([everyone, groups], ignore_index=True), [*KEY, "group"])


def _pooled(reports: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    """Two reports' mean, weighted by students. It is hidden if either is."""
    students = number(reports["students"])
    weight = students.fillna(number(reports["enrollment"]))
    rows = reports.assign(total=students, weight=weight, absent=weight * number(reports[RATE]))
    grouped = rows.groupby(key)
    sums = grouped[["total", "weight", "absent"]].sum(skipna=False)
    mean = written(sums["absent"] / sums["weight"]).replace("", SUPPRESSED)
    # Open Data leaves a hidden rate blank.
    rate = grouped[RATE].first().replace("", SUPPRESSED).where(grouped.size() == 1, mean)
    return pd.DataFrame({"students": written(sums["total"]), RATE: rate}).reset_index()


def _reports(sheet: Extract) -> tuple[Extract, pd.DataFrame]:
    """A workbook's rows for the types of school that are compared, and each one's key."""
    # A lone year could be either end: Open Data uses the autumn, and InfoHub the spring.
    if not (year := sheet.named_year(lone=None)):
        raise sheet.no_year()
    sheet = dbn.schools_only(sheet)
    known = sheet.plain("type").isin(SCHOOL_TYPES)
    if len(others := sheet["type"][~known]):
        sheet.report.dropped.append(
            f"{sheet.place}: {count(len(others), 'row')} for other types ({some(others)})"
        )
    sheet = sheet.where(known)
    grades = sheet.plain("type").map(SCHOOL_TYPES)
    return sheet, pd.DataFrame({"school_id": sheet["dbn"], "year": year, "grades": grades})


def _whole_schools(sheet: Extract, places: pd.DataFrame) -> dict[str, pd.DataFrame]:
    fractions = sheet.in_fractions("attending", "comparison")
    rows = places.assign(
        students=sheet.counts("students"),
        pct_comparison=_absent(sheet, "comparison", fractions),
        **{RATE: _absent(sheet, "attending", fractions)},
    )
    return {"benchmark": rows[rows[RATE] != ""], "names": dbn.names(sheet, places["year"])}


def _absent(sheet: Extract, attending: str, fractions: bool) -> pd.Series:
    return _the_rest(sheet.percents(attending, fractions=fractions))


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
    optional={"name": "school_name", "title": "metric_display_name", "report": "report_type"},
    read=read_table,
    sieve=(b"variable", rb"chronic_absent|90%\+? Attendance"),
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
)
SUMMARY = FileKind(
    "a summary of a year's Quality Reports",
    columns={"dbn": "dbn", "enrollment": "enrollment", "rate": f"{ABSENT} {ATTENDING}"},
    optional={"name": "school_name", "type": "school_type"},
    read=read_summary,
)
_GROUP_COLUMNS = {
    f"{ours} {group}": f"{theirs}_{ATTENDING}_{group}"
    for group in GROUP_HEADERS
    for ours, theirs in (("students", "n_count"), ("attending", "metric_value"))
}
GROUP_COLUMNS = FileKind(
    "student groups in a year's Quality Reports",
    columns={"dbn": "dbn", "type": "school_type"}
    | {name: _GROUP_COLUMNS[name] for name in ("students black", "attending black")},
    optional=_GROUP_COLUMNS,
    read=read_group_columns,
)
