"""Whether `[years]` agrees with itself and with the tables."""

from collections.abc import Iterator
from itertools import combinations

from analysis.settings import Years
from analysis.tables import SHARES, Tables
from schoolpeers.folder.config_file import FILE, place
from schoolpeers.folder.problems import Problems
from schoolpeers.folder.years import YearsWithData, choose_years, describe, parts

NONE_VALIDATED = (
    "No official comparison figure is marked as validated. List the years that you have confirmed"
    " with the publisher in [years] benchmark."
)


def years_to_use(given: Years, found: YearsWithData | None, problems: Problems) -> Years:
    """The years to use: chosen if none is scored, then checked as far as the tables allow."""
    years = given if given.scored else found and _choose_and_say(given, found, problems)
    if not years:
        return given
    faults = list(_contradictions(years))
    if years.composition_start in years.endpoint[:1]:
        # Changes end at the mean of the last two years. Starting at one of them would halve each.
        problems.notices.append(
            f"{place('years', 'composition_start')}: ignored, since it must come before the last"
            " two scored years."
        )
        years = years.model_copy(update={"composition_start": None})
    if found:
        if years.benchmark and not found.comparisons:
            problems.notices.append(f"{place('years', 'benchmark')}: ignored, with no such table.")
            years = years.model_copy(update={"benchmark": ()})
        faults += _without_data(years, found)
    for key, complaint in faults:
        problems.add(place("years", key), complaint)
    return years


def mention_gaps(years: Years, found: YearsWithData, tables: Tables, problems: Problems) -> None:
    """The years that one would expect to be scored and are not, and shares that a year lacks."""
    for year in sorted(set(tables.attendance["year"].unique()) - {*years.excluded, *years.fitted}):
        if year < years.fitted[0]:
            continue
        if year not in found.rates:
            problems.notices.append(f"{year} has no exact whole-school rate, so it is not scored.")
        else:
            lacks = "" if year in found.demographics else "has no pct_poverty for most schools and "
            problems.notices.append(f"{year} has rates, but {lacks}is not a scored year.")
    if found.provisional == years.latest:
        problems.notices.append(
            f"{years.latest} has no demographics yet, so it borrows the year before's and is"
            " marked provisional."
        )
    own_years = set(years.scored) - {found.provisional}
    scored = tables.demographics[tables.demographics["year"].isin(own_years)]
    for share in SHARES:
        has = set(scored.loc[scored[share].notna(), "year"].unique())
        if has and (lacking := own_years - has):
            problems.notices.append(
                f"No school has {share} in {_listed(lacking)}, so schools are compared without it"
                f" there and with it in {_listed(has)}. That alone can move a school's trend:"
                " fill it in, or leave it out of every scored year."
            )


def _choose_and_say(given: Years, found: YearsWithData, problems: Problems) -> Years | None:
    years = choose_years(found, given)
    if years is None:
        problems.add(
            "attendance and demographics",
            "a year is scored only if it has both whole-school rates and pct_poverty, and none"
            f" is left that does. Rates: {_listed(found.rates)}."
            f" Demographics: {_listed(found.demographics)}.",
        )
    else:
        problems.notices.append(
            f"Years were chosen from the data: {describe(years)}."
            f" To choose others, set [years] in {FILE}."
        )
        if found.comparisons & set(years.scored) and not years.benchmark:
            problems.notices.append(NONE_VALIDATED)
    return years


def _listed(years: set[str]) -> str:
    return ", ".join(sorted(years)) or "none"


def _contradictions(years: Years) -> Iterator[tuple[str, str]]:
    """Each key of `[years]` that is at odds with itself or another, and how."""
    held = parts(years)
    for key, listed in held.items():
        if list(listed) != sorted(set(listed)):
            ordered = ", ".join(sorted(set(listed)))
            yield key, f"list each year once, from earliest to latest: {ordered}."
    for one, other in combinations(("baseline", "excluded", "robustness", "scored"), 2):
        for year in sorted(set(held.get(one, ())) & set(held.get(other, ()))):
            yield one, f"{year} is also in {other}. A year plays one part: remove it from one."
    if years.baseline and years.baseline > years.fitted[0]:
        yield "baseline", f"{years.baseline} must come before the robustness and scored years."
    latest = max(years.scored)
    for year in years.robustness:
        if year > latest:
            yield "robustness", f"{year} comes after the scored years. Score it, or remove it."
    if years.composition_start and years.composition_start >= latest:
        yield "composition_start", f"{years.composition_start} must come before {latest}."
    for year in years.benchmark:
        if year not in years.scored:
            yield "benchmark", f"{year} is not a scored year. Score it, or remove it."


def _without_data(years: Years, found: YearsWithData) -> Iterator[tuple[str, str]]:
    """Each key of `[years]` that names a year which the tables lack."""
    needs = [
        (("baseline", "robustness", "scored"), found.rates, "whole-school rates in attendance"),
        (
            ("robustness", "scored", "composition_start"),
            found.demographics,
            "pct_poverty in demographics",
        ),
        (("benchmark",), found.comparisons, "pct_comparison in benchmark"),
    ]
    held = parts(years)
    for keys, present, what in needs:
        for key in keys:
            if lacking := [year for year in held.get(key, ()) if year not in present]:
                yield (
                    key,
                    f"no {what} for {', '.join(lacking)}; that table has {_listed(present)}."
                    " Add the data, or change the year.",
                )
