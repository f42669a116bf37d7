"""The settings in dataset.toml."""

import re
import unicodedata
from collections.abc import Collection
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    TypeAdapter,
    field_validator,
    model_validator,
)

from analysis.outcome import ABSENCE, BUILT_IN, Outcome
from analysis.settings import Method, Years
from analysis.settings_base import Settings
from schoolpeers.folder import cells
from schoolpeers.folder.layout import LAYOUTS
from schoolpeers.folder.outcomes import with_built_in
from schoolpeers.folder.problems import quoted
from schoolpeers.folder.schools import grade_band

MIN_CONTRAST = 4.5


def contrast_on_white(colour: str) -> float:
    """The contrast ratio of WCAG 2.1."""
    channels = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)


def _colour(text: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", text):
        raise ValueError(f'{quoted(text)} is not a colour. Write it like "#0b6b6b".')
    if (contrast := contrast_on_white(text)) < MIN_CONTRAST:
        raise ValueError(
            f"{quoted(text)} is too pale to read on white: its contrast is"
            f" {int(contrast * 100) / 100} to 1, and text needs {MIN_CONTRAST}. Darken it."
        )
    return text.lower()


def _url(text: str) -> str:
    text = text.strip()
    if text and not (re.match("https?://", text, re.IGNORECASE) and urlsplit(text).hostname):
        raise ValueError(f"{quoted(text)} is not a web address. Start it with https://.")
    return text


def _year(value: object) -> str:
    if year := cells.year(str(value)):
        return year
    raise ValueError(f"{quoted(value)} {cells.why_no_year(str(value))}")


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty. Write something there.")
    return unicodedata.normalize("NFC", text.strip())


def _listed(value: object) -> object:
    """One value stands for a list of it."""
    return [value] if isinstance(value, str | int) else value


def _in_a_sentence(text: str) -> str:
    return _filled(cells.tidy(text).rstrip("."))


def _label_key(key: str) -> str:
    column = cells.word(key).replace("-", "_")
    return column if any(column in layout.columns for layout in LAYOUTS) else grade_band(key)


Listed = BeforeValidator(_listed)
Colour = Annotated[str, AfterValidator(_colour)]
Filled = Annotated[str, AfterValidator(_filled)]
Words = Annotated[str, AfterValidator(_in_a_sentence)]
Year = Annotated[str, BeforeValidator(_year)]
Mark = Annotated[str, BeforeValidator(lambda mark: cells.plain(str(mark)))]
Band = Annotated[str, AfterValidator(grade_band)]
YearList = Annotated[tuple[Year, ...], Listed]
WordList = Annotated[tuple[Annotated[str, AfterValidator(cells.word)], ...], Listed]


class _Spelled(BaseModel, extra="allow"):
    """The keys of `[years]` and `[method]` that must be spelled as the cleaned tables are."""

    scored: YearList = ()
    baseline: Year | None = None
    excluded: YearList = ()
    robustness: YearList = ()
    composition_start: Year | None = None
    benchmark: YearList = ()
    adjusted_sectors: WordList = ()
    cluster_grade_band: Band = ""
    cluster_map_years: YearList = ()


class Newsroom(Settings):
    """The `[site]` table. `logo` is a file in the data folder; colours are `#rrggbb`."""

    name: str = ""
    logo: Annotated[str, AfterValidator(lambda path: path.replace("\\", "/"))] = ""
    accent: Colour = "#0b6b6b"
    second: Colour = "#a8500a"


class Source(Settings):
    title: Filled
    publisher: str = ""
    url: Annotated[str, AfterValidator(_url)] = ""
    note: str = ""


class OutcomeTable(Settings):
    """The fields of `Outcome` that a folder may set. Only those that it gives are used."""

    name: Words = ""
    noun: Words = ""
    who: Words = ""
    phrase: Words = ""
    definition: Annotated[str, AfterValidator(lambda text: text and _in_a_sentence(text))] = ""
    source: Filled = ""
    extremes_are_real: bool = True
    share_of_enrollment: float = Field(100, gt=0, le=100)
    is_test: bool = False
    comparable_since: Year | None = None


class Note(Settings):
    """A caveat, or a school's response. An empty filter matches everything."""

    text: Filled
    kind: Annotated[
        Literal["caveat", "response"], BeforeValidator(lambda kind: cells.word(str(kind)))
    ] = "caveat"
    years: YearList = ()
    grade_bands: Annotated[tuple[Band, ...], Listed] = ()
    sectors: WordList = ()
    school_ids: Annotated[tuple[Annotated[str, AfterValidator(cells.tidy)], ...], Listed] = ()
    outcomes: WordList = (ABSENCE,)
    groups: Annotated[tuple[Annotated[str, AfterValidator(cells.group)], ...], Listed] = ()
    public: bool = False
    """For a response: publish it even if the school is on no released list."""

    @model_validator(mode="after")
    def _refuse_a_private_caveat(self) -> "Note":
        if self.kind == "caveat" and "public" in self.model_fields_set and not self.public:
            raise ValueError('a caveat is always public. For a reply, add kind = "response".')
        return self

    def is_about(self, outcome: str = ABSENCE, groups: Collection[str] = ()) -> bool:
        """`groups` are the student groups whose figures are being shown."""
        return (not self.outcomes or outcome in self.outcomes) and (
            not self.groups or any(group in groups for group in self.groups)
        )


class Acceptance(Settings):
    """Findings of the plausibility checks that the newsroom has looked into."""

    findings: Annotated[tuple[Filled, ...], Listed, Field(min_length=1)]
    reason: Filled


class Marks(Settings):
    """The publisher's own ways to say that a cell has no number."""

    suppressed: Annotated[tuple[Mark, ...], Listed] = ()
    not_reported: Annotated[tuple[Mark, ...], Listed] = ()


class Config(Settings):
    format: Literal[1]
    name: Filled
    years: Years
    fictional: bool = False
    labels: dict[Annotated[str, AfterValidator(_label_key)], Filled] = {}
    site: Newsroom = Newsroom()
    method: Method = Method()
    sources: dict[str, Source] = {}
    outcomes: dict[str, Outcome] = dict(BUILT_IN)
    """Every outcome that the folder may have rows for, the built-in ones first."""
    notes: tuple[Note, ...] = ()
    """Once the folder is read, these end with a note for each accepted finding."""
    accepted: tuple[Acceptance, ...] = ()
    marks: Marks = Marks()

    @field_validator("years", "method", mode="before")
    @classmethod
    def _spell_as_the_tables_do(cls, table: object) -> object:
        if not isinstance(table, dict):
            return table
        return _Spelled.model_validate(table).model_dump(exclude_unset=True)

    @field_validator("outcomes", mode="before")
    @classmethod
    def _lay_over_the_built_in(cls, tables: object) -> dict[str, Outcome]:
        given = TypeAdapter(dict[str, OutcomeTable]).validate_python(tables)
        return with_built_in(
            {key: own.model_dump(exclude_unset=True) for key, own in given.items()}
        )
