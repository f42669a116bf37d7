"""A school's rate over the years: the chart, and the table under it."""

from functools import cache
from itertools import pairwise
from math import nan
from typing import NamedTuple

from analysis.breaks import is_comparable
from analysis.outcome import Measure
from analysis.settings import every_year
from schoolpeers.figures.lines import Band, Lines, Series
from schoolpeers.formats import difference, known, number, points, published, upper_first
from schoolpeers.pages.school.answer import as_printed, digits_to_tell
from schoolpeers.pages.school.records import School, Year, outcome_rows
from schoolpeers.pages.school.rows import SchoolRows
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.pages.warnings import alert_sentence, provisional_sentence
from schoolpeers.views.answer import Answer, Change, Side
from schoolpeers.views.figure import Figure
from schoolpeers.views.links import lookup_path
from schoolpeers.views.school import Score, Trend, YearByYear
from schoolpeers.views.table import Cell, Column, Table

USUAL_RANGE_OPACITY, MIDDLE_HALF_OPACITY = 0.08, 0.15
IN_RANGE = {"higher": "above", "lower": "below", "": "within"}
SCORE_COLUMNS = [
    Column("Expected", "percent", 1),
    Column("Gap, points", "signed", 1),
    Column("Usual range, from", "percent", 1),
    Column("Usual range, to", "percent", 1),
]


class TrendRow(NamedTuple):
    direction: Side
    gap_change: float
    z_change: float
    margin: float


_trends = once_per_site(lambda site: SchoolRows(site.shown.model.trend, TrendRow))
_every_year = cache(every_year)


def jump_sentences(site: Site, school: School, since: str, year: str) -> list[str]:
    """What goes with any sentence about a change between these years."""
    method = site.config.method
    return [alert_sentence(jump, school.outcome, method) for jump in school.jumps(since, year)]


def over_time(site: Site, school: School, found: Answer) -> Figure | None:
    if not found.rate.is_given:
        return None
    years, outcome = _charted_years(site, school), school.outcome
    rows = [row for row in school.history.values() if row.is_given and row.year >= years[0]]
    scores = [score for score in school.scores.values() if score.year >= years[0]]
    longest = next((c for c in school.changes if c.year == school.year and c.since in years), None)
    change = longest and as_printed(longest, found.rate.value, found.digits)
    # Rates that are about the same must not be printed a whole point apart.
    digits = max(found.digits, 1) if change and not change.direction else found.digits
    labelled = [school.history[year] for year in ([change.since] if change else []) + [school.year]]
    rates = {row.year: row.rate_given for row in rows}
    chart = Lines(
        years=years,
        series=[
            Series("This school", rates),
            Series("Expected", {score.year: score.expected for score in scores}, "second"),
        ],
        bands=[
            Band({s.year: (s.range_low, s.range_high) for s in scores}, USUAL_RANGE_OPACITY),
            Band({s.year: (s.middle_low, s.middle_high) for s in scores}, MIDDLE_HALF_OPACITY),
        ][: 2 if scores else 0],
        set_apart=[row.year for row in rows if row.rate_mark or _is_excluded(site, school, row)],
        breaks=break_years(site, school, rows),
        printed={row.year: _label(row, digits) for row in labelled},
    )
    notes = _chart_notes(site, school, chart, rows, found)
    notes += jump_sentences(site, school, change.since, school.year) if change else []
    return Figure(
        name=f"{found.school_id}-{outcome.key}-over-time",
        headline=f"{upper_first(outcome.noun)} {_finding(found, change)}",
        note=" ".join(notes),
        unseen_note=" ".join(each for each in _context(site, school, found) if each not in notes),
        source=site.credit(found.source, *(row.source for row in rows)),
        drawing=chart,
        table_id="year-by-year",
        place=found.name,
        embed=lookup_path(found.school_id, outcome.key),
    )


def _context(site: Site, school: School, found: Answer) -> list[str]:
    """What is drawn, the doubts about the rate, and the folder's caveats on the years compared."""
    outcome = school.outcome
    caveats = (note for note in school.notes if note.kind == "caveat")
    return [
        f"Share of {outcome.who} who {outcome.predicate()}.",
        *(alert_sentence(alert, outcome, site.config.method) for alert in found.doubts),
        *(note.text for note in caveats if not is_on_other_years(site, school, note.years)),
    ]


def _charted_years(site: Site, school: School) -> list[str]:
    """From the baseline. Results of an earlier test are left to the table."""
    years, outcome = site.config.years, school.outcome
    rated = [row.year for row in school.history.values() if row.is_given]
    starts = [years.baseline] if years.baseline and years.baseline <= school.year else rated
    first = starts[0]
    if not outcome.is_comparable(first):
        first = min(outcome.comparable_since or years.scored[0], years.scored[0], school.year)
    return _every_year(first, rated[-1])


def _is_excluded(site: Site, school: School, row: Year) -> bool:
    return school.outcome.from_attendance and row.year in site.config.years.excluded


def break_years(site: Site, school: School, rows: list[Year]) -> list[str]:
    breaks, outcome, ids = site.config.years.breaks, school.outcome, [school.about.school_id]
    return [
        after.year
        for before, after in pairwise(rows)
        if not outcome.is_comparable(before.year)
        or before.source != after.source
        or not is_comparable(breaks, outcome.key, ids, before.year, after.year)
    ]


def _label(row: Year, digits: int) -> str:
    text = published(row.rate_given, row.rate_mark, digits)
    return text.replace("under ", "<").replace("over ", ">")


def _finding(found: Answer, change: Change | None) -> str:
    year, rate, digits = found.rate.year, found.rate.value, found.digits
    if change and change.direction:
        size = points(difference(rate, change.before, digits), digits)
        verb = "rose" if change.direction == "higher" else "fell"
        return f"{verb} {size} from {change.since} to {year}"
    if change:
        return f"was about the same in {year} as in {change.since}"
    level = f"was {published(rate, found.rate.mark, digits)} in {year}"
    if known(found.expected):
        return f"{level}, against an expected {number(found.expected, digits)}%"
    return level


def _chart_notes(
    site: Site, school: School, chart: Lines, rows: list[Year], found: Answer
) -> list[str]:
    coverage = f"{site.config.method.range_coverage:g}%"
    is_unlike = not school.outcome.is_comparable(rows[0].year) and len(rows) > 1
    hollow = {
        "are not comparable": any(_is_excluded(site, school, row) for row in rows),
        "have only a bound": any(row.rate_mark for row in rows),
    }
    notes = {
        f"Darker band: half of such schools. Lighter: {coverage}.": chart.bands,
        f"Hollow years {' or '.join(filter(hollow.get, hollow))}.": chart.set_apart,
        "Tests change, so years that are not joined cannot be compared.": is_unlike,
        "The line breaks where the way of counting changed.": chart.breaks and not is_unlike,
        f"{chart.years[-1]} is not yet compared with other schools.": found.newer,
        provisional_sentence(school.year): found.provisional,
    }
    return [note for note, applies in notes.items() if applies]


def year_by_year(site: Site, school: School) -> YearByYear | None:
    rated = [row.year for row in school.history.values() if row.is_given]
    if not rated:
        return None
    sector, score = school.about.sector, school.scores.get(school.year)
    sums = outcome_rows(site)[school.outcome.key].sector_rates
    rows: list[list[Cell]] = []
    for year, row in school.history.items():
        if year >= rated[0] or row.rate_mark == "suppressed":
            rate = published(row.rate_given, row.rate_mark, 1)
            fitted = _score_cells(school.scores.get(year)) if school.scores else []
            students = row.students if row.is_given else None
            remark = _remark(site, school, row) if row.is_given else ""
            rows.append([year, rate, *fitted, students, sums.get((sector, year)), remark])
    columns = [
        Column("Year"),
        Column("Rate", "percent", 1),
        *(SCORE_COLUMNS if school.scores else []),
        Column("Students", "number"),
        Column(f"Sum of {site.label.sector(sector)} schools", "percent", 1),
        Column("Note"),
    ]
    return YearByYear(
        table=Table(f"{school.outcome.name}, year by year", columns, rows),
        range_digits=range_digits(score),
        trend=_trend(site, school),
        has_robustness_year=not school.scores.keys().isdisjoint(site.config.years.robustness),
        notes=[note.text for note in school.notes if is_on_other_years(site, school, note.years)],
        both_models=_both_models(site, school),
    )


def is_on_other_years(site: Site, school: School, years: tuple[str, ...]) -> bool:
    """Whether a note is only about excluded years, or those before the baseline."""
    first, excluded = site.config.years.baseline or "", site.config.years.excluded
    is_apart = all(year in excluded or year < first for year in years)
    return bool(years) and is_apart and school.year not in years


def range_digits(score: Score | None) -> int:
    if score is None or not score.range_side:
        return 1
    return digits_to_tell(score.rate, [score.range_low, score.range_high], fewest=1)


def _score_cells(fit: Score | None) -> list[float]:
    if fit is None:
        return [nan] * len(SCORE_COLUMNS)
    return [fit.expected, difference(fit.rate, fit.expected), fit.range_low, fit.range_high]


def _remark(site: Site, school: School, row: Year) -> str:
    years = site.config.years
    remarks = {
        "not comparable": _is_excluded(site, school, row),
        "robustness year": row.year in years.robustness and row.year in school.scores,
        "not yet scored": row.year > years.latest,
        "provisional": row.borrowed,
        "students from enrollment": row.students_filled,
    }
    return "; ".join(filter(remarks.get, remarks))


def _trend(site: Site, school: School) -> Trend | None:
    if Measure.TREND not in school.outcome.measures:
        return None
    if not (row := _trends(site).one(school.about.school_id)):
        return None
    years = site.config.years
    first, last = school.scores[years.scored[0]], school.scores[years.latest]
    is_same = not any(c.direction for c in school.changes if c[:2] == (first.year, last.year))
    is_measured = any(c[:2] == (first.year, last.year) for c in school.changes)
    return Trend(
        first=first,
        last=last,
        rate_change=nan if not is_measured else 0 if is_same else difference(last.rate, first.rate),
        gaps=(difference(first.rate, first.expected), difference(last.rate, last.expected)),
        jumps=jump_sentences(site, school, first.year, last.year),
        **row._asdict(),
    )


@once_per_site
def _models(site: Site) -> dict[bool, tuple[SchoolRows[Score], dict[str, str]]]:
    """In the preview, by whether it uses race: a regression's scores, and its status list."""
    if not site.shown.preview:
        return {}
    results, models = site.shown.preview.results, {}
    for race, model in results.models.items():
        listed = results.verdicts[race].status
        confirmed = listed["confirmed"].map({True: ", confirmed", False: ", not confirmed"})
        status = dict(zip(listed.index, map(str.__add__, listed["side"], confirmed), strict=True))
        models[race] = SchoolRows(model.scores, Score), status
    return models


def _both_models(site: Site, school: School) -> Table | None:
    """The editors choose between the two on the outcome that has every list."""
    models, key = _models(site), school.about.school_id
    if not (models and school.scores and Measure.TREND in school.outcome.measures):
        return None
    columns = [Column("Year")]
    rows: dict[str, list[Cell]] = {year: [year] for year in (*school.scores, "Status list")}
    for race, (scores, status) in models.items():
        name = f"Expected {'with' if race else 'without'} race"
        columns += [Column(name, "percent", 1), Column("z", "signed", 2), Column("Usual range")]
        fits = scores.by_year(key)
        for year in school.scores:
            fit = fits.get(year)
            rows[year] += [fit.expected, fit.z, IN_RANGE[fit.range_side]] if fit else [None] * 3
        rows["Status list"] += ["", "", status.get(key, "not on it")]
    return Table("Preview only: the expected rate without and with race", columns, [*rows.values()])
