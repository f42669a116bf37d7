"""The tables of a data folder: their columns, and what each column holds."""

from dataclasses import dataclass
from enum import Enum, auto

from analysis.tables import SHARES

MAX_SCHOOLS = 20_000
MAX_YEARS = 30
MEASURES = ("ela", "math", "graduation", "attendance", "dropout", "college")


class Kind(Enum):
    TEXT = auto()
    WORD = auto()
    YEAR = auto()
    GRADE = auto()
    COUNT = auto()
    PERCENT = auto()
    DEGREES = auto()


@dataclass(frozen=True)
class Layout:
    name: str
    columns: dict[str, Kind]
    key: tuple[str, ...]
    required: tuple[str, ...]
    optional: bool = False


_SCHOOL_YEAR = {"school_id": Kind.TEXT, "year": Kind.YEAR}

SCHOOLS = Layout(
    "schools",
    {
        "school_id": Kind.TEXT,
        "name": Kind.TEXT,
        "grade_band": Kind.WORD,
        "sector": Kind.WORD,
        "grades": Kind.TEXT,
        "admission": Kind.WORD,
        **dict.fromkeys(
            ["topics", "district", "region", "address", "building", "phone"], Kind.TEXT
        ),
        "latitude": Kind.DEGREES,
        "longitude": Kind.DEGREES,
    },
    key=("school_id",),
    required=("school_id", "name", "grade_band"),
)
ATTENDANCE = Layout(
    "attendance",
    {
        **_SCHOOL_YEAR,
        "grade": Kind.GRADE,
        "students": Kind.COUNT,
        "chronically_absent": Kind.COUNT,
        "pct_chronically_absent": Kind.PERCENT,
        "source": Kind.TEXT,
    },
    key=("school_id", "year", "grade"),
    required=("school_id", "year"),
)
DEMOGRAPHICS = Layout(
    "demographics",
    {**_SCHOOL_YEAR, "enrollment": Kind.COUNT, **dict.fromkeys(SHARES, Kind.PERCENT)},
    key=("school_id", "year"),
    required=("school_id", "year", "enrollment", "pct_poverty"),
)
OUTCOMES = Layout(
    "outcomes",
    {**_SCHOOL_YEAR, "measure": Kind.WORD, "pct": Kind.PERCENT, "students": Kind.COUNT},
    key=("school_id", "year", "measure"),
    required=("school_id", "year", "measure", "pct"),
    optional=True,
)
BENCHMARK = Layout(
    "benchmark",
    {
        **_SCHOOL_YEAR,
        "grades": Kind.WORD,
        "students": Kind.COUNT,
        "pct_chronically_absent": Kind.PERCENT,
        "pct_comparison": Kind.PERCENT,
    },
    key=("school_id", "year", "grades"),
    required=(*_SCHOOL_YEAR, "grades", "students", "pct_chronically_absent", "pct_comparison"),
    optional=True,
)
TOTALS = Layout(
    "totals",
    {
        "area": Kind.TEXT,
        "year": Kind.YEAR,
        "students": Kind.COUNT,
        "chronically_absent": Kind.COUNT,
    },
    key=("area", "year"),
    required=("area", "year", "students", "chronically_absent"),
    optional=True,
)
LAYOUTS = (SCHOOLS, ATTENDANCE, DEMOGRAPHICS, OUTCOMES, BENCHMARK, TOTALS)
