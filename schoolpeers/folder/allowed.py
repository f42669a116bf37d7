"""Which analyses a folder allows. Each is run, so only the reasons are worded here."""

from dataclasses import dataclass

from analysis.clusters.study import NoClusters
from analysis.findings import Findings
from analysis.outliers import gate_years
from analysis.results import Results
from schoolpeers.folder.problems import counted


@dataclass(frozen=True)
class Analysis:
    name: str
    extent: str
    """How much of it there is. Empty where it cannot be done."""
    why_not: str


def allowed_analyses(findings: Findings) -> list[Analysis]:
    return [*_status(findings.results), *_change(findings.results), *_studies(findings)]


def _schools(number: int, when: str = "") -> str:
    return f"{counted(number, 'school')}{f' in {when}' if when else ''}" if number else ""


def _status(results: Results) -> list[Analysis]:
    facts, years, method = results.facts, results.facts.years, results.facts.method
    standing = facts.standing[facts.standing["year"] == years.latest]
    plain, with_race = (results.models[race].fits.get(years.latest) for race in (False, True))
    uses_race = bool(plain and with_race and len(with_race.coefficients) > len(plain.coefficients))
    too_few = (
        f"needs {method.schools_per_coefficient} schools for each term of the regression, and"
        f" {years.latest} has {len(standing):,} to compare"
    )
    gate = gate_years(years, results.models[False].scores, method)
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
            _schools(len(plain.scores) if plain else 0, years.latest),
            too_few,
        ),
        Analysis(
            "Expected rate with race",
            _schools(len(standing) if uses_race else 0, years.latest),
            "needs pct_black, pct_hispanic or pct_asian" if with_race else too_few,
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


def _change(results: Results) -> list[Analysis]:
    facts, years, method = results.facts, results.facts.years, results.facts.method
    two_years = "" if years.endpoint else "needs two scored years"
    return [
        Analysis(
            "Trend",
            _schools(len(results.models[False].trend)),
            two_years or f"needs an expected rate in {years.scored[0]} and in {years.latest}",
        ),
        Analysis(
            "Recovery",
            _schools(len(facts.recovery)),
            two_years
            or "needs schools with rates in a baseline year and the last two scored years",
        ),
        Analysis(
            "Composition-stable",
            _schools(len(facts.stable)),
            two_years or "needs demographics in composition_start and the last two scored years",
        ),
        Analysis(
            "Cohort coherence",
            _schools(len(facts.latest_coherence), facts.coherence_year or ""),
            f"needs attendance by grade in two years running, with {method.min_transitions}"
            f" cohorts of {method.min_cohort} students in a school",
        ),
    ]


def _studies(findings: Findings) -> list[Analysis]:
    method, clusters = findings.results.facts.method, findings.clusters
    if not isinstance(clusters, NoClusters):
        extent = f"{method.cluster_grade_band} schools in {counted(len(clusters.years), 'year')}"
        return [Analysis("Clusters over time", extent, "")]
    needs = {
        NoClusters.NO_SCHOOLS: f"schools to compare in the grade band {method.cluster_grade_band}",
        NoClusters.NO_SHARES: "pct_poverty and all four race shares",
        NoClusters.TOO_FEW: f"{method.cluster_count * method.cluster_schools_each} differing"
        f" {method.cluster_grade_band} schools in a year",
    }
    return [Analysis("Clusters over time", "", f"needs {needs[clusters]}")]
