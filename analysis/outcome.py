"""What an outcome is: its names, how a sentence states it, and the rules that differ by outcome."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Literal

from pydantic import Field

from analysis.settings_base import Settings

ABSENCE = "absence"


class Measure(StrEnum):
    STATUS = "status"
    """Peers, the expected rate, the usual range, the reading and the list of outliers."""
    TREND = "trend"
    RECOVERY = "recovery"
    COHERENCE = "coherence"
    OFFICIAL = "official"
    GROUPS = "groups"


class Outcome(Settings):
    """A percentage on which schools are compared. Two sentences show how its words are used:

    <Noun> is lower than at similar schools.
    In 2024-25, 29% of <who> at Elm School <phrase>, <definition>.
    """

    key: str
    """Its `measure` in the outcomes table, and the name of its page."""
    name: str
    """For a tab or a heading."""
    noun: str
    """Singular, as it reads in the middle of a sentence."""
    who: str = "students"
    phrase: str
    definition: str = ""
    source: str = "outcomes"
    """A key under `[sources]`, which a folder need not have."""
    measures: tuple[Measure, ...] = (Measure.STATUS,)
    extremes_are_real: bool = True
    """Otherwise a rate of exactly 0 or 100 is taken for a fault in the records."""
    share_of_enrollment: float = Field(100, gt=0, le=100)
    """The percentage of enrollment that stands in for a missing count of students."""
    is_test: bool = False
    taken_with: str = ""
    """Another test, which the same students should have taken."""
    comparable_since: str | None = None
    from_attendance: bool = False
    """It is counted from attendance records, so the excluded years are not comparable."""
    is_late: bool = False
    """It describes a class that graduated before the year that it is filed under."""
    welcome: Literal["higher", "lower", ""] = ""
    """The side that a school hopes for. Only the lead on schools beating the odds asks."""

    def predicate(self) -> str:
        """All that follows "29% of students at Elm School"."""
        return f"{self.phrase}, {self.definition}" if self.definition else self.phrase

    def is_comparable(self, year: str) -> bool:
        """Whether its level that year may be set against other such years'. States change tests."""
        return year >= self.comparable_since if self.comparable_since else not self.is_test


_BUILT_IN = (
    Outcome(
        key=ABSENCE,
        name="Chronic absence",
        noun="chronic absence",
        phrase="were chronically absent",
        definition="missing at least a tenth of their school days",
        source="attendance",
        measures=tuple(Measure),
        extremes_are_real=False,
        from_attendance=True,
        welcome="lower",
    ),
    Outcome(
        key="ela",
        name="English",
        noun="English proficiency",
        who="tested students",
        phrase="were proficient on the state English test",
        is_test=True,
        taken_with="math",
        welcome="higher",
    ),
    Outcome(
        key="math",
        name="Math",
        noun="math proficiency",
        who="tested students",
        phrase="were proficient on the state math test",
        is_test=True,
        taken_with="ela",
        welcome="higher",
    ),
    Outcome(
        key="graduation",
        name="Graduation",
        noun="the graduation rate",
        who="the class",
        phrase="graduated within four years",
        share_of_enrollment=25,
        welcome="higher",
    ),
    Outcome(
        key="attendance",
        name="Daily attendance",
        noun="daily attendance",
        phrase="were present on an average day",
        from_attendance=True,
        welcome="higher",
    ),
    Outcome(
        key="dropout",
        name="Dropout",
        noun="the dropout rate",
        phrase="dropped out",
        welcome="lower",
    ),
    Outcome(
        key="college",
        name="College enrollment",
        noun="college enrollment",
        who="recent graduates",
        phrase="enrolled in college",
        share_of_enrollment=25,
        is_late=True,
        welcome="higher",
    ),
)
BUILT_IN: Mapping[str, Outcome] = {outcome.key: outcome for outcome in _BUILT_IN}
"""In the order that pages show them."""
