"""An area's student groups: side by side in the latest year, and over time."""

from dataclasses import replace

from analysis.groups.over_time import GroupChart, charts_of_area, unshown_groups
from analysis.groups.rates import FEWEST_COMPARED
from schoolpeers.figures.bars import Bar, Bars
from schoolpeers.formats import listed
from schoolpeers.pages.city import student_groups as groups
from schoolpeers.pages.city import words
from schoolpeers.pages.city.areas import Subject
from schoolpeers.pages.city.group_trend import widest_trend
from schoolpeers.pages.listings import in_order
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.pages.words import sentences
from schoolpeers.views.city import Finding, Section, Sentence
from schoolpeers.views.labels import GROUPS

NOT_DRAWN = f"Groups of under {FEWEST_COMPARED} students, or given only as a bound, are not drawn."


def groups_section(subject: Subject, with_trend: bool) -> Section | None:
    site = subject.site
    if not (every := groups.groups_by_area(site).get(subject.area.key)):
        return None
    charts = charts_of_area(every)
    findings = [_finding(subject, chart) for chart in charts if len(chart.drawn) > 1]
    if with_trend and (trend := widest_trend(subject, every)):
        findings.append(Finding(None, trend))
    tables = [
        groups.years_table(
            f"{words.basis_name(is_official)}: every group and year",
            "Group",
            {groups.group_link(site, each.group): each for each in own},
        )
        for is_official, own in groups.by_basis(every).items()
    ]
    missing = _unshown(subject, max(chart.year for chart in charts))
    return Section("groups", "Student groups", findings, tables, missing=missing)


def city_groups_section(city: Subject) -> Section | None:
    """With a link to each group's page, since some have figures for districts alone."""
    links = [groups.group_link(city.site, group) for group in groups.group_slugs(city.site)]
    section = groups_section(city, with_trend=True) or Section("groups", "Student groups")
    return replace(section, links=links) if links else None


def _unshown(subject: Subject, year: str) -> str:
    unshown = _unshown_groups(subject.site).get((subject.area.key, year), ())
    names = listed(map(subject.site.label.group, in_order(unshown, GROUPS)), "or")
    reason = "too few are counted, or it could give a child’s record away"
    return f"There is no {year} rate for {names}: {reason}." if unshown else ""


_unshown_groups = once_per_site(lambda site: unshown_groups(site.shown.groups))


def _finding(subject: Subject, chart: GroupChart) -> Finding:
    site, area, year = subject.site, subject.area, chart.year
    named = [(each, site.label.group(each.group)) for each in (chart.drawn[0], chart.drawn[-1])]
    high, low = (f"{words.rate_text(each.rates.now)} among {name}" for each, name in named)
    summed = None if chart.is_official else subject.rates.summed
    doubts = words.doubts_of(summed if summed and summed.year == year else None)
    doubts += subject.doubts([year], [each.group for each in chart.every])
    rows = {groups.group_link(site, each.group): each for each in (*chart.drawn, *chart.every)}
    caption = f"{words.basis_name(chart.is_official)}: each student group in {year}"
    cut = NOT_DRAWN if len(chart.drawn) < len(chart.every) else ""
    source = subject.credit(each.rates.now for each in chart.every)
    drawn = subject.figure(
        "by-group-official" if chart.is_official else "by-group-summed",
        f"{subject.noun} in {year} ran from {low} to {high}{words.if_summed(chart.is_official)}",
        [*groups.chart_notes(subject, chart), cut, *doubts],
        source,
        _bars(site, chart),
        groups.chart_table(caption, "Group", chart, rows),
    )
    text = (
        f"In {area.place} in {year},"
        f" {groups.stated(site, chart.drawn[0], subject.outcome.predicate())},"
        f" {words.counted(chart.is_official, area.summed)}. Of the {len(chart.drawn)} groups"
        f" compared, that was the highest rate, and the lowest was {low}."
    )
    return Finding(Sentence(text, sentences(groups.covers(named), *doubts), source), drawn)


def _bars(site: Site, chart: GroupChart) -> Bars:
    totals = [each.exact_other(is_rest=False) for each in chart.drawn]
    bars = [
        Bar(
            groups.group_link(site, each.group).text,
            each.rates.now.rate,
            words.rate_text(each.rates.now),
            mark=total.rate if total else None,
            cells=groups.coverage_cells(chart, each.rates.now),
        )
        for each, total in zip(chart.drawn, totals, strict=True)
    ]
    # Groups from two sources are each set against their own source's total.
    rates = sorted({words.rate_text(total) for total in totals if total})
    mark_name = f"All students, {listed(rates, 'or')}" if rates else ""
    return Bars(bars, mark_name=mark_name, cell_headings=groups.coverage_heading(chart))
