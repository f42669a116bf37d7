"""An area's rate over the years."""

from collections.abc import Mapping

from analysis.areas import PLACES
from analysis.rate_series import Level, RateSeries
from analysis.settings import every_year
from schoolpeers.figures.lines import Colour, Lines, Series
from schoolpeers.formats import listed, percent, upper_first
from schoolpeers.pages.city import words
from schoolpeers.pages.city.areas import Subject, whole_city
from schoolpeers.pages.city.summary import rate_doubts
from schoolpeers.pages.tables import Columns, percents, table
from schoolpeers.pages.words import sentences
from schoolpeers.views.city import Finding, Section
from schoolpeers.views.figure import Figure
from schoolpeers.views.table import Cell, Table

LONGEST_LABEL = 24
COLOURS: tuple[Colour, ...] = ("accent", "second")


def trend_section(subject: Subject) -> Section:
    """Where there is no figure, the area's notes are printed in its place."""
    if trend := trend_figure(subject):
        return Section("over-time", "Over time", [Finding(None, trend)])
    notes = [] if subject.rates.lead else subject.doubts([subject.years.latest])
    missing = sentences("There is no trend to draw: that takes two years of rates.", *notes)
    return Section("over-time", "Over time", missing=missing)


def trend_figure(subject: Subject) -> Figure | None:
    """It takes two years whose levels can be compared."""
    rates, outcome, area = subject.rates, subject.outcome, subject.area
    own = [each for each in (rates.official, rates.summed) if each and drawn(subject, each.levels)]
    if not any(len(drawn(subject, each.levels)) > 1 for each in own):
        return None
    own.sort(key=lambda each: each is not rates.lead)
    lead = own[0]
    years = sorted({year for each in own for year in drawn(subject, each.levels)})
    names = [words.basis_name(each.is_official) for each in own]
    lines = series_of(subject, names, own)
    notes = [words.what_is_drawn(outcome), _basis(subject, own)]
    levels = [each.levels[year] for each in own for year in drawn(subject, each.levels)]
    # Another sector is counted differently, so it is never drawn beside the city's line.
    city = whole_city(subject.site, outcome.key)
    context = city.rates.series(lead.is_official) if area.kind in PLACES else None
    if context:
        whole = {
            y: own for y, own in context.levels.items() if y in years and y not in context.partial
        }
        name = city.area.title if len(city.area.title) <= LONGEST_LABEL else "All areas"
        lines.append(Series(name, drawn(subject, whole), "muted", breaks=context.parted))
        basis = "official figure" if lead.is_official else "sum"
        notes.append(f"The gray line is the {basis} for all of {city.area.title}.")
        levels += whole.values()
    notes += rate_doubts(subject, lead) if lead.year else []
    notes += [*line_notes(subject, lines, years), *subject.doubts(years)]
    headline, source = _headline(subject, lead), subject.credit(levels)
    chart, rows = line_chart(subject, lines, years, lead), _table(subject, lines, years)
    return subject.figure("over-time", headline, notes, source, chart, rows)


def drawn(subject: Subject, levels: Mapping[str, Level]) -> dict[str, float]:
    """The exact rates, leaving out those of an earlier test."""
    outcome = subject.outcome
    return {
        year: level.rate
        for year, level in levels.items()
        if not level.mark and (outcome.is_comparable(year) or not outcome.is_test)
    }


def series_of(subject: Subject, names: list[str], rates: list[RateSeries]) -> list[Series]:
    """One line or two, in colour."""
    return [
        Series(upper_first(name), drawn(subject, own.levels), colour, breaks=own.parted)
        for name, own, colour in zip(names, rates, COLOURS, strict=False)
    ]


def line_chart(subject: Subject, lines: list[Series], years: list[str], lead: RateSeries) -> Lines:
    """The first line is `lead`. Its first rate is printed, and the one that the headline gives."""
    own = lines[0].rates
    ends = {min(own), lead.year if lead.year in own else max(own)}
    return Lines(
        every_year(years[0], years[-1]),
        lines,
        set_apart=subject.rules.set_apart,
        printed={year: words.rate_text(lead.levels[year]) for year in sorted(ends)},
    )


def line_notes(subject: Subject, lines: list[Series], years: list[str]) -> list[str]:
    apart = any(year in subject.rules.set_apart for year in years)
    later = [year for year in years if year > subject.years.latest]
    is_broken = any(year in line.rates for line in lines for year in line.breaks)
    return [
        "Hollow years are not comparable." if apart else "",
        "A line breaks where who is counted, or how, changed." if is_broken else "",
        f"The site does not yet compare schools in {listed(later)}." if later else "",
    ]


def _basis(subject: Subject, own: list[RateSeries]) -> str:
    if len(own) == 1:
        return words.basis_note(own[0].is_official, subject.area.summed)
    return f"The official figure can count differently from the sum of {subject.area.summed}s."


def _headline(subject: Subject, series: RateSeries) -> str:
    """The latest rate, against the earliest year that it can be compared with."""
    year = series.year if series.year in drawn(subject, series.levels) else max(series.levels)
    stated = [each for each in series.changes.values() if not each.why_not and year == series.year]
    if not stated:
        return f"{subject.noun} was {words.rate_text(series.levels[year])} in {year}"
    change = stated[-1]
    moved = f"{words.against(change)} in {change.since}"
    if change.same_schools:
        return f"At {words.same_schools(change)}, {subject.outcome.noun} in {year} was {moved}"
    return f"{subject.noun} was {percent(change.after, 1)} in {year}, {moved}"


def _table(subject: Subject, lines: list[Series], years: list[str]) -> Table:
    sums = subject.rates.summed.levels if subject.rates.summed else {}
    is_filled = any(level.students_filled for level in sums.values())
    sizes = ["Schools", "Students, estimated" if is_filled else "Students"] if sums else []

    def row(year: str) -> list[Cell]:
        size = [sums[year].schools, sums[year].students] if year in sums else [None] * len(sizes)
        return [year, *(line.rates.get(year) for line in lines), *size]

    columns: Columns = ["Year", *percents(*(line.name for line in lines), digits=1), *sizes]
    return table(f"{subject.noun} by year", columns, map(row, years))
