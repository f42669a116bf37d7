"""One id for each school and one name for each district, across every table and year."""

from collections import defaultdict
from dataclasses import replace

import pandas as pd

from schoolpeers.folder import cells
from schoolpeers.folder.ids import ROUNDED_ID
from schoolpeers.importers.names import plain_text
from schoolpeers.importers.recipes.facts import Part
from schoolpeers.importers.recipes.recipe_file import RecipeFile
from schoolpeers.importers.report import Report, some


def identified(parts: list[Part], title: str, file: RecipeFile, report: Report) -> list[Part]:
    """Each part's `about` gains `who`: a school's id, or the name of an area."""
    for part in parts:
        _refuse_bad_ids(part, file, report)
    ids, districts = _spellings(parts, report), _district_names(parts, report)
    changed = []
    for part in parts:
        about = part.about.copy()
        for area in ("district", "region"):
            about[area] = cells.each_distinct(about[area], plain_text)
        by_id = about["district_id"].map(districts)
        about["district"] = by_id.where(by_id.notna(), about["district"]).astype(object)
        about["who"] = about["school_id"].map(ids).astype(object)
        for level, who in (("district", about["district"]), ("region", about["region"])):
            about["who"] = about["who"].mask(about["level"] == level, who)
        about["who"] = about["who"].mask(about["level"] == "state", title)
        changed.append(replace(part, about=about))
    return changed


def _refuse_bad_ids(part: Part, file: RecipeFile, report: Report) -> None:
    ids, match = part.schools["school_id"].drop_duplicates(), part.match
    if (ids == "").any():
        report.problems.add(
            f"{match.place}, row {ids.index[ids == ''][0]}",
            "it has no school id. If it is a total, name it with district_rows, state_rows or"
            " skip; if the id is the one above, set fill_down"
            f" ({file.place('tables', match.number, 'school_id')}).",
        )
    report.problems.add_cells(
        match.place,
        ids[cells.each_distinct(ids, ROUNDED_ID.fullmatch).notna()].head(1),
        "is an id that a spreadsheet has rounded. Download the file again, and do not save it.",
    )


def _spellings(parts: list[Part], report: Report) -> dict[str, str]:
    """An id that has lost its leading zeros on some sheets gets as many digits as the others."""
    ids = {id_ for part in parts for id_ in part.schools["school_id"].unique()}
    numbers = {id_: id_.split("-") for id_ in ids if id_.replace("-", "").isdecimal()}
    widths: dict[tuple[int, int], int] = defaultdict(int)
    for pieces in numbers.values():
        for at, piece in enumerate(pieces):
            if piece.startswith("0"):
                widths[len(pieces), at] = max(widths[len(pieces), at], len(piece))
    spellings = {id_: id_ for id_ in ids} | {
        id_: "-".join(piece.zfill(widths[len(pieces), at]) for at, piece in enumerate(pieces))
        for id_, pieces in numbers.items()
    }
    if mended := [f"{id_} as {whole}" for id_, whole in spellings.items() if id_ != whole]:
        report.joined.append(f"ids that had lost their leading zeros: {some(mended)}")
    return spellings


def _district_names(parts: list[Part], report: Report) -> dict[str, str]:
    """By id, a district's latest name. Namesakes gain their region, or else their id."""
    columns = ["district_id", "district", "region", "year"]
    each = [
        part.about.loc[part.about["level"].isin(["school", "district"]), columns]
        .drop_duplicates()
        .assign(table=part.match.number)
        for part in parts
    ]
    rows = pd.concat(each, ignore_index=True)
    rows = rows[rows["district"] != ""]
    unsure = rows[(rows["district_id"] == "") & (rows["region"] != "")]
    unsure = unsure[~unsure["district"].isin(rows.loc[rows["district_id"] != "", "district"])]
    if len(spread := unsure[unsure.groupby("district")["region"].transform("nunique") > 1]):
        report.check.append(
            f"Some districts' names are in several regions: {some(spread['district'])}. If they"
            " are different districts, tell them apart with district_id."
        )
    rows = rows[rows["district_id"] != ""].sort_values(["year", "table"], ascending=[True, False])
    if rows.empty:
        return {}
    latest = rows.mask(rows == "").groupby("district_id")[["district", "region"]].last()
    names, regions = latest["district"].map(plain_text), latest["region"].fillna("").map(plain_text)
    # Two ids in one year are two districts. In different years, they are one that was renumbered.
    together = rows.groupby(["table", "year", rows["district_id"].map(names).str.casefold()])
    namesakes = rows[together["district_id"].transform("nunique") > 1]
    shared = names.index.isin(namesakes["district_id"])
    clear = (regions != "") & ~(names + regions).duplicated(keep=False)
    apart = names + " (" + regions.where(clear, names.index.to_series()) + ")"
    if shared.any():
        report.joined.append(f"districts that share a name are told apart: {some(apart[shared])}")
    return dict(names.mask(shared, apart))
