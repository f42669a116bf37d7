"""A school's page for one outcome. An unknown number is NaN."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from schoolpeers.folder.config import Source
from schoolpeers.views.answer import Answer, Difference, Side
from schoolpeers.views.figure import Figure
from schoolpeers.views.table import Link, Table


class Heading(NamedTuple):
    areas: list[Link]
    grades: str
    grade_band: str
    enrollment: float
    tabs: list[Link]
    """None where the school has one outcome."""


class Listed(NamedTuple):
    """A place on a list that this build may show."""

    name: str
    kind: str
    """status, trend, recovery or coherence."""
    path: str
    side: Side
    confirmed: bool
    flagged_years: list[str]


class Nearby(NamedTuple):
    shared: float
    """The points of the school's gap that its area has too, as printed."""
    is_all: bool


class BeforeYouPublish(NamedTuple):
    cautions: list[str]
    """Those that neither the copied text nor a chart's note has."""
    size_against_peers: str
    """`higher` or `lower` where the two are far apart."""
    peer_enrollment: float
    nearby: Nearby | None
    unusually_low: bool
    model_failures: tuple[str, ...]
    responses: list[str]


class Need(NamedTuple):
    decile: float
    main_share: str
    """`poverty 88%`: a decile is never given alone."""
    ranked_on: list[str]


class Score(NamedTuple):
    """`analysis.residual.Fit` and `usual_range` describe these."""

    year: str
    rate: float
    expected: float
    gap: float
    se: float
    z: float
    side: Side
    range_low: float
    range_high: float
    range_side: Side
    middle_low: float
    middle_high: float
    fitted: float
    average: float
    from_need: float
    from_race: float
    from_size: float
    from_type: float


class Trend(NamedTuple):
    first: Score
    last: Score
    rate_change: float
    gaps: tuple[float, float]
    """These two are differences of the rates as they are printed."""
    direction: Side
    gap_change: float
    z_change: float
    margin: float
    jumps: list[str]


class YearByYear(NamedTuple):
    table: Table
    range_digits: int
    """Enough to tell a rate that is outside its range from the range's edge."""
    trend: Trend | None
    has_robustness_year: bool
    notes: list[str]
    """On the years that are set apart."""
    both_models: Table | None
    """In the preview alone."""


class OtherSchool(NamedTuple):
    """Already printed, since a school is a row on some forty pages."""

    href: str
    name: str
    place: str
    rate: str
    cells: tuple[str, ...]
    admission: str = ""
    """Given only where it is not the school's own."""


class Others(NamedTuple):
    """Its peers, nearest first; or for want of any, schools of its own kind."""

    year: str
    are_peers: bool
    same_band: bool
    admission: str
    widened: int
    headings: Sequence[str]
    own: OtherSchool | None
    rows: list[OtherSchool]
    compare: str
    """The path of its comparison with the nearest."""
    sector_path: str


class Makeup(NamedTuple):
    table: Table
    widest: Difference | None
    widest_name: str
    unmatched: list[str]
    """What peers are not chosen on."""
    lacking: list[str]
    """The shares that the folder has for no school."""
    stand_ins: list[str]


class Official(NamedTuple):
    year: str
    official_rate: float
    comparison: float
    usable: bool
    band_mean_gap: float


class Recovery(NamedTuple):
    """`analysis.recovery.recovery` describes these."""

    baseline: float
    peak: float
    peak_year: str
    endpoint: float
    gap: float
    fraction: float
    fraction_earlier: float
    fraction_later: float
    state: Literal["back", "level", "higher"]
    later_differs: bool
    has_peak: bool
    progress: str


class RecoveryPart(NamedTuple):
    measure: Recovery | None
    why_not: str
    """A `NoRecovery`."""
    lacking: list[str]
    """The years without an exact rate."""
    gap: float
    """As printed."""
    percent_undone: float
    alone: list[tuple[str, float, float]]
    """Each year of the average: its rate, and that less the baseline."""
    from_makeup: float
    jumps: list[str]
    notes: list[str]


class Move(NamedTuple):
    name: str
    side: Side
    is_uneven: bool
    is_bounded: bool


class Steadiness(NamedTuple):
    kind: Literal["changed", "on_average", "where_shown", "steady"]
    moves: list[Move]


class Composition(NamedTuple):
    steadiness: Steadiness | None
    why_not: Literal["sector", "no_years", "missing_year", "missing_share", ""]
    from_baseline: Steadiness | None
    housing_change: float
    """Where the share in temporary housing moved, which the test leaves out."""
    table: Table | None
    most_growth: float
    most_shrinkage: float


class Coherence(NamedTuple):
    year: str
    transitions: int
    agreeing: int
    coherence: float
    direction: Side
    high: bool


class Grades(NamedTuple):
    year: str
    """The later of the last two years that have rates by grade, or ""."""
    coherence: Coherence | None
    why_not: Literal["sector", "no_years", "too_few", ""]
    steps: int
    """How many of its grades can be followed into that year."""
    earlier: list[Coherence]
    table: Table | None


class Neighbour(NamedTuple):
    link: Link
    kind: str
    rate: str
    """Only of a school of the same sector."""


class Contact(NamedTuple):
    address: str
    phone: str
    admission: str
    building: list[Neighbour]


class Profile(NamedTuple):
    """What is about the school whatever the outcome. Its first page has it, and the rest link."""

    makeup: Makeup | None
    composition: Composition
    contact: Contact


class Arithmetic(NamedTuple):
    numerator: float
    percentile: float
    compared: int
    terms: list[tuple[str, float]]
    """What is added to an average school's rate to make the expected rate."""
    uses_race: bool
    spread: float
    nearby_gap: float
    angles: tuple[float, float] | None
    """On the curved scale: an average school's fit, and this school's."""


class SchoolPage(NamedTuple):
    answer: Answer
    heading: Heading
    rank: str
    """`lower than at 38 of 40`."""
    doubts: list[str]
    """Sentences that are copied with the answer."""
    source_line: str
    listed: list[Listed]
    among_others: Figure | None
    over_time: Figure | None
    groups: Figure | None
    before: BeforeYouPublish
    score: Score | None
    gap: float
    """Between the rate and the expected rate as they are printed."""
    need: Need | None
    years: YearByYear | None
    others: Others
    official: list[Official]
    lacks_official: bool
    """Other schools have an official comparison, and this one does not."""
    recovery: RecoveryPart | None
    grades: Grades | None
    """These two are None for an outcome that has no such measure."""
    profile: Profile | None
    arithmetic: Arithmetic
    sources: list[Source]
    embed: str
    """The path of the readers' look-up for this page."""
