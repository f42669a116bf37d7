"""What a recipe may say. docs/reference/recipes.md describes each key."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

import pandas as pd
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from analysis.settings_base import Settings
from analysis.tables import EVERYONE, GRADES, SHARES, Mark
from schoolpeers.folder import cells
from schoolpeers.folder.config import Filled, Year, YearList
from schoolpeers.folder.problems import did_you_mean, quoted
from schoolpeers.importers.recipes.patterns import checked

STUDENTS, ABSENT, RATE = "students", "chronically_absent", "pct_chronically_absent"
ENROLLMENT, SHARE = "enrollment", "pct_enrollment"
SIZES = (STUDENTS, ENROLLMENT, SHARE)
DETAILS = ("name", "district", "region", "grades", "address", "phone", "latitude", "longitude")
"""The columns of the schools table that are copied from a publisher's."""
TEXTS = ("school_id", "district_id", "year", "group", "grade", *DETAILS)
LEVELS = ("state", "region", "district", "school")
"""A row is of the first level that it fits."""

Keys = tuple[str | int, ...]
"""The way to a setting in the file: `("tables", 0, "students")`."""


def _as_texts(value: object) -> object:
    """One value stands for a list of it, and a number for its digits."""
    listed = value if isinstance(value, list | tuple) else [value]
    return [str(one) if type(one) in (int, float) else one for one in listed]


def _as_conditions(value: object) -> object:
    return [{}] if value is True else [value] if isinstance(value, dict) else value


def _under(key: str) -> BeforeValidator:
    """A header by itself stands for `{ key = header }`."""
    return BeforeValidator(lambda value: value if isinstance(value, dict) else {key: value})


def _grade(text: str) -> str:
    if text.upper() not in GRADES and text != EVERYONE:
        raise ValueError(f"{quoted(text)} is not a grade. Write all, PK, K or 1 to 12.")
    return text if text == EVERYONE else text.upper()


def _id_format(text: str) -> str:
    if text and not all(set(part) == {"0"} for part in text.split("-")):
        raise ValueError('write a zero for each digit, and a hyphen between parts: "000-0000".')
    return text


def _never_hidden(marks: tuple[str, ...]) -> tuple[str, ...]:
    meanings = cells.numbers(pd.Series(marks, dtype=object))["mark"]
    for mark, meaning in zip(marks, meanings, strict=True):
        if meaning in (Mark.SUPPRESSED, Mark.BELOW):
            raise ValueError(f"{quoted(mark)} hides a value, so it cannot be read as nobody.")
    return marks


Texts = Annotated[tuple[str, ...], BeforeValidator(_as_texts)]
Names = Annotated[tuple[Annotated[str, AfterValidator(checked)], ...], BeforeValidator(_as_texts)]
"""The ways in which one thing is named, from year to year."""
Filter = Annotated[tuple[dict[str, Texts], ...], BeforeValidator(_as_conditions)]
"""A row fits if it meets every part of any one of the conditions."""
Group = Annotated[str, AfterValidator(lambda name: cells.group(name).removeprefix("pct_"))]
Rules = dict[Annotated[str, AfterValidator(cells.word)], Filter]


class Column(Settings):
    column: Names
    where: Filter = ()


class OutcomeColumns(Settings):
    pct: Names = ()
    count: Names = ()
    students: Names = ()
    where: Filter = ()

    @model_validator(mode="after")
    def _gives_a_share(self) -> Self:
        if not (self.pct or (self.count and self.students)):
            raise ValueError("an outcome needs pct, or else count and students.")
        return self


Numbers = Annotated[Column, _under("column")] | None


@dataclass(frozen=True)
class Value:
    """One of a table's keys that name a column of numbers."""

    keys: tuple[str, ...]
    field: str
    """One of the five named above, or an outcome's, such as `pct:math`."""
    names: tuple[str, ...]
    where: tuple[dict[str, tuple[str, ...]], ...]
    group: str = ""


class Conventions(Settings):
    """How the publisher writes things: set at the top for every table, or in one for itself."""

    lone_year: Literal["spring", "autumn"] | None = None
    hidden_under: int | None = Field(None, gt=1)
    hidden: Texts = ()
    small: Texts = ()
    nobody: Annotated[Texts, AfterValidator(_never_hidden)] = ()
    missing: Texts = ()
    no_row: Literal["missing", "nobody", "hidden"] = "missing"


class Table(Conventions):
    files: Names = ()
    sheets: Names = ()
    header_rows: Literal[1, 2] = 1
    fill_down: Names = ()
    optional: Texts = ()
    source: str = ""

    keep: Filter = ()
    skip: Filter = ()
    school_rows: Filter = ()
    district_rows: Filter = ()
    region_rows: Filter = ()
    state_rows: Filter = ()
    add_rows: bool = False

    school_id: Names = ()
    district_id: Names = ()
    year: Names = ()
    year_of: dict[str, Year] = {}
    group: Names = ()
    grade: Names = ()
    name: Names = ()
    district: Names = ()
    region: Names = ()
    grades: Names = ()
    address: Names = ()
    phone: Names = ()
    latitude: Names = ()
    longitude: Names = ()

    students: Numbers = None
    chronically_absent: Numbers = None
    pct_chronically_absent: Numbers = None
    complement: bool = False
    enrollment: Numbers = None
    pct_enrollment: Numbers = None
    pct_poverty: Numbers = None
    pct_economic_need: Numbers = None
    pct_temp_housing: Numbers = None
    pct_english_learners: Numbers = None
    pct_disabilities: Numbers = None
    pct_asian: Numbers = None
    pct_black: Numbers = None
    pct_hispanic: Numbers = None
    pct_white: Numbers = None
    outcomes: dict[
        Annotated[str, AfterValidator(cells.word)], Annotated[OutcomeColumns, _under("pct")]
    ] = {}
    fractions: bool | None = None

    @property
    def values(self) -> list[Value]:
        found = []
        for key in (STUDENTS, ABSENT, RATE, ENROLLMENT, SHARE, *SHARES):
            if given := getattr(self, key):
                field, group = (SHARE, key.removeprefix("pct_")) if key in SHARES else (key, "")
                found.append(Value((key,), field, given.column, given.where, group))
        for measure, columns in self.outcomes.items():
            found += [
                Value(("outcomes", measure), f"{part}:{measure}", names, columns.where)
                for part in ("pct", "count", "students")
                if (names := getattr(columns, part))
            ]
        return found

    @property
    def has_absence(self) -> bool:
        return bool(self.chronically_absent or self.pct_chronically_absent)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not (self.school_id or self.district_rows or self.region_rows or self.state_rows):
            raise ValueError("the table needs school_id, the header of the column of ids.")
        if self.district_rows and not (self.district or self.district_id):
            raise ValueError("district_rows needs district, the header of the districts' names.")
        if self.region_rows and not self.region:
            raise ValueError("region_rows needs region, the header of the regions' names.")
        if self.chronically_absent and not (self.students or self.pct_chronically_absent):
            raise ValueError(
                "a count alone gives no rate. Add students, the number that it is out of,"
                " or pct_chronically_absent."
            )
        if self.add_rows and not (self.students or self.enrollment or self.outcomes):
            raise ValueError("add_rows needs counts, since percentages cannot be added.")
        for key in sorted(set(self.optional) - self.model_fields_set):
            hint = did_you_mean(key, self.model_fields_set)
            raise ValueError(f"optional names {quoted(key)}, which is no key of this table.{hint}")
        return self


class Recipe(Conventions):
    format: Literal[1] = 1
    name: Filled
    id_format: Annotated[str, AfterValidator(_id_format)] = ""
    tables: tuple[Table, ...] = Field(min_length=1)
    groups: dict[Group, Names] = {}
    grades: dict[Annotated[str, AfterValidator(_grade)], Names] = {}
    sectors: Rules = {}
    bands: Rules = {}
    admissions: Rules = {}
    unusable: dict[Group, YearList] = {}
    top_code: dict[Group, Annotated[float, Field(gt=0, lt=100)]] = {}
    dataset: dict[str, Any] = {}
    """What the first import writes in dataset.toml."""

    def table(self, number: int) -> Table:
        """The table, with each of the recipe's conventions that it does not set for itself."""
        own = self.tables[number]
        shared = set(Conventions.model_fields) - own.model_fields_set
        return own.model_copy(update={key: getattr(self, key) for key in shared})

    @property
    def rules(self) -> dict[str, Rules]:
        return {"sectors": self.sectors, "bands": self.bands, "admissions": self.admissions}
