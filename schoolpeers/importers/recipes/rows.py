"""A sheet's rows: which of them are read, and whom and which year each is about."""

import re
from collections.abc import Callable, Sequence

import pandas as pd

from schoolpeers.errors import UserError
from schoolpeers.folder import cells
from schoolpeers.folder.ids import ROUNDED_ID
from schoolpeers.folder.problems import quoted
from schoolpeers.folder.sheets import Sheet
from schoolpeers.formats import count
from schoolpeers.importers import years
from schoolpeers.importers.publisher_files import rows_under, title_of
from schoolpeers.importers.recipes import patterns
from schoolpeers.importers.recipes.finding import Match, positions, usable
from schoolpeers.importers.recipes.model import DETAILS, LEVELS, Filter
from schoolpeers.importers.recipes.recipe_file import RecipeFile
from schoolpeers.importers.report import Report, some

OWN_COLUMNS = ("school_id", "district_id", "sector", "grade_band", *DETAILS)
"""What a rule for sectors or bands may test, besides the publisher's own columns."""


def kept_rows(sheet: Sheet, match: Match, file: RecipeFile, report: Report) -> pd.DataFrame:
    """The cells that the table's filters keep, by row number and by position."""
    rows = rows_under(sheet, len(match.top) - 1, report)
    rows = rows.set_axis(range(rows.shape[1]), axis="columns")
    rows = rows.reindex(columns=range(len(match.header)), fill_value="")
    for name in match.table.fill_down:
        for at in positions(name, match.header):
            rows[at] = rows[at].mask(rows[at] == "").ffill().fillna("")
    for key, wanted in (("keep", True), ("skip", False)):
        if usable(conditions := getattr(match.table, key), match.header):
            kept = fitting(rows, conditions, match.header) == wanted
            line = file.place("tables", match.number, key)
            if len(rows) and not kept.any():
                seen = _values_seen(rows, conditions, match.header)
                report.check.append(f"{match.place}: {line} leaves no row. {seen}")
            elif not kept.all():
                report.dropped.append(f"{match.place}: {count((~kept).sum(), 'row')}, by {line}")
            rows = rows[kept]
    if (repeats := rows.duplicated()).any():
        report.dropped.append(f"{match.place}: {count(repeats.sum(), 'repeated row')}")
    return rows[~repeats]


def fitting(rows: pd.DataFrame, conditions: Filter, header: Sequence[str]) -> pd.Series:
    return meeting(
        rows, usable(conditions, header), lambda name: joined(rows, positions(name, header))
    )


def meeting(
    rows: pd.DataFrame, conditions: Filter, column: Callable[[str], pd.Series]
) -> pd.Series:
    """The rows that meet any of the conditions."""
    any_of = pd.Series(False, index=rows.index)
    for condition in conditions:
        all_of = pd.Series(True, index=rows.index)
        for name, values in condition.items():
            texts = column(name)
            all_of &= texts.isin([t for t in texts.unique() if patterns.is_one_of(t, values)])
        any_of |= all_of
    return any_of


def joined(rows: pd.DataFrame, places: Sequence[int], by: str = " ") -> pd.Series:
    """The text of several columns as one. That of none is blank."""
    if not places:
        return pd.Series("", index=rows.index, dtype=object)
    text = rows[places[0]]
    for at in places[1:]:
        text = text + by + rows[at]
    return text if len(places) == 1 else cells.each_distinct(text, str.strip)


def about(match: Match, rows: pd.DataFrame, file: RecipeFile, report: Report) -> pd.DataFrame:
    """For each row: its level, ids and year, the school's details, and what rules will test."""
    id_places = _id_places(match, file)
    district_places = match.texts.get("district_id", id_places[:-1])
    described = {
        "level": _levels(match, rows, file, report),
        "school_id": _ids(rows, id_places, file.recipe.id_format),
        "district_id": cells.each_distinct(joined(rows, district_places, "-"), without_zeros),
        "year": _years(match, rows, file, report),
        **{key: joined(rows, match.texts.get(key, ())) for key in DETAILS},
    }
    for name in tested_headers(file):
        if places := positions(name, match.header):
            described[name] = joined(rows, places)
    return pd.DataFrame(described, dtype=object)


def tested_headers(file: RecipeFile) -> dict[str, tuple[str, str]]:
    """The publisher's columns that the rules for sectors and bands test, and where one does."""
    return {
        name: (key, word)
        for key, rules in file.recipe.rules.items()
        for word, conditions in rules.items()
        for condition in conditions
        for name in condition
        if name not in (*OWN_COLUMNS, "level", "year")
    }


def without_zeros(code: str) -> str:
    return re.sub(r"(?<![^-])0+(?=\d)|\.0\b", "", code) if code.strip("-") else ""


def _id_places(match: Match, file: RecipeFile) -> tuple[int, ...]:
    """The id's columns. If several listed names are all there, the user meant to join them."""
    there = {positions(name, match.header) for name in match.table.school_id} - {()}
    if len(there) > 1 and all(len(places) == 1 for places in there):
        raise UserError(
            f"{file.place('tables', match.number, 'school_id')}: {match.place} has more than one"
            " of these columns. A list gives one column's names in different years; to join"
            f' columns, write "{patterns.PLUS.join(match.table.school_id)}".'
        )
    return match.texts.get("school_id", ())


def _ids(rows: pd.DataFrame, places: Sequence[int], id_format: str) -> pd.Series:
    widths = [len(part) for part in id_format.split("-")]

    def formatted(text: str) -> str:
        parts = [part.removesuffix(".0") for part in text.split("\n")]
        if not all(parts):
            return ""
        if not id_format or ROUNDED_ID.fullmatch(text):
            return "-".join(parts)
        if len(parts) != len(widths):
            parts = re.split("[-_ ]", parts[0])
        if len(parts) != len(widths):
            whole = "".join(parts).zfill(sum(widths))
            ends = [len(whole) - sum(widths[at + 1 :]) for at in range(len(widths))]
            parts = [whole[start:end] for start, end in zip([0, *ends], ends, strict=False)]
        return "-".join(p.lstrip("0").zfill(width) for p, width in zip(parts, widths, strict=True))

    text = joined(rows, places[:1])
    for at in places[1:]:
        text = text + "\n" + rows[at]
    return cells.each_distinct(text, formatted)


def _levels(match: Match, rows: pd.DataFrame, file: RecipeFile, report: Report) -> pd.Series:
    table = match.table
    filters = {level: usable(getattr(table, f"{level}_rows"), match.header) for level in LEVELS}
    level = pd.Series("", index=rows.index, dtype=object)
    for name, conditions in filters.items():
        level[(level == "") & fitting(rows, conditions, match.header)] = name
    if table.school_id and not filters["school"]:
        return level.replace("", "school")
    if (level == "").any():
        tested = [one for conditions in reversed(filters.values()) for one in conditions]
        name = next((name for one in tested for name in one), match.header[0])
        strays = joined(rows, positions(name, match.header))[level == ""].rename(quoted(name))
        report.problems.add_cells(
            match.place,
            strays.drop_duplicates(),
            "is in a row that is not a school's, a district's or the state's. Add it to"
            f" school_rows or the like, or to skip ({file.place('tables', match.number)}).",
        )
    return level


def _years(match: Match, rows: pd.DataFrame, file: RecipeFile, report: Report) -> pd.Series:
    """Blank where the headers give the years, or where a table of details alone has none."""
    table = match.table
    if "year" not in match.texts:
        needed = any(not column.year for column in match.numbers)
        year = named_year(match)
        if needed and not year:
            raise _no_year(match, file)
        return pd.Series(year, index=rows.index, dtype=object)
    text = joined(rows, match.texts["year"])
    found = cells.each_distinct(text, lambda cell: years.year_in(cell, table.lone_year))

    def complaint(row: int) -> str:
        if asked := years.needs_lone_year(text[row]):
            return f"{asked} ({file.place('tables', match.number)})."
        return "is not a school year."

    strays = (
        text[found == ""].drop_duplicates().rename(quoted(match.header[match.texts["year"][0]]))
    )
    report.problems.add_cells(match.place, strays, complaint)
    return found


def named_year(match: Match) -> str:
    """The year in the name of the sheet or of the file, or in the title above the header."""
    lone = match.table.lone_year
    if "year" in match.named:
        return years.year_in(match.named["year"], lone)
    for text in names_of(match):
        if year := years.year_in(text, lone, short=False):
            return year
    for name, year in match.table.year_of.items():
        texts = [match.path.stem, match.path.name, match.sheet, *match.header]
        if patterns.first_captures([name], texts) is not None:
            return year
    return years.year_in(match.path.stem, lone)


def names_of(match: Match) -> list[str]:
    return [match.sheet, match.path.stem, title_of(match.top[: -match.table.header_rows])]


def _no_year(match: Match, file: RecipeFile) -> UserError:
    line = file.place("tables", match.number)
    for text in [match.named.get("year", ""), *names_of(match)]:
        if asked := years.needs_lone_year(text):
            return UserError(f"{match.place}: {quoted(text)} {asked} ({line}).")
    return UserError(
        f"{match.place} has no year column, and its name does not give one school year. Put that"
        f" year, and no other, in its name, as in 2024-25; or set year or year_of ({line})."
    )


def _values_seen(rows: pd.DataFrame, conditions: Filter, header: Sequence[str]) -> str:
    return " ".join(
        f"{quoted(name)} holds {some(joined(rows, positions(name, header)).unique())}."
        for name in usable(conditions, header)[0]
    )
