"""The view of a school's page for one outcome."""

from math import nan

from analysis.outcome import ABSENCE, Measure
from schoolpeers.formats import difference, upper_first
from schoolpeers.pages.school import cautions, makeup, measures
from schoolpeers.pages.school.answer import answer, rank_words
from schoolpeers.pages.school.arithmetic import arithmetic
from schoolpeers.pages.school.groups import groups_figure
from schoolpeers.pages.school.others import among_others, other_schools
from schoolpeers.pages.school.over_time import over_time, year_by_year
from schoolpeers.pages.school.records import School, kept_for_one_school, outcomes_of, school_record
from schoolpeers.pages.site import Site
from schoolpeers.pages.warnings import worded
from schoolpeers.views.answer import Answer
from schoolpeers.views.links import lookup_path, outcome_path
from schoolpeers.views.school import Heading, Profile, SchoolPage
from schoolpeers.views.table import Link


@kept_for_one_school
def school_page(site: Site, school_id: str, outcome: str) -> SchoolPage:
    school, found = school_record(site, school_id, outcome), answer(site, school_id, outcome)
    has, doubts = school.outcome.measures, [*map(worded, cautions.doubts(site, found))]
    others, dots = other_schools(site).beside(school, found)
    chart, groups = over_time(site, school, found), groups_figure(site, school, found)
    gap = difference(found.rate.value, found.expected, found.digits)
    said = " ".join([*doubts, chart.note if chart else ""])
    has_official = Measure.OFFICIAL in has and measures.measures_of(site).has_official
    official = measures.measures_of(site).official.all(school_id) if has_official else []
    return SchoolPage(
        answer=found,
        heading=_heading(site, school),
        rank=rank_words(found.peers) if found.peers else "",
        doubts=doubts,
        source_line=_source_line(site, school, found),
        listed=cautions.listed(site, school),
        among_others=among_others(site, found, dots, doubts) if dots else None,
        over_time=chart,
        groups=groups,
        before=cautions.before_you_publish(site, school, found, gap, said),
        score=school.scores.get(school.year),
        gap=gap,
        need=makeup.need(site, school),
        years=year_by_year(site, school),
        others=others,
        official=official[::-1],
        lacks_official=has_official and not official,
        recovery=measures.recovery(site, school) if Measure.RECOVERY in has else None,
        grades=measures.grades(site, school) if Measure.COHERENCE in has else None,
        profile=_profile(site, school, found) if outcome == ABSENCE else None,
        arithmetic=arithmetic(site, school),
        sources=site.sources([found.source, *(row.source for row in school.history.values())]),
        embed=lookup_path(school_id, outcome),
    )


def _heading(site: Site, school: School) -> Heading:
    about, label = school.about, site.label
    areas = {"region": about.region, "district": about.district, "sector": about.sector}
    attending, keys = school.attending.get(school.year), outcomes_of(site, about.school_id)
    return Heading(
        areas=[
            Link(upper_first(label.area(kind, name)), site.areas[kind][name])
            for kind, name in areas.items()
            if name and (kind, name) != ("sector", "district")
        ],
        grades=about.grades,
        grade_band=label(about.grade_band),
        enrollment=attending.enrollment_given if attending else nan,
        tabs=[
            Link(site.config.outcomes[key].name, outcome_path(about.school_id, key))
            for key in keys
            if len(keys) > 1
        ],
    )


def _profile(site: Site, school: School, found: Answer) -> Profile:
    return Profile(
        makeup=makeup.makeup(site, school, found),
        composition=makeup.composition(site, school),
        contact=other_schools(site).contact(school.about),
    )


def _source_line(site: Site, school: School, found: Answer) -> str:
    """The rate's own source, and the folder's caveats on that year."""
    config = site.config
    credit = f"{site.sole_publisher or config.name} data on {school.outcome.noun}"
    for source in site.sources([found.source]):
        credit = f"{source.title} ({source.publisher})" if source.publisher else source.title
    if found.peers or found.reading:
        credit += f"; {config.site.name} analysis" if config.site.name else "; schoolpeers analysis"
    return " ".join([f"{credit}.", *school.current_caveats()])
