"""The RCDTS, Illinois's school id: region, county, district, type and school."""

import re
from zlib import crc32

import pandas as pd

from schoolpeers.folder import cells
from schoolpeers.folder.ids import MAX_ID_LENGTH
from schoolpeers.formats import count
from schoolpeers.importers.report import Report, some

MADE_UP = "name-"


def rcdts(text: str) -> str:
    """The id as `15-016-2990-25-0001`, or "" where a spreadsheet has rounded it to `1.50E+14`."""
    digits = text.replace("-", "").upper()
    if digits.isdigit():
        digits = digits.zfill(15)  # read as a number, it loses a leading zero
    parts = re.fullmatch(r"(\d\d)(\d{3})(\w{4})(\d\d)(?!0000)(\w{4})", digits)
    return "-".join(parts.groups()) if parts else ""


def district_code(ids: pd.Series) -> pd.Series:
    return ids.str.replace("-", "").str[:9]


def restore_ids(rows: pd.DataFrame, known: pd.DataFrame, place: str, report: Report) -> pd.Series:
    """Ids for a file in which some are ruined, from the rows of any year that still have theirs.

    A school takes the id of the only one with its district and name. Failing that its id is made
    from its name, and it is never joined to another by guesswork.
    """
    ruined = rows["school_id"] == ""
    if not ruined.any():
        return rows["school_id"]
    names = _names(rows)
    intact = pd.DataFrame({"name": _names(known), "id": known["school_id"]}).drop_duplicates()
    by_name = intact.drop_duplicates("name", keep=False).set_index("name")["id"]
    found = names.map(by_name).astype(object).where(ruined & ~names.duplicated(keep=False))
    found = found.mask(found.isin(rows["school_id"]) | found.duplicated(keep=False))
    if found.notna().any():
        report.joined.append(
            f"{place}: {count(found.count(), 'school')} to other years by name,"
            " as a spreadsheet has ruined their ids"
        )
    lost = ruined & found.isna()
    if lost.any():
        report.check.append(
            f"{place}: a spreadsheet has rounded the ids of {count(lost.sum(), 'school')}"
            f" ({some(rows['name'][lost])}), as in 1.50E+14, and no other file has their names."
            f' Each has an id that starts "{MADE_UP}", and is not joined to years in which it had'
            " another name. To mend this, import the state's own .xlsx file."
        )
    made = MADE_UP + (names if rows["district"].nunique() > 1 else rows["name"].map(_slug))
    return rows["school_id"].mask(ruined, found.fillna(made.map(_short)))


def without_namesakes(rows: pd.DataFrame, place: str, report: Report) -> pd.DataFrame:
    """Two schools with ruined ids and one name cannot be told apart, or followed across years."""
    made_up = rows[rows["school_id"].str.startswith(MADE_UP)]
    namesakes = made_up[made_up.duplicated("school_id", keep=False)]
    if len(namesakes):
        report.dropped.append(
            f"{place}: {count(len(namesakes), 'school')} that share a name and have lost their"
            f" ids ({some(namesakes['name'])})"
        )
    return rows[~rows["school_id"].isin(namesakes["school_id"])]


def _names(rows: pd.DataFrame) -> pd.Series:
    return (rows["district"] + " " + rows["name"]).map(_slug)


def _short(made: str) -> str:
    if len(made) <= MAX_ID_LENGTH:
        return made
    return f"{made[: MAX_ID_LENGTH - 9]}-{crc32(made.encode()):08x}"


def _slug(name: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", cells.tidy(name).lower()))
