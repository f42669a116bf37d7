"""How one school compares on one outcome: the top of its page, as values that any language can
word. An unknown number is NaN."""

from typing import Literal, NamedTuple

from analysis.outcome import Outcome
from schoolpeers.figures.dots import Dots

Side = Literal["higher", "lower", ""]
Mark = Literal["", "above", "below", "suppressed", "missing"]
NoReading = Literal[
    "sector",
    "no_rate",
    "no_demographics",
    "no_need",
    "no_students",
    "too_small",
    "extreme_rate",
    "not_adjusted",
    "year_not_scored",
    "too_few_have_it",
    "too_few_to_fit",
    "",
]


class Rate(NamedTuple):
    year: str
    value: float
    """The rate or, where the mark is `above` or `below`, its bound."""
    mark: Mark

    @property
    def is_given(self) -> bool:
        return self.mark not in ("suppressed", "missing")


class Alert(NamedTuple):
    """A row of `analysis.alerts.alerts`, which describes its fields."""

    kind: str
    year: str
    rate: float
    students: float
    value: float
    after: float


class Change(NamedTuple):
    since: str
    before: float
    direction: Side
    """Empty where the two rates are about the same, or are printed alike."""


class Difference(NamedTuple):
    """The share on which a school is furthest from its peers."""

    share: str
    own: float
    mark: Mark
    peers: float


class Peers(NamedTuple):
    total: int
    lower: int
    higher: int
    """How many have a lower rate, and a higher."""
    mean: float
    is_ranked: bool
    """False where they are too few."""
    loose: bool
    own_sector: bool
    widest: Difference | None

    @property
    def tied(self) -> int:
        return self.total - self.lower - self.higher

    @property
    def side(self) -> Side:
        """Where the school stands against most of them."""
        return "higher" if self.lower > self.higher else "lower" if self.higher > self.lower else ""

    @property
    def passed(self) -> int:
        """How many it is on that side of."""
        return max(self.lower, self.higher)


class Reading(NamedTuple):
    """`analysis.reading.readings` describes these."""

    kind: Literal["higher", "lower", "mixed", "no_clear_difference"]
    run: int
    model_side: Side
    side_among_peers: Side
    peers_usable: bool
    within_chance: bool
    why_mixed: Literal["peers_only", "peers_oppose", "peers_unclear", "peer_mean", ""]
    often_changes: bool
    """On this site such a reading often fails to hold, which a sentence that gives it must say."""


class Answer(NamedTuple):
    school_id: str
    name: str
    place: str
    """Its region or else its district, if it has either."""
    sector: str
    outcome: Outcome
    rate: Rate
    """Its year is the one that everything here is about."""
    students: float
    students_filled: bool
    """Enrollment stands in for the count."""
    digits: int
    """For every rate here: none, unless whole numbers would hide a difference that is stated."""
    reading: Reading | None
    no_reading: NoReading
    expected: float
    peers: Peers | None
    dots: Dots | None
    """The school among its peers. Its labels are English."""
    change: Change | None
    """From the year before."""
    provisional: bool
    newer: Rate | None
    """A later rate, of a year that is not scored yet."""
    lacks_latest: Rate | None
    """The year that most schools' pages are about, where this school has no rate for it."""
    may_have_closed: bool
    doubts: list[Alert]
    """Alerts that put the rate in doubt, and the jumps that the change spans."""
    source: str
    """The rate's own key under `[sources]`."""

    @property
    def is_current(self) -> bool:
        """Whether it can be put in the present tense."""
        return not (self.newer or self.lacks_latest or self.no_reading == "year_not_scored")
