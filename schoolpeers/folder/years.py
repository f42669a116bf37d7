"""Choosing which years play which part, from the years that the tables have."""

from dataclasses import dataclass, replace

from analysis.makeup import lacks_shares, years_with_need
from analysis.settings import Years, shift_year
from analysis.tables import Tables, exact

PANDEMIC = ("2019-20", "2020-21")
SCORED_YEARS = 3


@dataclass(frozen=True)
class YearsWithData:
    """The years that have exact whole-school rates, a measure of poverty, and comparisons."""

    rates: set[str]
    demographics: set[str]
    comparisons: set[str]
    provisional: str = ""
    """The last of `demographics`, where it has none of its own and would borrow them."""
    patchy: bool = False
    """That year has rates for under half of the schools, so it is scored only on request."""


def years_found(tables: Tables) -> YearsWithData:
    attendance, benchmark = tables.attendance, tables.benchmark
    is_rated = exact(attendance, "pct_chronically_absent").notna() & (attendance["grade"] == "all")
    rates = attendance.loc[is_rated, "year"].value_counts()
    found = YearsWithData(
        set(rates.index),
        years_with_need(tables),
        set(benchmark.loc[benchmark["pct_comparison"].notna(), "year"].unique()),
    )
    if not found.demographics:
        return found
    last = max(found.demographics)
    after = shift_year(last, 1)
    if after != max(found.rates, default="") or not lacks_shares(tables.demographics, after):
        return found
    patchy = bool(2 * rates[after] < rates.get(last, 0))
    return replace(
        found, demographics=found.demographics | {after}, provisional=after, patchy=patchy
    )


def choose_years(found: YearsWithData, given: Years | None = None) -> Years | None:
    """Sensible years around any parts that are `given`; None if no year can be scored.

    The latest three after the pandemic are scored, and earlier ones after it are for robustness.
    The baseline is the last year before it.
    """
    kept = given.model_dump(exclude_unset=True, exclude={"scored"}) if given else {}
    taken = {kept.get("baseline"), *kept.get("robustness", ()), *kept.get("excluded", ())}
    since = kept.get("baseline") or ""
    usable = sorted(year for year in (found.rates & found.demographics) - taken if year > since)
    if found.patchy:
        usable = [year for year in usable if year != found.provisional]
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
