"""The schools table: each school as it last was, with its sector, band and admission."""

import pandas as pd

from analysis.tables import EVERYONE, GRADES
from schoolpeers.errors import UserError
from schoolpeers.folder.layout import DEFAULT_SECTOR
from schoolpeers.folder.problems import did_you_mean, quoted
from schoolpeers.formats import count
from schoolpeers.importers import grade_spans, names
from schoolpeers.importers.recipes.facts import Part
from schoolpeers.importers.recipes.gathering import Figures
from schoolpeers.importers.recipes.model import DETAILS, ENROLLMENT, RATE, STUDENTS, Rules
from schoolpeers.importers.recipes.recipe_file import RecipeFile
from schoolpeers.importers.recipes.rows import OWN_COLUMNS, meeting, tested_headers
from schoolpeers.importers.report import Report, some

STRAY_PERCENT = 1
"""A grade with under this share of a school's students is not one that it teaches."""
HIDDEN_GRADE_SIZE = 5
UNDATED = "9999"
"""A directory that has no year is taken to be up to date."""


def schools_table(
    parts: list[Part], tables: list[Figures], ids: set[str], file: RecipeFile, report: Report
) -> pd.DataFrame:
    schools = _latest_details(parts).reindex(sorted(ids)).fillna("").astype(object)
    for name, keys in tested_headers(file).items():
        if name not in schools:
            headers = {text for part in parts for text in part.match.header if text}
            raise UserError(
                f"{file.place(*keys)}: no table has a column {quoted(name)}."
                f"{did_you_mean(name, [*headers, *OWN_COLUMNS])}"
            )
    given = schools["grades"].map(grade_spans.span)
    schools["grades"] = given.mask(given == "", _grades_taught(tables)).fillna("")
    schools = schools.assign(school_id=schools.index, sector=DEFAULT_SECTOR)
    schools["grade_band"] = schools["grades"].map(grade_spans.band)
    recipe = file.recipe
    schools["sector"] = _by_rules(schools, recipe.sectors, schools["sector"])
    schools["grade_band"] = _by_rules(schools, recipe.bands, schools["grade_band"])
    schools["admission"] = _by_rules(schools, recipe.admissions, schools["name"].str[:0])
    early = (schools["sector"] == DEFAULT_SECTOR) & (schools["grade_band"] == "pre-k")
    schools.loc[early, "sector"] = "pre-k"
    _report(schools, file, report)
    for column, tidy in (
        ("name", names.tidy_name),
        ("address", names.tidy_address),
        ("phone", names.tidy_phone),
    ):
        schools[column] = schools[column].map(tidy)
    schools["name"] = schools["name"].mask(schools["name"] == "", schools["school_id"])
    columns = ["school_id", "sector", "grade_band", "admission", *DETAILS]
    return schools[[c for c in columns if schools[c].ne("").any()]].reset_index(drop=True)


def _latest_details(parts: list[Part]) -> pd.DataFrame:
    """For each column the latest value that is not blank; of one year's, the first table's."""
    each = [part.schools.drop_duplicates().assign(table=part.match.number) for part in parts]
    rows = pd.concat(each, ignore_index=True)
    rows = rows.assign(year=rows["year"].replace("", UNDATED))
    rows = rows.sort_values(["year", "table"], ascending=[True, False])
    # A district that is known by its id has been told apart from its namesakes.
    has_id = rows["district_id"] != ""
    rows["district"] = rows["district"].mask(~has_id & rows["who"].isin(rows["who"][has_id]), "")
    return rows.mask(rows == "").groupby("who").last()


def _grades_taught(tables: list[Figures]) -> pd.Series:
    """Each school's span, from its figures by grade in the last year that has any."""
    spans = pd.Series(dtype=object)
    for field in (ENROLLMENT, STUDENTS, RATE):
        for figures in filter(lambda own: field in own, tables):
            rows = figures[field].reset_index()
            rows = rows[(rows["level"] == "school") & (rows["grade"] != EVERYONE)]
            size = rows["low"].where(rows["low"] == rows["high"], HIDDEN_GRADE_SIZE)
            rows = rows.assign(size=1 if field == RATE else size).dropna(subset="low")
            rows = rows[rows["size"] > 0]
            rows = rows[rows["year"] == rows.groupby("who")["year"].transform("max")]
            percent = 100 * rows["size"] / rows.groupby("who")["size"].transform("sum")
            rows = rows[percent >= STRAY_PERCENT]
            numbers = rows["grade"].map({grade: at - 1 for at, grade in enumerate(GRADES)})
            if len(rows):
                spans = spans.combine_first(numbers.groupby(rows["who"]).agg(grade_spans.span_of))
    return spans


def _by_rules(schools: pd.DataFrame, rules: Rules, otherwise: pd.Series) -> pd.Series:
    """The first word whose rule a school meets."""
    for word, conditions in reversed(rules.items()):
        otherwise = otherwise.mask(meeting(schools, conditions, schools.__getitem__), word)
    return otherwise


def _report(schools: pd.DataFrame, file: RecipeFile, report: Report) -> None:
    for (key, rules), column in zip(
        file.recipe.rules.items(), ("sector", "grade_band", "admission"), strict=True
    ):
        for word in rules:
            own = schools.loc[schools[column] == word, "name"]
            named = f" ({some(own)})" if len(own) else f" ({file.place(key, word)})"
            report.joined.append(f"{column} {word}: {count(len(own), 'school')}{named}")
    if len(unknown := schools[schools["grade_band"] == grade_spans.UNKNOWN_BAND]):
        report.check.append(
            f"Nothing gives the grades of {count(len(unknown), 'school')}"
            f" ({some(unknown['name'])}), so they are compared as one band. Give a table grades,"
            " or counts by grade; or add [bands]."
        )
    if len(nameless := schools[schools["name"] == ""]):
        report.check.append(
            f"No table gives a name for {some(nameless['school_id'])}, so pages print the id."
        )
    if not file.recipe.sectors.keys() & {"alternative", "virtual"}:
        report.check.append(
            "The recipe does not mark alternative, virtual, special-education or selective"
            " schools. Give them a sector or an admission, there or in schools.csv, or they will be"
            " compared with ordinary ones. Importing again keeps your edits."
        )
