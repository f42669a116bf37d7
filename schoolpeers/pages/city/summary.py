"""An area's leading numbers, and the sentence that states them."""

from analysis.rate_series import Change, RateSeries, is_clear
from schoolpeers.formats import count
from schoolpeers.pages.city import words
from schoolpeers.pages.city.areas import Subject
from schoolpeers.pages.words import EXACTLY_EXTREME, sentences
from schoolpeers.views.city import Rate, Recovery, Sentence, Summary

FEW_STUDENTS = "It is of so few students that a handful can move it by several points."


def summary(subject: Subject) -> Summary:
    rates, lead, site = subject.rates, subject.rates.lead, subject.site
    others = [each for each in (rates.official, rates.summed) if each is not lead]
    return Summary(
        outcome=subject.outcome,
        summed=subject.area.summed,
        rates=[_rate(subject, each) for each in (lead, *others) if each and each.year],
        has_latest=bool(lead and lead.year == site.config.years.latest),
        is_partial=bool(lead and lead.year in lead.partial),
        recovery=_recovery(subject),
        sentence=rate_sentence(subject, lead) if lead else None,
        provisional=site.shown.facts.provisional_year,
    )


def rate_sentence(subject: Subject, series: RateSeries) -> Sentence:
    outcome, area, now = subject.outcome, subject.area, series.now
    if series.year in series.partial:
        # These schools do not stand for the area.
        who, basis = f"{outcome.who} at {count(now.schools, area.summed)}", ""
    else:
        who, basis = outcome.who, f", {words.counted(series.is_official, area.summed, now.schools)}"
    stated = (
        f"In {series.year}, {words.rate_text(now)} of {who} in {area.place}"
        f" {outcome.predicate()}{basis}."
    )
    years = [series.year, *series.changes]
    # The publisher's own total does not depend on how this site sorts schools into sectors.
    skipped = area.notes_on_sectors() if series.is_official else []
    notes = [note for note in subject.doubts(years) if note not in skipped]
    return Sentence(
        text=sentences(stated, words.changes_text(series, outcome)),
        doubts=sentences(*rate_doubts(subject, series), *notes),
        source=subject.credit(series.levels[year] for year in years),
    )


def rate_doubts(subject: Subject, series: RateSeries) -> list[str]:
    """About a series' leading year. An official figure has no size, so our sum's stands in."""
    rules, summed = subject.rules, subject.rates.level(False, series.year)
    return [
        EXACTLY_EXTREME if rules.is_extreme(series.now) else "",
        FEW_STUDENTS if summed and rules.is_small(summed) else "",
        *words.doubts_of(series),
    ]


def _rate(subject: Subject, series: RateSeries) -> Rate:
    change = sentences(words.changes_text(series, subject.outcome), *words.doubts_of(series))
    return Rate(series.is_official, series.year, series.now.rate, series.now.schools, change)


def _recovery(subject: Subject) -> Recovery | None:
    recovered = subject.rates.recovery
    if recovered is None:
        return None
    gap = Change("", 0, recovered.median_gap, is_clear(0, recovered.median_gap))
    path = subject.area.schools_path(recovery="back")
    return Recovery(recovered.back, recovered.schools, words.against(gap), path)
