"""The share of a school's students who are in temporary housing.

It comes from the attendance workbook's STH sheet. The city's yearly Students in Temporary Housing
report, which counts from enrollment, fills in where that sheet has nothing.
"""

import pandas as pd

from analysis.tables import KEY, REST
from schoolpeers.importers.numbers import SUPPRESSED, number, share_under, written
from schoolpeers.importers.nyc import dbn
from schoolpeers.importers.nyc.editions import Parts
from schoolpeers.importers.nyc.extract import Extract, FileKind
from schoolpeers.importers.report import some

UNHOUSED = "temp_housing"
HOUSED = REST + UNHOUSED
HIDDEN_UNDER = 6
"""The city hides a group of five students or fewer, and the other group with it."""


def read(sheet: Extract) -> dict[str, pd.DataFrame]:
    if not (year := sheet.named_year("spring")):
        raise sheet.no_year()
    sheet = dbn.schools_only(sheet)
    share = _share(sheet.counts("unhoused"), sheet.counts("students"))
    return {"housing": pd.DataFrame({"school_id": sheet["dbn"], "year": year, "share": share})}


def temporary_housing(parts: Parts, attendance: pd.DataFrame, groups: pd.DataFrame) -> pd.DataFrame:
    """school_id, year and pct_temp_housing."""
    reported = parts.combined("housing", KEY)
    from_sheet = _from_sth_sheet(groups[groups["group"].isin([UNHOUSED, HOUSED])], attendance)
    if len(from_sheet) and (other := set(reported["year"]) - set(from_sheet["year"])):
        parts.report.check.append(
            f"Temporary housing for {some(other)} is from the yearly report, which counts fewer"
            " students than the STH sheet of the other years."
        )
    shares = pd.concat([reported, from_sheet]).drop_duplicates(KEY, keep="last")
    return shares.reindex(columns=[*KEY, "share"]).rename(columns={"share": "pct_temp_housing"})


def _from_sth_sheet(sth: pd.DataFrame, attendance: pd.DataFrame) -> pd.DataFrame:
    if sth.empty:
        return sth[KEY]
    groups = sth.pivot(index=KEY, columns="group", values="students")
    # A group with nobody in it has no row.
    groups = groups.reindex(columns=[UNHOUSED, HOUSED]).astype(object).fillna("0")
    everyone = attendance[attendance["grade"] == "all"].set_index(KEY)["students"]
    both = number(groups[UNHOUSED]) + number(groups[HOUSED])
    students = both.fillna(number(everyone.reindex(groups.index)))
    return _share(groups[UNHOUSED], students).rename("share").reset_index()


def _share(unhoused: pd.Series, students: pd.Series) -> pd.Series:
    total = number(students)
    share = written(100 * number(unhoused) / total.where(total > 0))
    bound = "<" + written(share_under(HIDDEN_UNDER, total))
    return share.mask(unhoused == SUPPRESSED, bound.replace("<", SUPPRESSED))


KIND = FileKind(
    "the Students in Temporary Housing report",
    columns={
        "dbn": "dbn",
        "students": "num_total_students total_students",
        "unhoused": "num_students_in_temporary_housing students_in_temporary(_housing)?",
    },
    read=read,
)
