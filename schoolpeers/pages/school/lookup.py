"""A school's file for the readers' look-up: which phrases say its answers, and with what values."""

from dataclasses import replace

from schoolpeers.figures.dots import Dots, Marker
from schoolpeers.formats import as_set, known, number, percent, published
from schoolpeers.pages.school.answer import answer
from schoolpeers.pages.school.cautions import doubts
from schoolpeers.pages.school.records import outcomes_of, school_record
from schoolpeers.pages.site import Site
from schoolpeers.views.answer import Answer
from schoolpeers.views.links import href, outcome_path
from schoolpeers.views.lookup import Doubt, Result, SchoolResults, Values
from schoolpeers.views.page import Page


def lookup_file(site: Site, school_id: str) -> Page:
    answers = [answer(site, school_id, key) for key in outcomes_of(site, school_id)]
    view = SchoolResults(
        school_id=school_id,
        name=answers[0].name,
        place=answers[0].place,
        results=[_result(site, found) for found in answers],
        plots=[found.dots and _without_words(found.dots, found.digits) for found in answers],
    )
    return Page("embed/lookup-school.js", view)


def _result(site: Site, found: Answer) -> Result:
    key, values = found.outcome.key, _values(site, found)
    return Result(
        outcome=key,
        page=href("", outcome_path(found.school_id, key)),
        values=values,
        headline=f"headline_{_headline(found)}",
        numbers=_numbers(found, values),
        sentences=_sentences(found),
        doubts=[*doubts(site, found), *_other_years(found)],
        source="source_analysed" if found.peers or found.reading else "source",
        caveats=school_record(site, found.school_id, key).current_caveats(),
    )


def _values(site: Site, found: Answer) -> Values:
    rate, digits = found.rate, found.digits
    values = {"year": rate.year, "rate": published(rate.value, rate.mark, digits)}
    if source := site.config.sources.get(found.source):
        values["source"] = source.title + (f" ({source.publisher})" if source.publisher else "")
    elif site.sole_publisher:
        values["source"] = site.sole_publisher
    if change := found.change:
        values |= {"year_before": change.since, "before": percent(change.before, digits)}
    if known(found.expected):
        values["expected"] = f"{number(found.expected, digits)}%"
    if peers := found.peers:
        values |= {"total": number(peers.total), "average": percent(peers.mean, digits)}
        values |= {"passed": number(peers.passed), "rank_side": peers.side}
    if reading := found.reading:
        values |= {"side": reading.model_side, "peer_side": reading.side_among_peers}
        values["run"] = number(reading.run)
    else:
        values["fewest"] = as_set(site.config.method.min_students)
    if not reading or (peers and peers.own_sector):
        values["sector"] = site.label.sector(found.sector)
    return values


def _headline(found: Answer) -> str:
    if not found.rate.is_given:
        return found.rate.mark
    if not (reading := found.reading):
        return "rate"
    if reading.kind == "mixed":
        return reading.why_mixed
    against = "peers" if reading.peers_usable else "expected"
    return f"like_{against}" if reading.kind == "no_clear_difference" else against


def _numbers(found: Answer, values: Values) -> list[tuple[str, str]]:
    if not found.rate.is_given:
        return []
    numbers = [("here_provisional" if found.provisional else "here", values["rate"])]
    if (peers := found.peers) and known(peers.mean):
        label = "similar" if peers.is_ranked and not peers.loose else "closest"
        numbers.append((label, values["average"]))
    if known(found.expected):
        numbers.append(("expected", values["expected"]))
    elif found.change:
        numbers.append(("before", values["before"]))
    return numbers


def _sentences(found: Answer) -> list[str]:
    """Those that follow the rate."""
    peers, reading = found.peers, found.reading
    sentences = [f"change_{found.change.direction or 'none'}"] if found.change else []
    is_unclear = reading and reading.kind == "no_clear_difference"
    if peers and peers.is_ranked and peers.side and not (peers.loose or is_unclear):
        sentences.append("rank_in_sector" if peers.own_sector else "rank")
    elif peers and known(peers.mean):
        sentences.append("average")
    if (peers and not peers.is_ranked) or (reading and not peers):
        sentences.append("too_few_to_rank")
    if not reading:
        has_reason = found.rate.is_given or found.no_reading == "sector"
        why = (found.no_reading or "too_few_to_fit") if has_reason else "not_given"
        return [*sentences, f"why_{why}"]
    applies = {
        "model": True,
        "run": reading.run > 1 and reading.kind == reading.model_side,
        "within_chance": reading.within_chance,
        "often_changes": reading.often_changes,
    }
    return [*sentences, *filter(applies.get, applies)]


def _other_years(found: Answer) -> list[Doubt]:
    said = []
    if lacking := found.lacks_latest:
        why = "latest_suppressed" if lacking.mark == "suppressed" else "latest_missing"
        phrase = "may_have_closed" if found.may_have_closed else why
        said.append(Doubt(phrase, {"year": lacking.year}))
    if newer := found.newer:
        rate = published(newer.value, newer.mark, found.digits)
        said.append(Doubt("newer", {"year": newer.year, "rate": rate}))
    return said


def _without_words(dots: Dots, digits: int) -> Dots:
    """One drawing serves every language, whose key is written under it."""

    def bare(marker: Marker | None) -> Marker | None:
        if marker is None:
            return None
        label = percent(marker.rate, digits).replace("under ", "<").replace("over ", ">")
        return Marker(marker.rate, label)

    return replace(dots, own=bare(dots.own), average=bare(dots.average))
