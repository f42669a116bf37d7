"""Which analyses a folder allows. Each is run, so only the reasons are worded here."""

from dataclasses import dataclass

from analysis.approaches.catalogue import APPROACHES
from analysis.approaches.study import ApproachStudy
from analysis.bakeoff.candidates import RANKED
from analysis.breaks import break_for_all
from analysis.clusters.study import Clusters, NoClusters
from analysis.facts import Facts
from analysis.findings import Findings
from analysis.model import Model
from analysis.outcome import ABSENCE
from analysis.outliers import persistence_years
from analysis.settings import Method
from schoolpeers.formats import count


@dataclass(frozen=True)
class Analysis:
    name: str
    extent: str
    """How much of it there is. Empty where it cannot be done."""
    why_not: str


def allowed_analyses(facts: Facts, model: Model, clusters: Clusters | NoClusters) -> list[Analysis]:
    """What the school pages, the lists and the clusters show."""
    return [*_status(facts, model), *_change(facts, model), _clusters(facts.method, clusters)]


def allowed_studies(findings: Findings) -> list[Analysis]:
    """What the methodology adds."""
    has_race = findings.results.has_race
    entered = [
        candidate for candidate in RANKED if candidate in findings.contests[has_race].present
    ]
    return [
        Analysis(
            "Expected rate with race",
            "in the preview" if has_race else "",
            "needs pct_black, pct_hispanic or pct_asian, and enough schools for the added terms",
        ),
        Analysis(
            "Contest between measures",
            f"{len(entered)} of {len(RANKED)} take part" if len(entered) > 1 else "",
            "needs both the peer percentile and the expected rate",
        ),
        *_approaches(findings.results.facts.method, findings.approaches),
    ]


def _approaches(method: Method, study: ApproachStudy) -> list[Analysis]:
    whole = Analysis(
        "Ways of finding similar schools",
        f"compared on {', '.join(study.by_outcome)}" if study.overall else "",
        f"needs {method.approach_min_schools} schools to compare in one grade band",
    )
    parts = [
        Analysis(
            f"Approach {gap.code}, {APPROACHES[gap.code].name}, in {', '.join(gap.years)}",
            "",
            f"needs {gap.least} of {', '.join(gap.columns)}",
        )
        for gap in study.gaps
    ]
    return [whole, *parts]


def _schools(number: int, when: str = "") -> str:
    return f"{count(number, 'school')}{f' in {when}' if when else ''}" if number else ""


def _status(facts: Facts, model: Model) -> list[Analysis]:
    years, method = facts.years, facts.method
    standing = facts.standing[facts.standing["year"] == years.latest]
    fit = model.fits.get(years.latest)
    too_few = (
        f"needs {method.schools_per_coefficient} schools for each term of the regression, and"
        f" {years.latest} has {len(standing):,} to compare"
    )
    gate = persistence_years(years, model.scores, method)
    official = facts.official[facts.official["usable"]]
    return [
        Analysis(
            "Need decile",
            _schools(standing["decile"].count(), years.latest),
            "needs schools to compare, with pct_poverty",
        ),
        Analysis(
            "Peer percentile",
            _schools(standing["peer_percentile"].count(), years.latest),
            f"needs {method.min_peers + 1} schools to compare in one grade band",
        ),
        Analysis(
            "Expected rate and usual range",
            _schools(len(fit.scores) if fit else 0, years.latest),
            too_few,
        ),
        Analysis(
            "Outlier lists",
            ", ".join(gate),
            f"needs an expected rate in each of {method.gate_years} scored years",
        ),
        Analysis(
            "Official comparison group",
            _schools(official["school_id"].nunique()),
            "needs a benchmark table, with pct_comparison for the same grades and years",
        ),
    ]


def _change(facts: Facts, model: Model) -> list[Analysis]:
    years, method = facts.years, facts.method
    two_years = "" if years.endpoint else "needs two scored years"

    def broken(since: str | None) -> str:
        year = since and break_for_all(years.breaks, ABSENCE, since, years.latest)
        return f"no change is measured across the accepted break in {year}" if year else ""

    return [
        Analysis(
            "Trend",
            _schools(len(model.trend)),
            two_years
            or broken(years.scored[0])
            or f"needs comparable expected rates in {years.scored[0]} and in {years.latest}",
        ),
        Analysis(
            "Recovery",
            _schools(len(facts.recovery)),
            two_years
            or broken(years.baseline)
            or "needs schools with rates in a baseline year and the last two scored years",
        ),
        Analysis(
            "Composition-stable",
            f"tested at {_schools(len(facts.stable))}" if len(facts.stable) else "",
            two_years or "needs demographics in composition_start and the last two scored years",
        ),
        Analysis(
            "Cohort coherence",
            _schools(len(facts.latest_coherence), facts.coherence_year or ""),
            f"needs attendance by grade in two years running, with {method.min_transitions}"
            f" cohorts of {method.min_cohort} students in a school",
        ),
    ]


def _clusters(method: Method, clusters: Clusters | NoClusters) -> Analysis:
    if not isinstance(clusters, NoClusters):
        extent = f"{method.cluster_grade_band} schools in {count(len(clusters.years), 'year')}"
        return Analysis("Clusters over time", extent, "")
    needs = {
        NoClusters.NO_SCHOOLS: f"schools to compare in the grade band {method.cluster_grade_band}",
        NoClusters.NO_SHARES: "pct_poverty and all four race shares",
        NoClusters.TOO_FEW: f"{method.cluster_count * method.cluster_schools_each} differing"
        f" {method.cluster_grade_band} schools in a year",
    }
    return Analysis("Clusters over time", "", f"needs {needs[clusters]}")
