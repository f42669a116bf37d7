"""What a list says of itself. Its page, its chart, its download and the packet all use these."""

from analysis.breaks import break_for_all
from analysis.outcome import ABSENCE
from schoolpeers.formats import count, listed, number, upper_first
from schoolpeers.pages.lists.listed import Listed
from schoolpeers.pages.warnings import alert_sentence, provisional_note
from schoolpeers.pages.words import sentences, share_of, year_name
from schoolpeers.release.checkpoint import goes_out_by_default
from schoolpeers.release.list_names import STATUS

TITLES = {
    STATUS: "Higher and lower than expected",
    "trend": "Unusual trends",
    "recovery": "Recovery outliers",
    "coherence": "School-wide shifts",
}
SIDES = {
    STATUS: ("higher than expected", "lower than expected"),
    "trend": ("rising against the expected rate", "falling against the expected rate"),
    "recovery": ("highest against their baseline", "lowest against their baseline"),
    "coherence": (
        "with cohorts up against the typical change",
        "with cohorts down against the typical change",
    ),
}
CAVEATS = {
    "recovery": "Schools that start high tend to fall most, so read each gap beside its baseline."
    " These are raw rates, and a school’s students may have changed.",
    "coherence": "A cohort here is a grade set against the grade below a year before, not the same"
    " students followed. A change in record-keeping would be school-wide too, and some schools"
    " agree by chance alone.",
}
NO_CAUSE = "The model sees only a school’s students and type, so a gap does not show its cause."
NOT_GROWTH = "Nothing here knows what students could do when they arrived, so a gap is not growth."


def title(own: Listed) -> str:
    return f"{own.outcome.name}: {TITLES[own.kind].lower()}"


def side_words(own: Listed, side: str) -> str:
    higher, lower = SIDES[own.kind]
    return higher if side == "higher" else lower


def how_often(own: Listed) -> str:
    method = own.site.config.method
    first, last = own.span.first, year_name(own.site, own.span.last)
    years = count(method.gate_years, "year")
    return f"in at least {method.gate_flags} of the {years} from {first} to {last}"


def about(own: Listed) -> str:
    noun, span = own.outcome.noun, f"from {own.span.first} to {year_name(own.site, own.span.last)}"
    if not own.can_be_made:
        span = "over the years"
    return {
        STATUS: f"Schools where {noun} was far from the rate expected of them, on the same side,"
        f" {how_often(own) if own.can_be_made else 'year after year'}.",
        "trend": "Schools whose gap from their expected rate changed far more than at others of"
        f" their grades, {span}.",
        "recovery": f"Schools whose change in {noun}, {span}, is at either extreme for schools of"
        " their grades.",
        "coherence": f"Schools where {noun} moved one way in all or nearly all grades, {span}.",
    }[own.kind]


def why_empty(own: Listed) -> str:
    if own.can_be_made:
        return f"No school is {'on' if own.site.shown.preview else 'released on'} this list."
    changed = break_for_all(own.site.config.years.breaks, own.outcome.key, *own.span)
    if changed and own.kind != STATUS:
        return (
            f"This list cannot be made: {own.outcome.noun} has been counted another way since"
            f" {changed}, and no change is measured across that."
        )
    return "This list cannot be made: the data lacks the years, schools or tables for its test."


def status_headline(own: Listed) -> str:
    """Of its confirmed schools, the longer side first."""
    sides = [(own.count(side, confirmed=True), side) for side in ("higher", "lower")]
    (most, side), (others, other_side) = sorted(sides, reverse=True)
    noun = upper_first(own.outcome.noun)
    if not most:
        return f"{noun} was far from expected at these schools, but none is confirmed"
    rest = f", and far {other_side} at {number(others)}" if others else ""
    return f"{noun} was far {side} than expected at {count(most, 'listed school')}{rest}"


def finding(own: Listed) -> str:
    """A status list in sentences that can stand alone. Empty if none of it is confirmed."""
    if not any(map(goes_out_by_default, own.entries.values())):
        return ""
    outcome, headline = own.outcome, status_headline(own)
    return (
        f"In {own.site.config.name}, {outcome.noun}{headline[len(outcome.noun) :]},"
        f" {how_often(own)}. The rate is the {share_of(outcome)}."
        f" {how_made(own)}"
    )


def how_made(own: Listed) -> str:
    sectors = listed(own.site.sector_names)
    race = " and race" if own.results.uses_race else ", but not their race"
    said = f"Only {sectors} schools are compared, allowing for their students’ needs{race}."
    release = own.site.shown.release
    if release and (held := release.lists[own.name].held_back):
        said += f" The list leaves out {count(held, 'school')} that the editors held back."
    return said


def caveats(own: Listed) -> str:
    years, start = own.site.config.years, own.site.config.years.composition_start
    starts_later = own.kind == "recovery" and start and years.baseline and start > years.baseline
    return sentences(
        CAVEATS.get(own.kind, NO_CAUSE),
        starts_later
        and f"The part that goes with the change in students is measured from {start}, and"
        f" leaves out any change from {years.baseline} to then.",
        not own.outcome.from_attendance and NOT_GROWTH,
        provisional_note(own.site, own.scored[-1]),
    )


def failures(own: Listed) -> tuple[str, ...]:
    """The tests that the expected rate fails, where the list rests on it. They are of absence."""
    rests_on_it = own.outcome.key == ABSENCE and own.kind in (STATUS, "trend")
    return own.site.shown.residual_failures if rests_on_it else ()


def warnings(own: Listed) -> str:
    """For whatever leaves the page."""
    failed = listed(failures(own))
    doubt = f" On this data the expected rate fails our test of {failed}." if failed else ""
    return caveats(own) + doubt


def alerts(own: Listed, school_id: str) -> str:
    """Each kind is worded once, for its latest year."""
    said = []
    for *earlier, latest in own.alerts[school_id].values():
        said.append(alert_sentence(latest, own.outcome, own.site.config.method))
        if earlier:
            said.append(f"This alert was raised for {listed(row.year for row in earlier)} too.")
    return " ".join(said)
