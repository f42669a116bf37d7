"""The tables of a data folder: their columns, and what each column holds."""

from dataclasses import dataclass
from enum import Enum, auto

from analysis.tables import GRADES, SHARES

MAX_SCHOOLS = 20_000
MAX_YEARS = 30
MAX_GROUPS = 50
MAX_OUTCOMES = 20
DEFAULT_SECTOR = "district"
GRADE_BANDS = ("elementary", "elementary-middle", "middle", "middle-high", "high")


class Kind(Enum):
    ID = auto()
    TEXT = auto()
    WORD = auto()
    YEAR = auto()
    GRADE = auto()
    GROUP = auto()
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
    rows_per_school: int = MAX_YEARS


_SCHOOL_YEAR = {"school_id": Kind.ID, "year": Kind.YEAR}
_AREA_YEAR = {"area": Kind.TEXT, "year": Kind.YEAR}
_ABSENCE = {
    "students": Kind.COUNT,
    "chronically_absent": Kind.COUNT,
    "pct_chronically_absent": Kind.PERCENT,
}

SCHOOLS = Layout(
    "schools",
    {
        "school_id": Kind.ID,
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
    rows_per_school=1,
)
ATTENDANCE = Layout(
    "attendance",
    {**_SCHOOL_YEAR, "grade": Kind.GRADE, **_ABSENCE, "source": Kind.TEXT},
    key=("school_id", "year", "grade"),
    required=("school_id", "year"),
    rows_per_school=MAX_YEARS * (1 + len(GRADES)),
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
    rows_per_school=MAX_YEARS * MAX_OUTCOMES,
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
    rows_per_school=MAX_YEARS * len(GRADE_BANDS),
)
TOTALS = Layout(
    "totals",
    {**_AREA_YEAR, **_ABSENCE},
    key=("area", "year"),
    required=("area", "year"),
    optional=True,
)
GROUPS = Layout(
    "groups",
    {**_SCHOOL_YEAR, "group": Kind.GROUP, **_ABSENCE, "source": Kind.TEXT},
    key=("school_id", "year", "group", "source"),
    required=("school_id", "year", "group", "students"),
    optional=True,
    rows_per_school=MAX_YEARS * MAX_GROUPS,
)
GROUP_TOTALS = Layout(
    "group_totals",
    {**_AREA_YEAR, "group": Kind.GROUP, **_ABSENCE, "source": Kind.TEXT},
    key=("area", "year", "group", "source"),
    required=("area", "year", "group"),
    optional=True,
    rows_per_school=MAX_YEARS * MAX_GROUPS,
)
LAYOUTS = (SCHOOLS, ATTENDANCE, DEMOGRAPHICS, OUTCOMES, BENCHMARK, TOTALS, GROUPS, GROUP_TOTALS)
