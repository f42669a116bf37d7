"""The list of schools, pieced together from every file that says something about them."""

import pandas as pd

from schoolpeers.formats import count
from schoolpeers.importers.grade_spans import UNKNOWN_BAND, band, span
from schoolpeers.importers.names import plain_text, tidy_address, tidy_name, tidy_phone
from schoolpeers.importers.nyc import dbn
from schoolpeers.importers.nyc.directories import admissions
from schoolpeers.importers.nyc.editions import Parts
from schoolpeers.importers.report import some

CUT_AT = 50
"""Most of the city's files cut a name at this many letters."""


def school_list(parts: Parts, attendance: pd.DataFrame, demographics: pd.DataFrame) -> pd.DataFrame:
    ids = pd.Index(sorted({*attendance["school_id"], *demographics["school_id"]}), name="school_id")
    directory = parts.every_row("directory").sort_values("year", kind="stable")
    names = parts.every_row("names").sort_values("year", kind="stable")
    locations = parts.combined("locations", ["school_id", "edition"], strict=False)
    locations = locations.sort_values("edition", kind="stable")

    def first(column: str, *tables: pd.DataFrame) -> pd.Series:
        """Each school's value in the first of the tables to have one; in a table, the latest."""
        rows = pd.concat(table.reindex(columns=["school_id", column]) for table in tables[::-1])
        rows = rows[rows[column].fillna("") != ""].drop_duplicates("school_id", keep="last")
        return rows.set_index("school_id")[column].astype(object).reindex(ids, fill_value="")

    by_year = pd.concat([directory, demographics]).sort_values("year", kind="stable")
    grades = first("grades", by_year, _spans(attendance), locations)
    schools = pd.DataFrame({"grades": grades, "grade_band": grades.map(band)})
    schools["name"] = _whole(first("name", directory, names, locations), names, locations)
    schools["sector"] = _sectors(schools, first("transfer", directory, locations), attendance)
    chosen = admissions(parts).reindex(ids, fill_value="")
    chosen.loc[first("specialized", directory) == "1", "admission"] = "specialized"
    schools["admission"] = chosen["admission"].where(schools["sector"] == "district", "")
    own_district = pd.Series(ids.map(dbn.district), index=ids)
    schools["district"] = own_district.where(own_district != "", first("district", locations))
    schools["region"] = ids.str[2].map(dbn.BOROUGHS)
    schools["address"] = first("address", directory, locations).map(tidy_address)
    schools["phone"] = first("phone", directory, locations).map(tidy_phone)
    schools["building"] = first("building", directory, locations).map(plain_text)
    schools["topics"] = chosen["topics"].map(plain_text)
    for column in ("latitude", "longitude"):
        schools[column] = first(column, locations)
    _report_gaps(schools, parts)
    return schools.reset_index()


def _spans(attendance: pd.DataFrame) -> pd.DataFrame:
    """The grades that have attendance rows: all that is known of a school that has closed."""
    counted_grades = attendance[attendance["students"].fillna("").str.isdigit()]
    grades = counted_grades.groupby(["school_id", "year"])["grade"].agg(" ".join)
    return grades.map(span).rename("grades").reset_index()


def _whole(names: pd.Series, *others: pd.DataFrame) -> pd.Series:
    """Names fit to print. One that was cut is completed from any file that has the rest."""
    known = pd.concat(table.reindex(columns=["school_id", "name"]) for table in others).dropna()
    longer = known[known["name"].map(len) > CUT_AT]
    # One less, where the cut fell after a space.
    cut = set(names.index[names.map(len) >= CUT_AT - 1])
    for school, name in longer.itertuples(index=False):
        if school in cut and name.startswith(names[school]):
            names[school] = name
    tidied = names.map(tidy_name)
    return tidied.where(tidied != "", names.index)


def _sectors(schools: pd.DataFrame, transfer: pd.Series, attendance: pd.DataFrame) -> pd.Series:
    # The city leaves transfer schools out of its attendance file, so one that is there has changed.
    published = attendance[attendance["source"] == "attendance"]
    current = published["school_id"][published["year"] == published["year"].max()]
    ids = schools.index
    return pd.Series("district", index=ids, dtype=object).case_when(
        [
            (ids.str.startswith(dbn.CHARTER), "charter"),
            (ids.str.startswith(dbn.SPECIAL), "special"),
            ((transfer == "1") & ~ids.isin(current), "transfer"),
            (schools["grade_band"] == "pre-k", "pre-k"),
        ]
    )


def _report_gaps(schools: pd.DataFrame, parts: Parts) -> None:
    district = schools[schools["sector"] == "district"]
    for what, among, noun, known in (
        ("admission", district, "district school", district["admission"] != ""),
        ("a place on the map", schools, "school", schools["latitude"] != ""),
    ):
        if known.any():
            parts.report.joined.append(f"{what} for {known.sum():,} of {count(len(among), noun)}")
    unlisted = district.groupby("grade_band")["admission"].agg(lambda known: (known != "").mean())
    if bands := set(unlisted.index[unlisted < 0.5]) - {UNKNOWN_BAND}:
        parts.report.check.append(
            f"No directory gives admission for most {some(bands)} schools, so those that screen"
            " their students will be compared with those that take everyone."
        )
    if len(cut := schools.index[schools["name"].str.len() == CUT_AT]):
        parts.report.check.append(
            f"{count(len(cut), 'name')} may be cut short ({some(cut)}). Mend them in schools.csv;"
            " importing again keeps your edits."
        )
    if len(unknown := schools.index[schools["grade_band"] == UNKNOWN_BAND]):
        parts.report.check.append(
            f"No file gives the grades of {count(len(unknown), 'school')} ({some(unknown)})."
            f' Their grade_band in schools.csv is "{UNKNOWN_BAND}".'
        )
