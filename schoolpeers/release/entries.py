"""Each list's rows as they are printed. The pages show these values, and a sign-off keeps them."""

import hashlib
import json
from typing import Any

import pandas as pd

from analysis.facts import Facts
from analysis.model import Model
from analysis.results import Results
from analysis.tables import KEY
from analysis.verdicts import Verdicts
from schoolpeers.formats import difference, rounded
from schoolpeers.release.checkpoint import LISTS, Entry, ListName

Entries = dict[ListName, dict[str, Entry]]
"""By list, then by school_id. A figure that is not known is left out of its entry."""
Figures = dict[str, Any]


def school_names(facts: Facts) -> dict[str, str]:
    schools = facts.tables.schools
    return dict(zip(schools["school_id"], schools["name"], strict=True))


def list_entries(facts: Facts, model: Model, verdicts: Verdicts) -> Entries:
    listed = sorted({school for name in LISTS for school in getattr(verdicts, name).index})
    names, shared = school_names(facts), _shared_figures(facts, model, listed)
    status, trend, recovery, coherent = (
        table[table.index.isin(listed)].to_dict()
        for table in (verdicts.status, model.trend, facts.recovery, facts.latest_coherence)
    )
    first, last = facts.years.scored[0], facts.years.latest

    def own_figures(name: ListName, school: str) -> Figures:
        if name == "status":
            return {key: status[key][school] for key in ("confirmed", "flagged_latest")}
        if name == "trend":
            row = shared[school]
            return {
                f"{figure}_change": difference(row[f"{figure}_{last}"], row[f"{figure}_{first}"])
                for figure in ("rate", "gap")
            } | {"z_change": rounded(trend["z_change"][school], 2)}
        if name == "recovery":
            rates = {key: recovery[key][school] for key in ("baseline", "peak", "endpoint")}
            return {key: _tenths(rate) for key, rate in rates.items()} | {
                "recovery_gap": difference(rates["endpoint"], rates["baseline"]),
                "from_composition": _tenths(model.composition_points.get(school)),
            }
        return {
            "cohort_year": facts.coherence_year,
            "cohort_change": _tenths(coherent["mean_net"][school]),
            "cohorts_resized": coherent["churned"][school],
        }

    return {
        name: {
            school: _entry(
                {"name": names[school], "side": side} | own_figures(name, school) | shared[school]
            )
            for school, side in getattr(verdicts, name)["side"].sort_index().items()
        }
        for name in LISTS
    }


def entries_by_race(results: Results) -> dict[bool, Entries]:
    return {
        race: list_entries(results.facts, model, results.verdicts[race])
        for race, model in results.models.items()
    }


def fingerprint(by_race: dict[bool, Entries]) -> str:
    """A checksum of every list in the preview, under both models, names included."""
    return hashlib.sha256(json.dumps(by_race, sort_keys=True).encode()).hexdigest()[:12]


def _shared_figures(facts: Facts, model: Model, schools: list[str]) -> dict[str, Figures]:
    """The figures that every list prints. `students` and `decile` are the latest known."""

    def rows(table: pd.DataFrame, *columns: str) -> list[list[Any]]:
        wanted = table[table["school_id"].isin(schools) & table["year"].isin(facts.years.scored)]
        return wanted[[*KEY, *columns]].dropna().sort_values(KEY).to_numpy(object).tolist()

    figures: dict[str, Figures] = {school: {} for school in schools}
    for school, _, students in rows(facts.panel, "students"):
        figures[school]["students"] = int(rounded(students))
    for school, _, decile in rows(facts.standing, "decile"):
        figures[school]["decile"] = int(decile)
    for school, year, rate in rows(facts.panel, "rate"):
        figures[school][f"rate_{year}"] = _tenths(rate)
    for school, year, rate, expected in rows(model.scores, "rate", "expected"):
        figures[school][f"gap_{year}"] = difference(rate, expected)
    official = facts.official[facts.official["usable"].astype(bool)]
    for school, year, rate, comparison in rows(official, "official_rate", "comparison"):
        if year in facts.years.benchmark:
            figures[school][f"official_gap_{year}"] = difference(rate, comparison)
    coherent = facts.latest_coherence
    by_school = {
        "composition_stable": facts.stable,
        "cohorts_agreeing": coherent["agreeing"],
        "cohorts": coherent["transitions"],
        "cohort_direction": coherent["direction"][coherent["direction"] != ""],
    }
    for key, column in by_school.items():
        for listed, value in column[column.index.isin(schools)].to_dict().items():
            figures[str(listed)][key] = value
    return figures


def _tenths(value: float | None) -> float | None:
    return None if value is None else rounded(value, 1)


def _entry(figures: Figures) -> Entry:
    """Plain Python values, which TOML and JSON can hold."""
    return {
        key: value.item() if hasattr(value, "item") else value
        for key, value in figures.items()
        if pd.notna(value)
    }
