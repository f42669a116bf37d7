"""A sheet's numbers, long or wide, as one row for each figure."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from schoolpeers.errors import UserError
from schoolpeers.folder import cells
from schoolpeers.folder.counts import means_students
from schoolpeers.folder.problems import SHOWN_OF_A_KIND, quoted
from schoolpeers.folder.sheets import Sheet
from schoolpeers.importers import years
from schoolpeers.importers.recipes import amounts, marks
from schoolpeers.importers.recipes.amounts import ENDS
from schoolpeers.importers.recipes.finding import Match, NumberColumn
from schoolpeers.importers.recipes.model import ABSENT, ENROLLMENT, RATE, SHARE, SIZES, STUDENTS
from schoolpeers.importers.recipes.recipe_file import RecipeFile
from schoolpeers.importers.recipes.rows import about, fitting, joined, kept_rows
from schoolpeers.importers.recipes.vocabulary import WHOLE, grades_of, groups_of, ours
from schoolpeers.importers.report import Report, some

FEW = "few"
"""A field for groups whose share was hidden for being small: their count is under the limit."""
WHICH = ["row", "year", "group", "grade"]
FEWEST_TO_JUDGE = 20
"""Fewer values than this may all be under 1% by chance."""
REMARK = r"[A-Za-z]{4}"
RARE = 0.01
"""A word in so few cells is a remark, such as "Closed", and next year's file will have others."""
MANY_GROUPS = 4
"""If this many groups of a row are all blank or hidden, it is not because each is small."""


@dataclass(frozen=True)
class Part:
    """What one sheet gave for one table."""

    match: Match
    about: pd.DataFrame
    """Whom each row is about, by its number. A row that is taken out of this is not imported."""
    facts: dict[str, pd.DataFrame]
    """By field: row, year, the labels of group and grade, the column's header, low and high."""
    unread: set[str]
    """The groups and grades that the recipe has no name for."""
    takes_hidden_for_small: bool = False
    """Whether a size was made a bound by `hidden_under` alone, with no mark that says so."""

    @property
    def schools(self) -> pd.DataFrame:
        return self.about[self.about["level"] == "school"]


def read_part(sheet: Sheet, match: Match, file: RecipeFile, report: Report) -> Part:
    rows = kept_rows(sheet, match, file, report)
    described = about(match, rows, file, report)
    labels, unread = _labels(match, rows, file)
    labels["year"] = described["year"]
    columns = _dated(match, file, report)
    if in_headers := max((year for _, year in columns), default=""):
        described["year"] = in_headers
    terms: dict[str, list[pd.DataFrame]] = defaultdict(list)
    for number, (column, year) in enumerate(columns):
        chosen = _labelled(column, year, labels, rows, match)
        terms[column.value.field] += [
            chosen.assign(sum=number, header=match.header[at], text=rows.loc[chosen.index, at])
            for at in column.positions
        ]
    facts = {}
    for field, frames in terms.items():
        own = pd.concat(frames).rename_axis("row").reset_index()
        facts[field] = own.join(
            marks.read_cells(own["text"], match.table, percent=is_percent(field))
        )
    _put_in_percent(facts, match, report)
    for field in filter(is_percent, facts):
        _hide_marks_of_counts(facts, field)
    for field in list(facts):
        _refuse_strays(facts[field], field, match, file, report)
        facts |= _with_marks(facts, field, described["level"], match)
    guessed = any(
        ((frame["mark"] == marks.HIDDEN) & amounts.is_bounded(frame)).any()
        for frame in facts.values()
    )
    facts = {field: _best_of_a_row(_summed(frame)) for field, frame in facts.items()}
    return Part(match, described, facts, unread | match.unread_groups, guessed)


def is_percent(field: str) -> bool:
    return field.startswith("pct")


def _labels(match: Match, rows: pd.DataFrame, file: RecipeFile) -> tuple[pd.DataFrame, set[str]]:
    """Each row's group and grade, blank where the recipe does not read it; and those names."""
    vocabularies = {"group": groups_of(file.recipe), "grade": grades_of(file.recipe)}
    labels = pd.DataFrame(WHOLE, index=rows.index, columns=list(vocabularies), dtype=object)
    texts = {}
    for key, vocabulary in vocabularies.items():
        if key in match.texts or key in match.named:
            texts[key] = joined(rows, match.texts.get(key, ())) + match.named.get(key, "")
            labels[key] = cells.each_distinct(texts[key], vocabulary.label)
    if "group" in texts:  # many publishers list the grades among the groups
        grade = cells.each_distinct(texts["group"], vocabularies["grade"].label)
        is_grade = (labels["group"] == "") & ~grade.isin(["", WHOLE]) & (labels["grade"] == WHOLE)
        labels["group"] = labels["group"].mask(is_grade, WHOLE)
        labels["grade"] = labels["grade"].mask(is_grade, grade)
    return labels, {name for key in texts for name in texts[key][labels[key] == ""].unique()}


def _dated(match: Match, file: RecipeFile, report: Report) -> list[tuple[NumberColumn, str]]:
    """Each column with the year in its header, less the odd ones that repeat an earlier year."""
    columns = []
    for column in match.numbers:
        year = column.year and years.year_in(column.year, match.table.lone_year)
        if column.year and not year:
            asked = years.needs_lone_year(column.year) or "does not give one school year"
            raise UserError(
                f"{match.place}: the header {quoted(match.header[column.positions[0]])} {asked}"
                f" ({file.place('tables', match.number, *column.value.keys)})."
            )
        columns.append((column, year))
    widths = Counter(year for _, year in columns if year)
    thin = {year for year, width in widths.items() if 2 * width < widths[max(widths)]}
    if left := [match.header[column.positions[0]] for column, year in columns if year in thin]:
        report.passed_over.append(f"{match.place}: {some(left)}, being of an earlier year")
    return [(column, year) for column, year in columns if year not in thin]


def _labelled(
    column: NumberColumn, year: str, labels: pd.DataFrame, rows: pd.DataFrame, match: Match
) -> pd.DataFrame:
    """The rows whose cell in this column is read, and what that cell is of."""
    value = column.value
    own = {"group": ours(value.group) if value.group else column.group, "grade": column.grade}
    wanted = fitting(rows, value.where, match.header) if value.where else labels["year"].notna()
    for key, label in own.items():
        if label and not value.where:
            wanted &= labels[key] == WHOLE
    chosen = labels[wanted].assign(**{k: v for k, v in (own | {"year": year}).items() if v})
    group, grade = chosen["group"], chosen["grade"]
    return chosen[(group != "") & (grade != "") & ((group == WHOLE) | (grade == WHOLE))]


def _put_in_percent(facts: dict[str, pd.DataFrame], match: Match, report: Report) -> None:
    """Each field and year is judged as a whole, so that a lone 1.0 among fractions is 100%.

    `pct_poverty` is judged apart, as it often comes from another office.
    """
    parts = [
        (frame, own[own["bare"]])
        for field, frame in facts.items()
        if is_percent(field)
        for _, own in frame.groupby(["year", frame["group"] == ours("poverty")])
    ]
    values = [amounts.exact(own)[own["low"] > 0].dropna() for _, own in parts]
    all_tiny = all(own.quantile(0.95) <= 1 for own in values if len(own))
    scaled = []
    for (frame, own), given in zip(parts, values, strict=True):
        tiny = given.quantile(0.95) <= 1 and (all_tiny or len(given) >= FEWEST_TO_JUDGE)
        if tiny if match.table.fractions is None else match.table.fractions:
            # Among fractions, a bound of "<5" or "<1" is still in percent.
            limit = own["high"].where(amounts.is_bounded(own), own["low"])
            fractions = own[amounts.exact(own).notna() | (limit < 1)]
            frame.loc[fractions.index, ENDS] = (100 * fractions[ENDS]).round(8)
            scaled += fractions["header"].unique().tolist()
    for field in filter(is_percent, facts):
        facts[field]["high"] = facts[field]["high"].replace(np.inf, 100)
    if scaled:
        report.joined.append(f"{match.place}: read as 0 to 1, and put in percent: {some(scaled)}")


def _hide_marks_of_counts(facts: dict[str, pd.DataFrame], field: str) -> None:
    """Where `<10` in a column of percentages means under ten students, the percentage is hidden."""
    frame, measure = facts[field], field.partition(":")[2]
    limits = frame["high"].where(frame["bare"] & (frame["low"] < frame["high"]))
    if not (limits < 100).any():
        return

    def beside(*fields: str) -> list[pd.DataFrame]:
        return [
            frame[WHICH]
            .merge(facts[other].drop_duplicates(WHICH), how="left", on=WHICH)
            .set_axis(frame.index)
            for other in fields
            if other in facts
        ]

    if field == SHARE:
        totals, counts = [], beside(ENROLLMENT, STUDENTS)
    else:
        totals = beside(f"students:{measure}", STUDENTS, ENROLLMENT)
        counts = [*beside(f"count:{measure}" if measure else ABSENT), *totals]
    hidden = means_students(
        limits.where(limits < 100),
        [own["high"].where(own["low"] < own["high"]) for own in counts],
        amounts.exact(frame),
        amounts.exact(totals[0]) if totals else pd.Series(np.nan, frame.index),
    )
    frame.loc[hidden, ENDS], frame.loc[hidden, "mark"] = np.nan, marks.HIDDEN


def _refuse_strays(
    facts: pd.DataFrame, field: str, match: Match, file: RecipeFile, report: Report
) -> None:
    over = facts["low"].round(2) > (100 if is_percent(field) else np.inf)
    strays = facts[(facts["mark"] == cells.UNREADABLE) | over]
    remarks = strays["text"][strays["text"].str.match(REMARK).astype(bool)]
    if 0 < len(remarks) <= RARE * len(facts):
        report.dropped.append(f"{match.place}: remarks in place of numbers ({some(remarks)})")
        strays = strays.drop(remarks.index)
    strays = strays.drop_duplicates("text")
    wanted = "a share of 100% or less" if is_percent(field) else "a count of students"
    for stray in strays.head(SHOWN_OF_A_KIND).to_dict("records"):
        report.problems.add(
            f"{match.place}, row {stray['row']}, column {quoted(stray['header'])}",
            f"{quoted(stray['text'])} is not {wanted}. If it is a mark, list it under hidden,"
            f" small, nobody or missing ({file.place('tables', match.number)}).",
        )


def _with_marks(
    facts: dict[str, pd.DataFrame], field: str, levels: pd.Series, match: Match
) -> dict[str, pd.DataFrame]:
    """The field's facts, with an amount for each mark. Only a group's size is ever 0 or small."""
    frame, limit = facts[field], match.table.hidden_under
    mark, blank = frame["mark"], frame["text"] == ""
    if field in SIZES:
        is_part = (frame["group"] != WHOLE) | (frame["grade"] != WHOLE)
        empty_row = _in_empty_row(frame[is_part]).reindex(frame.index, fill_value=False)
        column = [frame["row"].map(levels), *(frame[key] for key in WHICH[1:])]
        unreported = blank & (~is_part | empty_row | blank.groupby(column).transform("all"))
        mark = mark.mask(unreported, marks.MISSING)
        small = (mark == marks.HIDDEN) & is_part & ~empty_row & bool(limit)
        if field == STUDENTS and RATE in facts:
            small &= ~_has_rate(frame, facts[RATE])
        mark = mark.mask(small, marks.SMALL)
        frame.loc[mark == marks.NOBODY, ENDS] = 0.0
    else:
        mark = mark.mask(blank, marks.MISSING)
    frame.loc[mark.isin([marks.HIDDEN, marks.SMALL]), ENDS] = 0.0, np.inf
    if field == SHARE:
        return {field: frame, FEW: frame[mark == marks.SMALL].assign(high=float(limit or 0))}
    if not is_percent(field):
        frame.loc[mark == marks.SMALL, "high"] = float(limit or 0)
    return {field: frame}


def _in_empty_row(parts: pd.DataFrame) -> pd.Series:
    """Whether each figure is in a row of many groups, none of which has a number."""
    rows = parts["low"].groupby([parts["row"], parts["year"]])
    return (rows.transform("count") == 0) & (rows.transform("size") >= MANY_GROUPS)


def _has_rate(sizes: pd.DataFrame, rates: pd.DataFrame) -> pd.Series:
    """A group whose rate is published was not hidden for being small."""
    given = pd.MultiIndex.from_frame(rates.loc[rates["mark"] == "", WHICH])
    return pd.Series(pd.MultiIndex.from_frame(sizes[WHICH]).isin(given), index=sizes.index)


def _summed(terms: pd.DataFrame) -> pd.DataFrame:
    """With the columns of a name such as `Free + Reduced` added up."""
    if terms.duplicated(["row", "sum"]).any():
        totals = terms.groupby(["row", "sum"])[ENDS].transform("sum", skipna=False)
        terms = terms.assign(**totals).drop_duplicates(["row", "sum"])
    return terms[[*WHICH, "header", *ENDS]]


def _best_of_a_row(facts: pd.DataFrame) -> pd.DataFrame:
    """Where two columns give one figure, a value or a bound in one replaces a mark in the other."""
    twice = facts[facts.duplicated(WHICH, keep=False)]
    known = amounts.is_bounded(twice)
    has_better = known.groupby([twice[key] for key in WHICH]).transform("any")
    return facts.drop(twice.index[has_better & ~known])
