"""Each list's rows as they are printed. The pages show these values, and a sign-off keeps them."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from analysis.facts import Facts
from analysis.outcome import ABSENCE
from analysis.outcome_results import OutcomeResults
from analysis.results import Results
from analysis.tables import KEY
from schoolpeers.formats import difference, rounded
from schoolpeers.release.checkpoint import ABOUT_THE_SCHOOL, Entry
from schoolpeers.release.list_names import LISTS, STATUS, ListName, status_of

Entries = dict[ListName, dict[str, Entry]]
"""By list, then by school_id. A figure that is not known is left out of its entry."""
Figures = dict[str, Any]


def list_entries(results: Results, race: bool, outcomes: Iterable[str] | None = None) -> Entries:
    """The lists of these outcomes, or of all. One that cannot be made has no entries."""
    entries: Entries = {}
    for key in results.present:
        if outcomes is None or key in outcomes:
            entries |= _absence(results, race) if key == ABSENCE else _other(results, key, race)
    return entries


def entries_by_race(results: Results, outcomes: Iterable[str] | None = None) -> dict[bool, Entries]:
    """With race only where the folder allows that model."""
    races = (False, True) if results.has_race else (False,)
    return {race: list_entries(results, race, outcomes) for race in races}


def _other(results: Results, key: str, race: bool) -> Entries:
    status = results.status(key, race).sort_index()
    shared = _shared_figures(results.facts, results.outcome(key, race), list(status.index))
    rows = zip(status.index, status.to_dict("records"), strict=True)
    return {status_of(key): {school: _entry(row | shared[school]) for school, row in rows}}


def _absence(results: Results, race: bool) -> Entries:
    facts, model, verdicts = results.facts, results.models[race], results.verdicts[race]
    listed = sorted({school for name in LISTS for school in getattr(verdicts, name).index})
    shared = _shared_figures(facts, results.outcome(ABSENCE, race), listed)
    _add_absence_figures(facts, shared)
    status, trend, recovery, coherent = (
        table[table.index.isin(listed)].to_dict()
        for table in (verdicts.status, model.trend, facts.recovery, facts.latest_coherence)
    )
    first, last = facts.years.scored[0], facts.years.latest

    def own_figures(name: ListName, school: str) -> Figures:
        if name == STATUS:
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
            school: _entry({"side": side} | own_figures(name, school) | shared[school])
            for school, side in getattr(verdicts, name)["side"].sort_index().items()
        }
        for name in LISTS
    }


def _shared_figures(facts: Facts, own: OutcomeResults, schools: list[str]) -> dict[str, Figures]:
    """What every list prints. `students`, `decile` and `poverty` are the latest known."""
    years = own.list_years(facts.years).scored
    about = facts.tables.schools.set_index("school_id").loc[schools, list(ABOUT_THE_SCHOOL)]
    figures: dict[str, Figures] = {
        school: {**dict(zip(ABOUT_THE_SCHOOL, row, strict=True)), "reading": ""}
        for school, row in zip(schools, about.to_numpy(object), strict=True)
    }

    def rows(table: pd.DataFrame, *columns: str) -> list[list[Any]]:
        return _rows(table, schools, years, columns)

    for school, _, students in rows(own.history, "students"):
        figures[school]["students"] = int(rounded(students))
    for school, _, decile in rows(facts.standing, "decile"):
        figures[school]["decile"] = int(decile)
    for school, _, share, mark in rows(facts.panel, "pct_poverty_given", "pct_poverty_mark"):
        figures[school] |= {"poverty": _tenths(share), "poverty_mark": str(mark)}
    for school, year, rate in rows(own.history, "rate"):
        figures[school][f"rate_{year}"] = _tenths(rate)
    for school, year, rate, expected, reading in rows(own.readings, "rate", "expected", "reading"):
        figures[school][f"gap_{year}"] = difference(rate, expected)
        if year == years[-1]:
            figures[school] |= {"expected": _tenths(expected), "reading": str(reading)}
    return figures


def _add_absence_figures(facts: Facts, figures: dict[str, Figures]) -> None:
    schools, official = list(figures), facts.official[facts.official["usable"].astype(bool)]
    years = [year for year in facts.years.scored if year in facts.years.benchmark]
    for school, year, *rates in _rows(official, schools, years, ["official_rate", "comparison"]):
        figures[school][f"official_gap_{year}"] = difference(*rates)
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


def _rows(
    table: pd.DataFrame, schools: list[str], years: Iterable[str], columns: Iterable[str]
) -> list[list[Any]]:
    """school_id, year and the columns, wherever all are known; earliest year first."""
    wanted = table[table["school_id"].isin(schools) & table["year"].isin(years)]
    return wanted[[*KEY, *columns]].dropna().sort_values(KEY).to_numpy(object).tolist()


def _tenths(value: float | None) -> float | None:
    return None if value is None else rounded(value, 1)


def _entry(figures: dict[Any, Any]) -> Entry:
    """Plain Python values, which TOML and JSON can hold."""
    return {
        key: value.item() if hasattr(value, "item") else value
        for key, value in figures.items()
        if pd.notna(value)
    }
