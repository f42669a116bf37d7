"""One student group in each region or district, against the other students there."""

from analysis.breakdowns import By
from analysis.groups.over_time import GroupChart, GroupSeries, chart_of_group
from analysis.groups.rates import FEWEST_COMPARED
from schoolpeers.figures.bars import Bar, Bars
from schoolpeers.formats import NOTHING, count, number, upper_first
from schoolpeers.pages.city import student_groups as groups
from schoolpeers.pages.city import words
from schoolpeers.pages.city.areas import Subject, areas
from schoolpeers.pages.city.parts import dimension, heading
from schoolpeers.pages.site import Site
from schoolpeers.pages.words import sentences
from schoolpeers.views.city import Finding, Section, Sentence
from schoolpeers.views.table import Link


def by_area(city: Subject, by: By, every: list[GroupSeries]) -> Section | None:
    if not every:
        return None
    kind, tables = dimension(city.site, by), []
    for is_official, own in groups.by_basis(every).items():
        against = ", against other students" if any(each.rest for each in own) else ""
        caption = f"{words.basis_name(is_official)}: every {kind} and year{against}"
        rows = {_link(city.site, series): series for series in own}
        tables.append(groups.years_table(caption, upper_first(kind), rows, with_rest=True))
    chart = chart_of_group(every)
    return Section(by.value, f"By {kind}", [_finding(city, by, chart)] if chart else [], tables)


def _finding(city: Subject, by: By, chart: GroupChart) -> Finding:
    site, outcome, group = city.site, city.outcome, chart.drawn[0].group
    called, lowest_and_highest = site.label.group(group), (chart.drawn[-1], chart.drawn[0])
    ends = [(each, site.label.area_in_a_sentence(*each.area)) for each in lowest_and_highest]
    low, high = (f"{words.rate_text(each.rates.now)} in {area}" for each, area in ends)
    ran = f"ran from {low} to {high}{_among(site, by, chart)}"
    against, doubts = _against(site, by, chart), city.doubts([chart.year], [group])
    source = city.credit(each.rates.now for each in chart.drawn)
    caption = f"{upper_first(called)} by {dimension(site, by)}, {chart.year}"
    rows = {_link(site, each): each for each in chart.drawn}
    drawn = city.figure(
        f"of-{groups.group_slugs(site)[group]}-by-{by}",
        f"For {called}, {outcome.noun} in {chart.year} {ran}",
        [*groups.chart_notes(city, chart), against, *doubts],
        source,
        _bars(site, chart, upper_first(called)),
        groups.chart_table(caption, heading(site, by), chart, rows),
    )
    text = (
        f"In {city.area.place} in {chart.year}, {words.share_who(outcome, called)} {ran},"
        f" {words.counted(chart.is_official, city.area.summed)}."
    )
    coverage = groups.covers((each, f"them in {area}") for each, area in ends)
    sentence = Sentence(sentences(text, against), sentences(coverage, *doubts), source)
    return Finding(sentence, drawn)


def _among(site: Site, by: By, chart: GroupChart) -> str:
    """Says which areas a range is of, where that is not all of them."""
    if len(chart.drawn) == sum(kind == by for kind, _ in areas(site)):
        return ""
    drawn = count(len(chart.drawn), dimension(site, by))
    if chart.only_largest:
        return f", of the {drawn} where the group is largest"
    return f", of the {drawn} with a rate for {FEWEST_COMPARED} or more of them"


def _against(site: Site, by: By, chart: GroupChart) -> str:
    higher, compared = chart.higher_in(chart.has_rest)
    some = "each" if higher == compared else number(higher)
    where = f"{some} of the {count(compared, dimension(site, by))} with both rates"
    others = groups.others(chart.has_rest)
    return f"The rate was higher than that of {others} in {where}." if compared else ""


def _bars(site: Site, chart: GroupChart, name: str) -> Bars:
    is_rest = chart.has_rest
    others = [upper_first(groups.others(is_rest))] if chart.higher_in(is_rest)[1] else []

    def bar(series: GroupSeries) -> Bar:
        now, other = series.rates.now, series.exact_other(is_rest)
        cells = [words.rate_text(other) if other else NOTHING for _ in others]
        cells += groups.coverage_cells(chart, now)
        mark = other.rate if other else None
        return Bar(_link(site, series).text, now.rate, words.rate_text(now), mark, cells)

    headings = [*others, *groups.coverage_heading(chart)]
    return Bars(list(map(bar, chart.drawn)), name, "".join(others), headings)


def _link(site: Site, series: GroupSeries) -> Link:
    area = areas(site)[series.area]
    return Link(area.title, area.path)
