"""What a page would warn of, for each row of a table. A row is often read without the rest."""

from collections.abc import Container, Iterable
from functools import partial

import pandas as pd

from analysis.alerts import Alert
from analysis.jumps import Jump
from analysis.outcome import ABSENCE
from analysis.tables import KEY, REST
from schoolpeers.folder.config import Note
from schoolpeers.pages.downloads.bulk import each_distinct
from schoolpeers.pages.notes import note_text, notes_for
from schoolpeers.pages.site import Site
from schoolpeers.pages.warnings import cautions
from schoolpeers.pages.words import EXACTLY_EXTREME, LATE, sentences

OF_RAW_RATES = {*Alert, *Jump, "provisional"} - {Alert.FAR_UNDER}
"""The kinds of caution that a public table may give. The rest tell of adjusted measures."""
NOT_COMPARABLE = "The level in this year cannot be set against other years."
OF_THE_HEADLINE = "On the headline rate: "


def school_notes(site: Site, rows: pd.DataFrame, outcome: str = ABSENCE) -> pd.Series:
    """The folder's notes, by school_id, and year and group if given."""
    notes, schools = site.config.notes, site.shown.facts.tables.schools.set_index("school_id")
    ids = rows["school_id"]
    matched_on = pd.DataFrame(
        {
            "school_id": ids.where(ids.isin({key for n in notes for key in n.school_ids}), ""),
            "sector": ids.map(schools["sector"]),
            "grade_band": ids.map(schools["grade_band"]),
            "year": rows.get("year", ""),
            "group": rows.get("group", ""),
        }
    )

    def words(school_id: str, sector: str, band: str, year: str, group: str) -> str:
        matched = notes_for(notes, school_id, sector, band, [year], outcome, both_sides(group))
        return sentences(*note_texts(matched, group))

    return each_distinct(matched_on, words)


def note_texts(notes: Iterable[Note], group: str = "") -> list[str]:
    """A group may come from another source, so it takes only notes that name groups."""
    return [note_text(note) for note in notes if bool(note.groups) == bool(group)]


def both_sides(group: str) -> list[str]:
    """A note on a group is also about the students who are not in it."""
    return [group, group.removeprefix(REST)]


def school_cautions(
    site: Site, rows: pd.DataFrame, outcome: str, kinds: Container[str], lead: str = ""
) -> pd.Series:
    """By school_id and year, the alerts and other cautions of these kinds."""
    texts = {
        key: sentences(*(lead + each.text for each in own if each.kind in kinds))
        for key, own in cautions(site, outcome).items()
    }
    keys = zip(*(rows[name].tolist() for name in KEY), strict=True)
    return pd.Series([texts.get(key, "") for key in keys], rows.index, "str")


def level_cautions(site: Site, rows: pd.DataFrame, key: str) -> pd.Series:
    """By year, and `is_extreme` if given. For a school or an area."""
    outcome = site.config.outcomes[key]

    def words(year: str, is_extreme: bool) -> str:
        is_unlike = not outcome.is_comparable(year) or year in site.config.years.excluded
        late = outcome.is_late and LATE
        return sentences(is_extreme and EXACTLY_EXTREME, is_unlike and NOT_COMPARABLE, late)

    return each_distinct(rows[["year"]].assign(is_extreme=rows.get("is_extreme", False)), words)


def with_warnings(site: Site, *columns: pd.Series) -> pd.Series:
    """The columns' sentences together, after any that mark a preview or an example."""
    parts = pd.DataFrame(dict(enumerate(columns)))
    return each_distinct(parts, partial(sentences, *site.warnings()))
