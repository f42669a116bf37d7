"""What the page calls approaches and their results, and the order that it lists them in."""

from collections.abc import Iterable

from analysis.approaches.catalogue import APPROACHES
from analysis.approaches.contest import Duel, Ranking, Tie
from schoolpeers.formats import percent, upper_first

TIES = {
    Tie.SMALL: ": the gap is too small to matter",
    Tie.UNSTEADY: ": neither led in every year",
    Tie.NOISY: ": the gap is within sampling error",
    None: "",
}


def name(code: str) -> str:
    """In a sentence: `k-means (2)`."""
    return APPROACHES[code].name + ("" if APPROACHES[code].is_yardstick else f" ({code})")


def heading(code: str) -> str:
    """At the head of a row: `2. K-means`."""
    approach = APPROACHES[code]
    return ("" if approach.is_yardstick else f"{code}. ") + upper_first(approach.name)


def who_led(ranking: Ranking) -> str:
    if not ranking.leaders:
        return "No approach did better than the average of the grade band"
    best, *tied = map(name, ranking.leaders)
    others = tied[0] if len(tied) == 1 else f"{len(tied)} others"
    return upper_first(f"{best} tied for the lead with {others}" if tied else f"{best} led")


def result(duel: Duel) -> str:
    (ahead, high), (behind, low) = duel.best_first
    verb = "tied with" if duel.tie else "beat"
    scores = f"{percent(100 * high, 1)} to {percent(100 * low, 1)}"
    return upper_first(f"{name(ahead)} {verb} {name(behind)}, {scores}{TIES[duel.tie]}.")


def split_by_prior(codes: Iterable[str]) -> tuple[list[str], list[str]]:
    """Those that do not know last year's outcome, and those that do."""
    wanted = set(codes)
    knows = {code: each.uses_prior for code, each in APPROACHES.items() if code in wanted}
    return [code for code in knows if not knows[code]], [code for code in knows if knows[code]]
