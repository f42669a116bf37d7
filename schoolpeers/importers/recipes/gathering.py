"""One set of figures from all of a table's sheets: each once, and the later edition's."""

import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd

from analysis.tables import EVERYONE
from schoolpeers.errors import UserError
from schoolpeers.folder.problems import quoted
from schoolpeers.formats import count
from schoolpeers.importers.recipes.amounts import ENDS
from schoolpeers.importers.recipes.facts import FEW, Part, is_percent
from schoolpeers.importers.recipes.model import SHARE, SIZES, Table
from schoolpeers.importers.recipes.recipe_file import RecipeFile
from schoolpeers.importers.recipes.vocabulary import WHOLE, Vocabulary, grades_of, groups_of
from schoolpeers.importers.report import Report, some

WHO = ["level", "who", "year"]
KEY = [*WHO, "group", "grade"]
FEWEST_RIVALS = 10
_REVISED = re.compile("revised|corrected|amended|updated", re.IGNORECASE)
_DATE = re.compile(r"(?<!\d)(20\d\d)[-_.]?(0[1-9]|1[0-2])[-_.]?([0-3]\d)(?!\d)")
Figures = dict[str, pd.DataFrame]
"""By field: amounts, indexed by KEY. `who` is a school's id or an area's name."""


class ClashError(Exception):
    """Two cells give one figure, and differ."""

    def __init__(self, clashing: pd.DataFrame) -> None:
        self.clashing = clashing


def gather(parts: list[Part], file: RecipeFile, report: Report) -> Figures:
    """`parts` are those of one table."""
    by_file = defaultdict(list)
    for part in parts:
        by_file[part.match.path.name].append(part)
    try:
        editions = {name: _edition(own, file, report) for name, own in by_file.items()}
        last = {name: _last_year(edition.values()) for name, edition in editions.items()}
        rank = _ranks(last)
        order = sorted(editions, key=rank.__getitem__)
        figures, revised = {}, []
        for field in dict.fromkeys(field for edition in editions.values() for field in edition):
            own = [
                editions[name][field].assign(last=last[name], rank=rank[name])
                for name in order
                if field in editions[name]
            ]
            figures[field], changed = _latest(pd.concat(own, ignore_index=True))
            revised.append(changed)
    except ClashError as clash:
        raise _explained(clash.clashing, parts[0].match.number, file) from None
    if revised and len(rows := pd.concat(revised).drop_duplicates(KEY)):
        report.joined.append(
            f"editions differ on {count(len(rows), 'row')} of {some(rows['year'])};"
            f" the later wins ({' < '.join(order)})"
        )
    return figures


def _last_year(frames: Iterable[pd.DataFrame]) -> str:
    return str(max((max(frame["year"].unique(), default="") for frame in frames), default=""))


def _ranks(last_years: dict[str, str]) -> dict[str, int]:
    """Later editions rank higher: by their last year, then by a date or "revised" in their names.

    Files rank alike if nothing shows which is the later. A browser's "(1)" does not.
    """
    dates = {name: "".join(max(_DATE.findall(name), default=())) for name in last_years}
    undated = {year for name, year in last_years.items() if not dates[name]}
    keys = {
        name: (year, "" if year in undated else dates[name], bool(_REVISED.search(name)))
        for name, year in last_years.items()
    }
    return {name: sorted(keys.values()).index(key) for name, key in keys.items()}


def _edition(parts: list[Part], file: RecipeFile, report: Report) -> dict[str, pd.DataFrame]:
    """One file's figures, under our names for groups and grades."""
    table, edition, added = parts[0].match.table, {}, 0
    for field in dict.fromkeys(field for part in parts for field in part.facts):
        own = [
            part.facts[field]
            .join(part.about[["level", "who"]], on="row", how="inner")
            .assign(place=part.match.place)
            for part in parts
            if field in part.facts
        ]
        facts = pd.concat(own, ignore_index=True)
        if table.add_rows:
            added = max(added, len(facts[facts.duplicated(KEY)].drop_duplicates(WHO)))
            facts = _added(_once(facts, ["place", "row", *KEY]), field)
        edition[field] = _once(facts, KEY)
    if added:
        report.joined.append(
            f"{parts[0].match.path.name}: added up rows for {count(added, 'school')}"
        )
    _fill_absent_rows(edition, table)
    groups, grades = groups_of(file.recipe), grades_of(file.recipe)
    for field, facts in edition.items():
        facts = _named(_named(facts, "group", groups, field), "grade", grades, field)
        edition[field] = _once(facts, KEY)
    return edition


def _once(facts: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    """A figure that is given twice alike counts once, and a blank gives way to a value."""
    twice = facts.duplicated(key, keep=False)
    if not twice.any():
        return facts
    repeats = facts[twice].drop_duplicates([*key, *ENDS])
    repeats = repeats.sort_values("low", key=lambda low: low.isna(), kind="stable")
    given = repeats[repeats["low"].notna()]
    if (clash := given.duplicated(key, keep=False)).any():
        raise ClashError(given[clash])
    return pd.concat([facts[~twice], repeats.drop_duplicates(key)], ignore_index=True)


def _added(facts: pd.DataFrame, field: str) -> pd.DataFrame:
    """Counts are added. Percentages cannot be, so those of several rows are left to the counts."""
    rows = facts.groupby(KEY)
    if is_percent(field):
        return facts[rows["low"].transform("count") <= 1]
    return facts.assign(**rows[ENDS].transform("sum", min_count=1)).drop_duplicates(KEY)


def _fill_absent_rows(edition: dict[str, pd.DataFrame], table: Table) -> None:
    """Give a size to each group that others have a row for that year, and this school has not."""
    if table.no_row == "missing":
        return
    for field in edition.keys() & SIZES:
        facts = edition[field]
        schools = facts[facts["level"] == "school"]
        listed = schools.loc[schools["group"] != WHOLE, ["year", "group"]].drop_duplicates()
        reported = schools[schools["low"].notna()].drop_duplicates(WHO)
        wanted = reported.drop(columns="group").merge(listed, on="year").assign(grade=WHOLE)
        absent = wanted[~_index(wanted).isin(_index(schools))]
        high = float(table.hidden_under or 0) if table.no_row == "hidden" else 0.0
        into = FEW if field == SHARE and high else field
        edition[into] = pd.concat(
            [edition[into], absent.assign(low=0.0, high=high)], ignore_index=True
        )


def _named(facts: pd.DataFrame, column: str, vocabulary: Vocabulary, field: str) -> pd.DataFrame:
    """With labels turned into our names, and the parts of a group added up."""
    labels = set(facts[column].unique())
    names = [(label, label[1:]) for label in labels if label.startswith("=")]
    names += [(parts[0], name) for name, parts in vocabulary.sums if len(parts) == 1]
    table = pd.DataFrame(names, columns=[column, "ours"], dtype=object).drop_duplicates()
    frames = [facts.merge(table, on=column)]
    # A rate of two groups together follows only from their counts.
    can_add = field == SHARE or not (is_percent(field) or field == FEW)
    for name, parts in vocabulary.sums:
        if len(parts) > 1 and can_add and labels.issuperset(parts):
            others = [key for key in KEY if key != column]
            own = facts[facts[column].isin(parts)].dropna(subset="low")
            rows = own.groupby(others)
            totals = rows[ENDS].transform("sum")
            totals.loc[rows["low"].transform("size") < len(parts), "high"] = np.inf
            frames.append(own.assign(**totals, ours=name).drop_duplicates(others))
    named = pd.concat(frames, ignore_index=True)
    return named.drop(columns=column).rename(columns={"ours": column})


def _latest(facts: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The last of each figure, and those that an earlier edition gave differently."""
    twice = facts[facts.duplicated(KEY, keep=False)].dropna(subset="low")
    _once(twice, [*KEY, "rank"])  # files that rank alike must agree
    # A corrected file changes a few figures. One that changes most is about something else.
    rivals = twice[twice.duplicated([*KEY, "last"], keep=False)]
    versions = rivals.drop_duplicates([*KEY, "last", *ENDS])
    differing = versions[versions.duplicated([*KEY, "last"], keep=False)]
    if len(differing) > max(len(rivals) / 2, FEWEST_RIVALS):
        raise ClashError(differing)
    versions = twice.drop_duplicates([*KEY, *ENDS])
    facts = facts.sort_values("low", key=lambda low: low.notna(), kind="stable")
    latest = facts.drop_duplicates(KEY, keep="last").set_index(KEY)[ENDS]
    return latest, versions[versions.duplicated(KEY)]


def _index(facts: pd.DataFrame) -> pd.MultiIndex:
    return pd.MultiIndex.from_frame(facts[KEY])


def _explained(clashing: pd.DataFrame, number: int, file: RecipeFile) -> UserError:
    first = clashing.iloc[0]
    one, other, *_ = clashing[(clashing[KEY] == first[KEY]).all(axis="columns")].to_dict("records")
    whose = [str(first[key]).lstrip("=") for key in ("who", "year", "group", "grade")]
    if one["place"].partition(", sheet")[0] != other["place"].partition(", sheet")[0]:
        mend = (
            "If one of the two files is out of date, take it out of the folder; if they are of"
            " different groups or measures, tell them apart with files"
        )
    elif (one["place"], one["row"]) == (other["place"], other["row"]):
        mend = 'A list gives one thing\'s names in different years. To add two, write "A + B"'
    elif first["level"] != "school":
        mend = "If two districts have one name, add district_id; else pick the rows with keep"
    else:
        mend = (
            "If the rows are of different groups, grades or periods, name that column with group"
            ' or grade, or pick with keep; if of different schools, write school_id = "A + B";'
            " if of parts of one school, set add_rows = true; if the sheet is not meant for this"
            " table, set files or sheets"
        )
    cells = [f"{c['place']}, row {c['row']}, column {quoted(c['header'])}" for c in (one, other)]
    return UserError(
        f"{' and '.join(cells)} give different figures for"
        f" {', '.join(word for word in whose if word != EVERYONE)}"
        f" ({count(len(clashing), 'cell')} like this). {mend} ({file.place('tables', number)})."
    )
