"""Each school's places on the lists that this build shows."""

from collections import defaultdict

from analysis.settings import shift_year
from analysis.verdicts import reading_differs
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.release.checkpoint import goes_out_by_default
from schoolpeers.release.list_names import STATUS, ListName, outcome_of, without_outcome
from schoolpeers.release.paths import list_path
from schoolpeers.views.lists import Place, Span


def places_of(site: Site, school_id: str, outcome: str) -> list[Place]:
    """templates/lists/places.html prints them."""
    return _places(site).get((school_id, outcome), [])


def span_of(site: Site, name: ListName) -> Span:
    facts = site.shown.facts
    years = site.shown.outcomes[outcome_of(name)].list_years(facts.years)
    if name == "recovery" and years.baseline:
        return Span(years.baseline, years.latest)
    if name == "coherence" and facts.coherence_year:
        return Span(shift_year(facts.coherence_year, -1), facts.coherence_year)
    counted = years.scored if name == "trend" else years.scored[-facts.method.gate_years :]
    return Span(counted[0], years.latest)


@once_per_site
def _places(site: Site) -> dict[tuple[str, str], list[Place]]:
    places = defaultdict(list)
    for name, entries in site.shown.lists.items():
        outcome, kind = site.config.outcomes[outcome_of(name)], without_outcome(name)
        span, readings = span_of(site, name), site.shown.outcomes[outcome.key].readings
        latest = readings[readings["year"] == span.last].set_index("school_id")["reading"].to_dict()
        for school_id, entry in entries.items():
            side, reading = str(entry["side"]), latest.get(school_id, "")
            place = Place(
                list_name=name,
                kind=kind,
                path=list_path(name),
                school_id=school_id,
                noun=outcome.noun,
                side=side,
                span=span,
                confirmed=goes_out_by_default(entry),
                flagged_latest=bool(entry.get("flagged_latest", True)),
                reading_differs=kind == STATUS and reading_differs(side, reading),
            )
            places[school_id, outcome.key].append(place)
    return places
