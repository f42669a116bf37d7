"""The measures that only some outcomes have: recovery, grade by grade, the official comparison."""

from math import nan
from typing import NamedTuple

from analysis.recovery import NoRecovery
from schoolpeers.formats import difference, known, signed, year_before
from schoolpeers.pages.school.over_time import jump_sentences
from schoolpeers.pages.school.records import School
from schoolpeers.pages.school.rows import SchoolRows
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.views.school import Coherence, Grades, Official, Recovery, RecoveryPart
from schoolpeers.views.table import Cell, Column, Table


class Step(NamedTuple):
    """A row of `coherence.transitions`."""

    year: str
    grade_before: str
    grade: str
    rate_before: float
    rate: float
    typical: float
    net: float
    churned: bool


class Measures:
    def __init__(self, site: Site) -> None:
        facts = site.shown.facts
        last_pair = facts.transitions.groupby("school_id")["year"].transform("last")
        self.steps = SchoolRows(facts.transitions[facts.transitions["year"] == last_pair], Step)
        self.coherence = SchoolRows(facts.coherence, Coherence)
        self.official = SchoolRows(facts.official, Official)
        self.has_official = not facts.official.empty
        self.recovery = SchoolRows(facts.recovery, Recovery)
        self.why_no_recovery = facts.why_no_recovery.to_dict()
        self.from_makeup = site.shown.model.composition_points.to_dict()


measures_of = once_per_site(Measures)


def recovery(site: Site, school: School) -> RecoveryPart:
    measures, years, key = measures_of(site), site.config.years, school.about.school_id
    baseline = years.baseline or ""
    rates = {
        year: school.history[year].rate if year in school.history else nan
        for year in (baseline, *years.endpoint)
    }
    if not (found := measures.recovery.one(key)):
        otherwise = NoRecovery.NO_RATE if baseline and years.endpoint else NoRecovery.NO_YEARS
        lacking = [year for year, rate in rates.items() if not known(rate)]
        why_not = measures.why_no_recovery.get(key, otherwise.value)
        return RecoveryPart(None, why_not, lacking, nan, nan, [], nan, [], [])
    return RecoveryPart(
        measure=found,
        why_not="",
        lacking=[],
        gap=0 if found.state == "level" else difference(found.endpoint, found.baseline),
        percent_undone=100 * found.fraction,
        alone=[(y, rates[y], difference(rates[y], found.baseline)) for y in years.endpoint],
        from_makeup=difference(measures.from_makeup.get(key, nan), 0),
        jumps=jump_sentences(site, school, baseline, years.latest),
        notes=school.caveats(*rates, found.peak_year),
    )


def grades(site: Site, school: School) -> Grades:
    measures, key = measures_of(site), school.about.school_id
    year = site.shown.facts.coherence_year or ""
    steps, by_year = measures.steps.all(key), measures.coherence.by_year(key)
    latest = by_year.pop(year, None)
    is_adjusted = school.about.sector in site.config.method.adjusted_sectors
    return Grades(
        year=year,
        coherence=latest,
        why_not=""
        if latest
        else "sector"
        if not is_adjusted
        else "too_few"
        if year
        else "no_years",
        steps=sum(step.year == year for step in steps),
        earlier=list(by_year.values()),
        table=_steps_table(school, steps) if steps else None,
    )


def _steps_table(school: School, steps: list[Step]) -> Table:
    year, before = steps[0].year, year_before(steps[0].year)
    rows: list[list[Cell]] = []
    for step in steps:
        change = difference(step.rate, step.rate_before)
        name = f"{step.grade_before} to {step.grade}{'*' if step.churned else ''}"
        net = _net(difference(change, step.typical), step.net)
        rows.append([name, step.rate_before, step.rate, change, step.typical, net])
    columns = [
        Column("Grade"),
        *(Column(heading, "percent", 1) for heading in (before, year)),
        *(Column(name, "signed", 1) for name in ("Change", "Typical change", "Beyond typical")),
    ]
    return Table(f"{school.outcome.name} by grade, {before} to {year}", columns, rows)


def _net(printed: float, exact: float) -> str:
    """Rounding must not put a step on another side than the one it is counted on."""
    if printed * exact > 0:
        return signed(printed)
    return "just higher" if exact > 0 else "just lower" if exact < 0 else "none"
