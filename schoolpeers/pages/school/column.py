"""A school's column in Compare.

Each is a file of its own: one file of them all would be a bulk table of
expected rates and readings, which the gate holds back.
"""

from dataclasses import replace

from analysis.outcome import ABSENCE
from analysis.settings import every_year
from schoolpeers.figures.lines import Lines
from schoolpeers.formats import year_before
from schoolpeers.pages.listings import whereabouts
from schoolpeers.pages.notes import note_text
from schoolpeers.pages.school import cautions
from schoolpeers.pages.school.answer import answer
from schoolpeers.pages.school.over_time import break_years, over_time
from schoolpeers.pages.school.page import school_page
from schoolpeers.pages.school.records import (
    NOT_GIVEN,
    School,
    outcome_rows,
    outcomes_of,
    school_record,
    schools_of,
)
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.pages.warnings import alert_sentence, worded
from schoolpeers.views.answer import Answer
from schoolpeers.views.compare import Chart, Result, SchoolColumn, Students, YearRate
from schoolpeers.views.links import COMPARE, outcome_path, root_from
from schoolpeers.views.page import Page
from schoolpeers.views.school import SchoolPage
from schoolpeers.views.table import Table

AXIS_TOPS = (25, 50, 100)


@once_per_site
def rated_years(site: Site) -> list[str]:
    history = site.shown.outcomes[ABSENCE].history
    return sorted(history.loc[~history["rate_mark"].isin(NOT_GIVEN), "year"].unique())


def compare_column(site: Site, school_id: str) -> Page:
    records = [school_record(site, school_id, key) for key in outcomes_of(site, school_id)]
    results = [_result(site, record) for record in records]
    school, page = records[0], school_page(site, school_id, ABSENCE)
    said, notes = " ".join(results[0].doubts), _notes(records)
    own = cautions.about_the_figures(site, school, page.answer)
    own += page.recovery.jumps if page.recovery else []
    own = [text for text in own if text not in said]
    own += [text for text, is_own in notes.items() if is_own]
    keys = [result.answer.source for result in results]
    keys += [row.source for row in school.history.values() if row.is_given]
    view = SchoolColumn(
        root=root_from(COMPARE),
        detail=whereabouts(site, school.about),
        admission=school.about.admission,
        results=results,
        absence=page,
        students=_students(site, school, page.answer),
        rates=_rates(site, school),
        chart=_chart(site, school, page),
        cautions=list(dict.fromkeys(own)),
        notes=[text for text, is_own in notes.items() if not is_own],
        sources=site.sources(keys),
    )
    return Page("compare/column.js", view)


def _result(site: Site, school: School) -> Result:
    key, outcome, year = school.about.school_id, school.outcome, school.year
    found = answer(site, key, outcome.key)
    latest = outcome_rows(site)[outcome.key].latest
    alerts = (alert for alert in school.alerts if alert.year == year)
    doubts = [*map(worded, cautions.doubts(site, found))]
    doubts += [alert_sentence(alert, outcome, site.config.method) for alert in alerts]
    return Result(
        answer=found,
        path=outcome_path(key, outcome.key),
        is_comparable=year == latest or outcome.is_comparable(min(year, latest)),
        doubts=list(dict.fromkeys(doubts)),
    )


def _notes(records: list[School]) -> dict[str, bool]:
    """The folder's notes on what is printed, and whether each names the school."""
    first, *others = records
    notes = {note_text(note): bool(note.school_ids) for note in first.notes}
    for school in others:
        for note in school.notes:
            if note not in first.notes and (not note.years or school.year in note.years):
                notes[f"{school.outcome.name}: {note_text(note)}"] = bool(note.school_ids)
    return notes


def _students(site: Site, school: School, found: Answer) -> Students | None:
    attending = school.attending.get(school.year)
    if not attending or not attending.has_demographics:
        return None
    schools = schools_of(site)
    shares = schools.shares(attending)
    return Students(
        year=year_before(school.year) if found.provisional else school.year,
        enrollment=attending.enrollment_given,
        shares={key: (shares[key].value, shares[key].mark) for key in schools.given_shares},
    )


def _rates(site: Site, school: School) -> list[YearRate]:
    rows = school.history.values()
    breaks = break_years(site, school, [row for row in rows if row.is_given])
    return [
        YearRate(row.published, row.borrowed, row.year in breaks)
        for row in rows
        if row.rate_mark != "missing"
    ]


def _chart(site: Site, school: School, page: SchoolPage) -> Chart | None:
    """The line of the school's own page, alone, on axes that other schools share."""
    figure = over_time(site, replace(school, scores={}), page.answer)
    if not (figure and page.years) or not isinstance(lines := figure.drawing, Lines):
        return None
    rated, own = rated_years(site), lines.series[0]._replace(name="")
    years = every_year(min(site.config.years.baseline or rated[0], lines.years[0]), rated[-1])
    drawings = {
        top: replace(lines, years=years, series=[own], axis_holds=(0, top))
        for top in AXIS_TOPS
        if top >= max(own.rates.values())
    }
    whole = page.years.table
    rows = [(year, rate, remark) for year, rate, *_, remark in whole.rows]
    table = Table(whole.caption, [*whole.columns[:2], whole.columns[-1]], rows)
    return Chart(figure.headline, figure.note, figure.unseen_note, figure.source, table, drawings)
