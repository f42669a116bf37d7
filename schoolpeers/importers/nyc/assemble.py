"""Join what New York's files hold into the tables of a data folder."""

from pathlib import Path

import pandas as pd

from analysis.tables import KEY
from schoolpeers.errors import UserError
from schoolpeers.folder.counts import RATE
from schoolpeers.formats import count
from schoolpeers.importers.numbers import number
from schoolpeers.importers.nyc import dbn, groups, quality
from schoolpeers.importers.nyc.attendance import CITY
from schoolpeers.importers.nyc.boundaries import district_map
from schoolpeers.importers.nyc.housing import temporary_housing
from schoolpeers.importers.nyc.scan import read_files
from schoolpeers.importers.nyc.schools import school_list
from schoolpeers.importers.report import Report, some
from schoolpeers.importers.source import Imported, Progress

NEEDED = {
    "attendance": "the school-level End-of-Year Attendance and Chronic Absenteeism file",
    "demographics": "the Demographic Snapshot",
}
ENOUGH_TO_COMPARE = 10


def read_new_york(files: Path, district: str, report: Report, progress: Progress) -> Imported:
    parts = read_files(files, report, progress)
    dbn.drop_programmes(parts)
    if lacking := [title for part, title in NEEDED.items() if not parts.earliest_first(part)]:
        raise UserError(f"New York cannot be imported without {' and '.join(lacking)}.")
    dbn.follow_moves(parts)

    attendance = parts.combined("attendance", [*KEY, "grade"]).assign(source="attendance")
    demographics = parts.combined("demographics", KEY)
    by_group = groups.from_attendance(parts, "groups", "school_id")
    housing = temporary_housing(parts, attendance, by_group)
    demographics = demographics.merge(housing, how="left", on=KEY)
    # Years before the attendance begins are of no use, and graduation goes back to 2005.
    first_year = attendance["year"].min()
    benchmark = _since(first_year, quality.school_reports(parts))
    outcomes = _since(first_year, parts.combined("outcomes", [*KEY, "measure"]))
    if len(benchmark):
        _check_direction(benchmark, attendance)
        whole = quality.of_whole_schools(benchmark, demographics, report)
        attendance = _with_charters(attendance, quality.charter_rates(whole), report)
        by_group = groups.with_quality(by_group, quality.group_rates(parts, whole))

    schools = school_list(parts, attendance, demographics)
    _report_unmatched(attendance, demographics, report)
    areas = {CITY, *schools["district"], *schools["region"]}
    tables = {
        "schools": schools,
        "attendance": attendance,
        "demographics": demographics,
        "outcomes": _among(set(schools["school_id"]), "outcomes", outcomes, report),
        "benchmark": _among(set(schools["school_id"]), "benchmark", benchmark, report),
        "totals": _among(areas, "totals", parts.combined("totals", ["area", "year"]), report),
        "groups": _among(set(schools["school_id"]), "groups", by_group, report),
        "group_totals": _among(
            areas, "group_totals", groups.from_attendance(parts, "group_totals", "area"), report
        ),
    }
    return Imported(CITY, tables, district_map(parts), validated=("2022-23",))


def _since(year: str, rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["year"] >= year]


def _with_charters(
    attendance: pd.DataFrame, charters: pd.DataFrame, report: Report
) -> pd.DataFrame:
    """A year that only charters have would become the site's latest, with no one to compare."""
    covered = charters["year"].isin(attendance["year"])
    if not covered.all():
        report.dropped.append(
            f"charter rates for {some(charters['year'][~covered])}, which no attendance file covers"
        )
    charters = charters[covered].assign(source="quality")
    if len(charters):
        total = count(charters["school_id"].nunique(), "charter")
        report.joined.append(f"rates from the Quality Reports for {total}")
    if len(none := charters[number(charters[RATE]) == 0]):
        report.check.append(
            "These charters reported that nobody was chronically absent, in one year or more:"
            f" {some(none['school_id'])}. The figure is kept as published; ask before quoting it."
        )
    return pd.concat([attendance, charters]).drop_duplicates([*KEY, "grade"])


def _check_direction(benchmark: pd.DataFrame, attendance: pd.DataFrame) -> None:
    """Stop if the city's metric has come to mean absent students: quality.py takes it from 100."""
    both = benchmark.merge(attendance[attendance["grade"] == "all"], on=KEY, suffixes=("_", ""))
    rate = 100 * number(both["chronically_absent"]) / number(both["students"])
    ours = (number(both[RATE]) - rate).abs()
    turned = (100 - number(both[RATE]) - rate).abs()
    for year, rows in both[ours.notna()].groupby("year"):
        if len(rows) >= ENOUGH_TO_COMPARE and turned[rows.index].sum() < ours[rows.index].sum():
            raise UserError(
                f"The Quality Reports for {year} run the other way from the attendance file. They"
                " should give the share of students who were NOT chronically absent. Use the"
                " city's own file, or move this one out of the folder."
            )


def _among(known: set[str], name: str, rows: pd.DataFrame, report: Report) -> pd.DataFrame:
    column, noun = ("area", "area") if "area" in rows else ("school_id", "school")
    kept = rows[column].isin(known)
    if strangers := set(rows[column][~kept]):
        report.dropped.append(
            f"{name} for {count(len(strangers), noun)} that the folder does not have"
            f" ({some(strangers)})"
        )
    return rows[kept]


def _report_unmatched(attendance: pd.DataFrame, demographics: pd.DataFrame, report: Report) -> None:
    rated, described = set(attendance["school_id"]), set(demographics["school_id"])
    report.joined.append(
        f"attendance and demographics for {count(len(rated & described), 'school')}"
    )
    if closed := rated - described:
        report.joined.append(
            f"attendance alone for {count(len(closed), 'school')}, as the Snapshot drops those"
            f" that have closed ({some(closed)})"
        )
    if unrated := described - rated:
        report.joined.append(
            f"demographics alone for {count(len(unrated), 'school')}: charters, transfer schools"
            f" and new ones ({some(unrated)})"
        )
