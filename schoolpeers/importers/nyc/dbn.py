"""The DBN, New York's school id: a district, a borough's letter and a number, as in 01M015."""

import re
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import combinations

import pandas as pd

from schoolpeers.folder import cells
from schoolpeers.formats import count
from schoolpeers.importers.nyc.editions import Parts
from schoolpeers.importers.nyc.extract import Extract
from schoolpeers.importers.report import some

BOROUGHS = {"M": "Manhattan", "X": "Bronx", "K": "Brooklyn", "Q": "Queens", "R": "Staten Island"}
DISTRICTS = tuple(str(district) for district in range(1, 33))
SPECIAL, PROGRAMMES, CHARTER = "75", "79", "84"
HOME_AND_HOSPITAL = ("75M401", "75M501")
SAME_NAME = 0.8


def schools_only(sheet: Extract) -> Extract:
    """The rows that have a DBN, in its one spelling."""

    def dbn(text: str) -> str:
        text = text.upper().zfill(6)
        return text if re.fullmatch(r"\d\d[MXKQR]\d{3}", text) else ""

    ids = cells.each_distinct(sheet["dbn"], dbn)
    if len(others := sheet["dbn"][ids == ""]):
        sheet.report.dropped.append(
            f"{sheet.place}: {count(len(others), 'row')} without a school's DBN ({some(others)})"
        )
    return replace(sheet, rows=sheet.rows.assign(dbn=ids)).where(ids != "")


def district(dbn: str) -> str:
    """One of the 32 districts on the map, or "" for a school that answers to none of them."""
    return number if (number := dbn[:2].lstrip("0")) in DISTRICTS else ""


def names(sheet: Extract, years: pd.Series | str) -> pd.DataFrame:
    rows = pd.DataFrame({"school_id": sheet["dbn"], "year": years, "name": sheet["name"]})
    return rows.drop_duplicates()


def drop_programmes(parts: Parts) -> None:
    """District 79 and home and hospital teaching are not schools, and have no absence rates."""
    dropped: set[str] = set()

    def without(rows: pd.DataFrame) -> pd.DataFrame:
        ids = rows["school_id"]
        programme = ids.str.startswith(PROGRAMMES) | ids.isin(HOME_AND_HOSPITAL)
        dropped.update(ids[programme])
        return rows[~programme]

    parts.change(without)
    if dropped:
        parts.report.dropped.append(
            f"{count(len(dropped), 'programme')} of District 79, or for teaching at home or in"
            f" hospital ({some(dropped)})"
        )


def follow_moves(parts: Parts) -> None:
    """A school that moves district keeps its letter and number. Put its years under its last DBN.

    Numbers are reused, so the two must also have much the same name, and never share a file's year.
    """
    seen = [
        edition.rows.assign(place=edition.place, rank=rank)
        for rank, edition in enumerate(parts.earliest_first("names"))
    ]
    rows = pd.concat(seen).sort_values(["year", "rank"], kind="stable")
    rows = rows[rows["school_id"].map(district) != ""]
    rows = rows.assign(number=rows["school_id"].str[2:])
    shared = rows[rows.groupby("number")["school_id"].transform("nunique") > 1]
    moves = {}
    for _, same_number in shared.groupby("number"):
        by_last_seen = same_number["school_id"].drop_duplicates(keep="last")
        for old, new in combinations(by_last_seen, 2):
            pair = [same_number[same_number["school_id"] == dbn] for dbn in (old, new)]
            if _one_school(*pair):
                moves[old] = new
    parts.change(lambda rows: rows.replace({"school_id": moves}))
    parts.report.joined += [f"{old} moved, and is now {new}" for old, new in sorted(moves.items())]


def _one_school(old: pd.DataFrame, new: pd.DataFrame) -> bool:
    return old.merge(new, on=["place", "year"]).empty and any(
        SequenceMatcher(None, before.lower(), after.lower()).ratio() >= SAME_NAME
        for before in set(old["name"]) - {""}
        for after in set(new["name"])
    )
