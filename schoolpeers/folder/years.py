"""Choosing which years play which part, from the years that the tables have."""

from dataclasses import dataclass

from analysis.settings import Years
from analysis.tables import Tables, exact

PANDEMIC = ("2019-20", "2020-21")
SCORED_YEARS = 3


@dataclass(frozen=True)
class Found:
    """The years that have exact whole-school rates, a measure of poverty, and comparisons."""

    rates: set[str]
    demographics: set[str]
    comparisons: set[str]


def years_found(tables: Tables) -> Found:
    attendance, benchmark = tables.attendance, tables.benchmark
    rated = exact(attendance, "pct_chronically_absent").notna() & (attendance["grade"] == "all")
    # A model without poverty would flag a school for being poor.
    has_need = tables.demographics[["pct_poverty", "pct_economic_need"]].notna().any(axis="columns")
    return Found(
        set(attendance.loc[rated, "year"].unique()),
        set(tables.demographics.loc[has_need, "year"].unique()),
        set(benchmark.loc[benchmark["pct_comparison"].notna(), "year"].unique()),
    )


def choose_years(found: Found, given: Years | None = None) -> Years | None:
    """Sensible years around any parts that are `given`; None if no year can be scored.

    The latest three after the pandemic are scored, and earlier ones after it are for robustness.
    The baseline is the last year before it.
    """
    kept = given.model_dump(exclude_unset=True, exclude={"scored"}) if given else {}
    taken = {kept.get("baseline"), *kept.get("robustness", ()), *kept.get("excluded", ())}
    since = kept.get("baseline") or ""
    usable = sorted(year for year in (found.rates & found.demographics) - taken if year > since)
    if "excluded" not in kept:
        usable = [year for year in usable if year not in PANDEMIC] or usable
    if not usable:
        return None
    fitted = [year for year in usable if year >= PANDEMIC[0]] or usable[-SCORED_YEARS:]
    scored = fitted[-SCORED_YEARS:]
    free = found.rates - taken - set(fitted)
    before = [year for year in free if year < PANDEMIC[0] <= scored[0]]
    baseline = kept.get("baseline", max(before, default=None))
    starts = [PANDEMIC[1], baseline, *fitted] if len(scored) > 1 else []
    chosen = {
        "scored": scored,
        "baseline": baseline,
        "excluded": [year for year in PANDEMIC if year in free],
        "robustness": fitted[:-SCORED_YEARS],
        "composition_start": next(
            (year for year in starts if year in found.demographics and year < scored[-2]), None
        ),
    }
    return Years.model_validate(chosen | kept)


def parts(years: Years) -> dict[str, tuple[str, ...]]:
    """The years of each key of `[years]` that has any."""
    return {key: (held,) if isinstance(held, str) else held for key, held in years if held}


def describe(years: Years) -> str:
    return "; ".join(f"{key} {', '.join(held)}" for key, held in parts(years).items())
