"""The rules of the schools table."""

import pandas as pd

from analysis.names import distinct_districts
from schoolpeers.folder import cells
from schoolpeers.folder.ids import check_ids
from schoolpeers.folder.layout import DEFAULT_SECTOR, GRADE_BANDS
from schoolpeers.folder.problems import SHOWN_OF_A_KIND, nearest
from schoolpeers.folder.table import Table

SECTORS_BY_NAME = {
    "virtual": "virtual|online|cyber|e-?school",
    "alternative": "alternative|juvenile|detention|correctional",
}


def clean_schools(table: Table) -> None:
    values = table.values
    # With a row for each school there is little text to share, and plain columns are simpler.
    texts = values.select_dtypes("category")
    values[texts.columns] = texts.astype(object)
    check_ids(table)
    _fill_sectors(table)
    values["grade_band"] = cells.each_distinct(values["grade_band"], grade_band)
    values["topics"] = cells.each_distinct(values["topics"], _topics)
    for column in ("district", "region"):
        values[column] = _commonest_spelling(values[column])
    values["district"] = distinct_districts(values)
    for column in ("grades", "grade_band"):
        dates = cells.each_distinct(table.text[column], cells.is_date).astype(bool)
        table.refuse(
            column, dates, f'is a date, not a span of grades. {cells.UNDO_DATES} "9 to 12".'
        )
    _mention_slips(table, "sector", (DEFAULT_SECTOR, "charter"))
    _mention_slips(table, "grade_band", GRADE_BANDS)

    place = values[["latitude", "longitude"]]
    nowhere = (place.count(axis="columns") == 1) | place.eq(0).all(axis="columns")
    table.mention(nowhere, "half a location, or 0, 0, is taken as no location.")
    values.loc[nowhere, ["latitude", "longitude"]] = float("nan")
    _drop_far_locations(table)


def grade_band(text: str) -> str:
    """`High School` is `high`. A folder's own bands stay as they are."""
    band = cells.word(text)
    short = band.removesuffix("-schools").removesuffix("-school")
    return short if short in GRADE_BANDS else band


def _fill_sectors(table: Table) -> None:
    """A name such as "Virtual Academy" gets a notice. It is too little to set the sector by."""
    values = table.values
    for sector, words in SECTORS_BY_NAME.items():
        has_word = values["name"].astype("str").str.contains(rf"\b(?:{words})\b", case=False)
        rows = has_word & (values["sector"] == "")
        table.mention(
            rows,
            f"the name suggests the sector {sector}, but a blank means {DEFAULT_SECTOR}. Write"
            " which it is: such a school is unlike the rest, and may seem an outlier.",
        )
    values["sector"] = values["sector"].replace("", DEFAULT_SECTOR)


def _drop_far_locations(table: Table) -> None:
    """One school on another continent would shrink the map of the rest to a dot."""
    values = table.values
    north, east = values["latitude"], values["longitude"]

    def degrees_away(latitude: pd.Series, longitude: pd.Series) -> pd.Series:
        across = (longitude - east.median() + 180) % 360 - 180
        return ((latitude - north.median()) ** 2 + across**2) ** 0.5

    if not north.count():
        return
    away = degrees_away(north, east)
    mended = [degrees_away(north, -east), degrees_away(-north, east), degrees_away(east, north)]
    is_slip = away > 10 * pd.concat(mended, axis="columns").min(axis="columns")
    far = (away > 1) & (is_slip | (away > 10 * away.quantile(0.9)))
    names = (values["name"] + " (" + values["school_id"] + ")")[far]
    table.mention(
        far,
        f"{', '.join(names[:SHOWN_OF_A_KIND])}: the location is far from all the others, so it is"
        " left off the map. A minus sign may be lost, or latitude and longitude swapped.",
    )
    values.loc[far, ["latitude", "longitude"]] = float("nan")


def _topics(text: str) -> str:
    return "; ".join(dict.fromkeys(filter(None, map(str.strip, text.split(";")))))


def _commonest_spelling(names: pd.Series) -> pd.Series:
    """`BRONX` and `Bronx` are one place. Of equally common spellings, the last in order wins."""
    rising = sorted((times, str(name)) for name, times in names.value_counts().items())
    spelling = {name.casefold(): name for _, name in rising}
    return cells.each_distinct(names, lambda name: spelling[name.casefold()])


def _mention_slips(table: Table, column: str, usual: tuple[str, ...]) -> None:
    words = table.values[column]
    for word in sorted(set(words) - set(usual)):
        if close := nearest(word, usual, cutoff=0.85):
            table.mention(words == word, f"the {column} {word} is kept apart from {close}. A slip?")
