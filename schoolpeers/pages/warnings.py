"""Alerts and other warnings about a school's figures, for every page and download.

Their words are the `doubt_` phrases of content/lookup/en.toml, which the look-up translates.
"""

from collections import defaultdict
from functools import cache, partial
from typing import NamedTuple

from analysis.alerts import Alert as Kind
from analysis.jumps import Jump
from analysis.outcome import Measure, Outcome
from analysis.peers import is_close_on_average
from analysis.settings import Method
from analysis.tables import RACE_SHARES
from schoolpeers.folder.toml_files import read_toml
from schoolpeers.formats import as_set, count, number, percent, published, year_before
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.render.template_files import built_in_folder
from schoolpeers.views.answer import Alert, Difference
from schoolpeers.views.labels import Labels
from schoolpeers.views.lookup import Doubt

NOT_VALIDATED = "The official comparison for this year has not been validated."


class Caution(NamedTuple):
    kind: str
    """An alert's kind, `loose`, `provisional` or `not_validated`."""
    text: str


def worded(doubt: Doubt) -> str:
    return _phrases()[doubt.phrase].format_map(doubt.values)


@cache
def _phrases() -> dict[str, str]:
    return read_toml(built_in_folder("content") / "lookup/en.toml")["phrases"]


def alert_doubt(alert: Alert, outcome: Outcome, method: Method) -> Doubt:
    """Any row of an `alerts` table will do for `alert`."""
    values = {"year": alert.year, "year_before": year_before(alert.year)}
    recorded = "attendance" if outcome.from_attendance else "the figure"
    match alert.kind:
        case Kind.EXTREME:
            low, high = as_set(method.alert_extreme), as_set(100 - method.alert_extreme)
            bound = f"under {low}%" if alert.rate < 50 else f"over {high}%"
            values |= {"bound": bound, "recorded": recorded}
        case Kind.FAR_UNDER:
            part = "under a third" if method.alert_times_under == 3 else "a small fraction"
            values |= {"part": part, "recorded": recorded}
        case Kind.SWING:
            values["move"] = "rose" if alert.rate > alert.value else "fell"
            values["points"] = as_set(method.alert_swing)
        case Jump.POVERTY:
            values["move"] = "rose" if alert.after > alert.value else "fell"
            values["points"] = as_set(method.alert_poverty)
        case Jump.ENROLLMENT | Jump.GRADES:
            values |= {"before": number(alert.value), "after": number(alert.after)}
        case Kind.SMALL:
            values["students"] = count(alert.students, "student")
        case _:
            values |= {"students": number(alert.students), "others": number(alert.value)}
    return Doubt(f"doubt_{alert.kind}", values)


def loose_doubt(site: Site, widest: Difference | None) -> Doubt:
    if widest is None:
        return Doubt("doubt_loose", {})
    shares = {"own": published(widest.own, widest.mark), "theirs": percent(widest.peers)}
    is_close = is_close_on_average(widest.own, widest.peers, site.config.method)
    phrase = "doubt_loose_each" if is_close else "doubt_loose_on"
    return Doubt(phrase, {"share": share_name(site.label, widest.share), **shares})


def provisional_doubt(year: str) -> Doubt:
    return Doubt("doubt_provisional", {"year": year, "year_before": year_before(year)})


def alert_sentence(alert: Alert, outcome: Outcome, method: Method) -> str:
    return worded(alert_doubt(alert, outcome, method))


def loose_sentence(site: Site, widest: Difference | None) -> str:
    return worded(loose_doubt(site, widest))


def provisional_sentence(year: str) -> str:
    return worded(provisional_doubt(year))


def share_name(label: Labels, share: str) -> str:
    return f"{label(share)} students" if share in RACE_SHARES else label(share)


def provisional_note(site: Site, year: str) -> str:
    """For a figure that rests on this year. Empty unless the year is provisional."""
    return provisional_sentence(year) if year == site.shown.facts.provisional_year else ""


def row_caveats(site: Site, year: str) -> str:
    """For a row of a study's table that rests on this year."""
    return " ".join([*site.warnings(), provisional_note(site, year)]).strip()


def cautions(site: Site, outcome: str) -> dict[tuple[str, str], list[Caution]]:
    """By school_id and year, for those that have any. The folder's notes are not among them."""
    return _cautions_by_outcome(site)(outcome)


_cautions_by_outcome = once_per_site(lambda site: cache(partial(_find_cautions, site)))


def _find_cautions(site: Site, outcome: str) -> dict[tuple[str, str], list[Caution]]:
    results, facts = site.shown.outcomes[outcome], site.shown.facts
    found = defaultdict(list)
    history, standing, official = results.history, results.standing, facts.official
    for key, year in history.loc[history["borrowed"], ["school_id", "year"]].to_numpy():
        found[key, year].append(Caution("provisional", provisional_sentence(year)))
    for key, *fields in results.alerts[["school_id", *Alert._fields]].to_numpy().tolist():
        alert = Alert(*fields)
        text = alert_sentence(alert, results.outcome, facts.method)
        found[key, alert.year].append(Caution(alert.kind, text))
    widest = [f"widest_{field}" for field in Difference._fields]
    for key, year, *own in standing.loc[standing["loose"], ["school_id", "year", *widest]].values:
        text = loose_sentence(site, Difference(*own) if own[0] else None)
        found[key, year].append(Caution("loose", text))
    if Measure.OFFICIAL in results.outcome.measures:
        unchecked = official["usable"] & ~official["year"].isin(facts.years.benchmark)
        for key, year in official.loc[unchecked, ["school_id", "year"]].to_numpy():
            found[key, year].append(Caution("not_validated", NOT_VALIDATED))
    return dict(found)
