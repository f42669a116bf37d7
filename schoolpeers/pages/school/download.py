"""One school's numbers as CSV: a row a year, the main chart's columns first."""

from operator import attrgetter

from analysis.tables import SHARES
from schoolpeers.folder.config import Config
from schoolpeers.pages.notes import notes_for
from schoolpeers.pages.school.records import School
from schoolpeers.pages.school.rows import Row
from schoolpeers.render.spreadsheet import csv_text

SCORE = ("expected", "range_low", "range_high", "gap", "z")
STANDING = ("decile", "peer_count", "peers_higher", "peers_lower", "peer_mean", "peer_percentile")
RECOVERY = ("baseline", "peak", "endpoint", "gap", "fraction")
HEADER = (
    *("school_id", "name", "year", "rate", "sector_rate", *SCORE, "students", "chronically_absent"),
    *(*STANDING, "official_rate", "official_comparison", "coherence", "enrollment", *SHARES),
    *(f"recovery_{name}" for name in RECOVERY),
    *("composition_stable", "notes"),
)
SIGNS = {"above": ">", "below": "<"}
_given = attrgetter(*(f"{share}_given" for share in SHARES))
_marks = attrgetter(*(f"{share}_mark" for share in SHARES))


def school_csv(
    school: School, sector_rates: dict[str, float], config: Config, warnings: list[str]
) -> str:
    """`warnings` go on every row: that this is a preview, or that the school is fictional."""
    about, rows = school.about, []
    own = notes_for(config.notes, about.school_id, about.sector, about.grade_band, school.history)
    for year, row in school.history.items():
        official, latest = school.official.get(year), year == config.years.latest
        notes = [note.text for note in own if not note.years or year in note.years]
        values = [
            *(about.school_id, about.name, year),
            _as_published(row.pct_chronically_absent, row.pct_chronically_absent_mark),
            sector_rates.get(year),
            *_pick(school.scores.get(year), SCORE),
            None if row.students_filled else row.students,
            row.chronically_absent,
            *_pick(school.standing.get(year), STANDING),
            *_pick(
                official if official and official.usable else None, ("official_rate", "comparison")
            ),
            *_pick(school.coherence.get(year), ("coherence",)),
            row.enrollment_given,
            *map(_as_published, _given(row), _marks(row)),
            *_pick(school.recovery if latest else None, RECOVERY),
            school.stable if latest else None,
            " ".join([*warnings, *notes]),
        ]
        rows.append(values)
    return csv_text(HEADER, rows, short=True)


def _pick(row: Row | None, names: tuple[str, ...]) -> list[object]:
    return [getattr(row, name) for name in names] if row else [None] * len(names)


def _as_published(value: float, mark: str) -> float | str:
    if mark in SIGNS:
        return f"{SIGNS[mark]}{value:g}"
    return "suppressed" if mark == "suppressed" else value
