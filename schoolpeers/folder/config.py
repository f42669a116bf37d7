"""The settings in dataset.toml."""

from typing import Literal

from analysis.record import Settings
from analysis.settings import Method, Years


class Newsroom(Settings):
    """The `[site]` table. `logo` is a file in the data folder; colours are `#rrggbb`."""

    name: str = ""
    logo: str = ""
    accent: str = "#0b6b6b"
    second: str = "#a8500a"


class Source(Settings):
    title: str
    publisher: str = ""
    url: str = ""
    note: str = ""


class Note(Settings):
    """A caveat, or a school's response. An empty filter matches everything."""

    text: str
    kind: Literal["caveat", "response"] = "caveat"
    years: tuple[str, ...] = ()
    grade_bands: tuple[str, ...] = ()
    sectors: tuple[str, ...] = ()
    school_ids: tuple[str, ...] = ()


class Config(Settings):
    format: Literal[1]
    name: str
    years: Years
    fictional: bool = False
    labels: dict[str, str] = {}
    site: Newsroom = Newsroom()
    method: Method = Method()
    sources: dict[str, Source] = {}
    notes: tuple[Note, ...] = ()
