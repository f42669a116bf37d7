"""One school's numbers as CSV: a row a year, with chronic absence first."""

from math import nan
from operator import attrgetter

from analysis.outcome import ABSENCE
from analysis.tables import SHARES
from schoolpeers.pages.school.makeup import drifts_of
from schoolpeers.pages.school.measures import measures_of
from schoolpeers.pages.school.records import (
    School,
    Share,
    outcome_rows,
    outcomes_of,
    school_record,
    schools_of,
)
from schoolpeers.pages.site import Site
from schoolpeers.pages.warnings import cautions
from schoolpeers.render.spreadsheet import csv_text
from schoolpeers.views.download import Download
from schoolpeers.views.links import school_path

SCORE = ("expected", "range_low", "range_high", "gap", "z")
STANDING = ("decile", "peer_count", "peers_higher", "peers_lower", "peer_mean", "peer_percentile")
RECOVERY = ("baseline", "peak", "endpoint", "gap", "fraction")
MIDDLE, READING = ("middle_low", "middle_high"), ("reading", "run")
HEADER = (
    *("school_id", "name", "year", "rate", "sector_rate", *SCORE, "students", "chronically_absent"),
    *(*STANDING, "official_rate", "official_comparison", "coherence", "enrollment", *SHARES),
    *(f"recovery_{name}" for name in RECOVERY),
    *("composition_stable", "notes", *MIDDLE, *READING, "source"),
)
OF_EACH_OUTCOME = ("rate", "students", "expected", "peer_count", "peer_mean", "reading")
NO_SHARES = [Share(nan, "missing", False)] * len(SHARES)
SIGNS = {"above": ">", "below": "<"}
KEY = Download(
    "One school’s numbers",
    school_path("ID", "numbers.csv"),
    "A row for each year. Rates and shares run from 0 to 100. One given only as a bound is written"
    " >95 or <5, and a withheld one suppressed.",
    {
        "school_id, name, year": "The school and the school year.",
        "rate": "The share of its students who were chronically absent.",
        "sector_rate": "The same for the schools of its sector, added together. No official total.",
        "expected, gap": "The expected rate, and the rate minus it, in points.",
        "range_low, range_high": "The ends of the usual range.",
        "z": "The gap on a common scale.",
        "students, chronically_absent": "The counts behind the rate, where they were published.",
        "decile": "The need decile, from 1 to 10, the most need.",
        "peer_count, peers_higher, peers_lower": "How many similar schools it has, and how many"
        " had a higher and a lower rate.",
        "peer_mean, peer_percentile": "Their average rate, and its percentile among them: 100 is"
        " lower than all.",
        "official_rate, official_comparison": "The publisher’s own rate for the school and for its"
        " comparison group. Set them only against each other.",
        "coherence": "The share of its grades, up to 1, that moved the same way in a year.",
        "enrollment": "The students enrolled, who can be fewer than those counted over a year.",
        ", ".join(SHARES): "Its students’ needs and racial makeup.",
        "recovery_baseline, recovery_peak, recovery_endpoint": "On the latest scored year’s row:"
        " its baseline rate, its highest in between, and its average for the last two years.",
        "recovery_gap, recovery_fraction": "That average minus the baseline, in points, and how"
        " much of the rise is undone, where 1 is all.",
        "composition_stable": "On that row too: true where its size and makeup held steady.",
        "notes": "Alerts and caveats on this school and year, and any published response.",
        "middle_low, middle_high": "Half of such schools fall between these.",
        "reading, run": "higher, lower, mixed or no_clear_difference, against similar schools; and"
        " the years in a row with that direction.",
        "source": "Where the rate comes from.",
        ", ".join(f"OUTCOME_{name}" for name in OF_EACH_OUTCOME): "The same for each other outcome"
        " that the school has.",
    },
)


def school_csv(site: Site, school_id: str) -> str:
    school, *others = (school_record(site, school_id, key) for key in outcomes_of(site, school_id))
    header = [f"{other.outcome.key}_{name}" for other in others for name in OF_EACH_OUTCOME]
    measures, schools, about = measures_of(site), schools_of(site), school.about
    official = measures.official.by_year(school_id)
    coherence, steadiness = (
        measures.coherence.by_year(school_id),
        drifts_of(site).kinds.get(school_id),
    )
    sector_rates, rows = outcome_rows(site)[ABSENCE].sector_rates, []
    for year in sorted({year for each in (school, *others) for year in each.history}):
        row, attending = school.history.get(year), school.attending.get(year)
        rate, students = _figures(school, year)
        shares = schools.shares(attending).values() if attending else NO_SHARES
        is_latest = year == site.config.years.latest
        compared = official[year] if year in official and official[year].usable else None
        source = site.config.sources.get(row.source) if row else None
        values = [
            *(school_id, about.name, year, rate, sector_rates.get((about.sector, year))),
            *_pick(school.scores.get(year), SCORE),
            *(students, row and row.numerator),
            *_pick(school.standing.get(year), STANDING),
            *_pick(compared, ("official_rate", "comparison")),
            coherence[year].coherence if year in coherence else None,
            attending and attending.enrollment_given,
            *(_as_published(share.value, share.mark) for share in shares),
            *_pick(measures.recovery.one(school_id) if is_latest else None, RECOVERY),
            steadiness != "changed" if steadiness and is_latest else None,
            " ".join([*site.warnings(), *_notes(site, school, others, year)]),
            *_pick(school.scores.get(year), MIDDLE),
            *_pick(school.readings.get(year), READING),
            source and source.title,
        ]
        for other in others:
            score, reading = other.scores.get(year), other.readings.get(year)
            peers = _pick(other.standing.get(year), ("peer_count", "peer_mean"))
            values += [*_figures(other, year), score and score.expected, *peers]
            values.append(reading and reading.reading)
        rows.append(values)
    return csv_text([*HEADER, *header], rows, short=True)


def _figures(school: School, year: str) -> tuple[float | str | None, float | None]:
    """The rate as published, and the students where they were counted."""
    if not (row := school.history.get(year)):
        return None, None
    students = None if row.students_filled else row.students
    return _as_published(row.rate_given, row.rate_mark), students


def _notes(site: Site, school: School, others: list[School], year: str) -> list[str]:
    """Each is given once. One that is about another outcome alone is named for it."""
    named: dict[str, str] = {}
    for each in (school, *others):
        key, name = each.about.school_id, "" if each is school else f"{each.outcome.name}: "
        texts = [caution.text for caution in cautions(site, each.outcome.key).get((key, year), [])]
        texts += [note.text for note in each.notes if not note.years or year in note.years]
        if year in each.history and not each.outcome.is_comparable(year):
            named["Test results cannot be compared from one year to another."] = ""
        for text in texts:
            named.setdefault(text, name)
    return [name + text for text, name in named.items()]


def _pick(row: object, names: tuple[str, ...]) -> tuple[object, ...]:
    return attrgetter(*names)(row) if row else (None,) * len(names)


def _as_published(value: float, mark: str) -> float | str:
    if mark in SIGNS:
        return f"{SIGNS[mark]}{value:g}"
    return "suppressed" if mark == "suppressed" else value
