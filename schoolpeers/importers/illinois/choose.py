"""Keep the rows of the district that was asked for, each school under a sound id."""

from dataclasses import replace

import pandas as pd

from schoolpeers.errors import UserError
from schoolpeers.formats import count
from schoolpeers.importers.illinois.districts import WHOLE_STATE, District, find_district
from schoolpeers.importers.illinois.rcdts import (
    district_code,
    rcdts,
    restore_ids,
    without_namesakes,
)
from schoolpeers.importers.names import plain_text
from schoolpeers.importers.recipes.facts import Part
from schoolpeers.importers.recipes.reading import Chosen
from schoolpeers.importers.report import Report


def choose(parts: list[Part], asked: str, report: Report) -> Chosen:
    sheets = [part.about.assign(school_id=part.about["school_id"].map(rcdts)) for part in parts]
    state = pd.concat(map(_schools, sheets), ignore_index=True).sort_values("year", kind="stable")
    district = find_district(asked, state)
    within = district.has(state)
    if not within.all():
        outside = count((~within).sum(), "row")
        report.dropped.append(f"{outside} for schools outside {district.title}")
    known = _titled(state[within & (state["school_id"] != "")], district)
    chosen = []
    for part, sheet in zip(parts, sheets, strict=True):
        schools, place = _schools(sheet), part.match.place
        schools = schools[district.has(schools)]
        totals = _totals(sheet, schools, district)
        schools = _titled(schools, district)
        schools = schools.assign(district_id=district_code(schools["school_id"]))
        schools = schools.assign(school_id=restore_ids(schools, known, place, report))
        about = pd.concat([without_namesakes(schools, place, report), totals])
        if district.key != WHOLE_STATE:
            about = about.assign(district="", district_id="", region="")
        chosen.append(replace(part, about=about))
    if not any(len(_schools(part.about)) for part in chosen):
        raise UserError("No school can be told from the others. Import the state's own .xlsx file.")
    return Chosen(chosen, plain_text(district.title), district.key)


def _schools(sheet: pd.DataFrame) -> pd.DataFrame:
    return sheet[sheet["level"] == "school"]


def _titled(schools: pd.DataFrame, district: District) -> pd.DataFrame:
    """One district goes by one name, so that its schools' names join across a renaming."""
    return schools if district.key == WHOLE_STATE else schools.assign(district=district.title)


def _totals(sheet: pd.DataFrame, schools: pd.DataFrame, district: District) -> pd.DataFrame:
    """The rows of the districts that these schools are in, found by name, as their ids may be
    ruined. A lone district's row is the total for the whole data folder.
    """
    totals = sheet[sheet["level"] == "district"].drop_duplicates("district", keep=False)
    totals = totals[totals["district"].isin(schools["district"])]
    if district.key != WHOLE_STATE:
        return totals.head(1).assign(level="state")
    codes = district_code(schools["school_id"]).groupby(schools["district"]).max()
    totals = totals.assign(district_id=totals["district"].map(codes))
    return pd.concat([totals, sheet[sheet["level"] == "state"]])
