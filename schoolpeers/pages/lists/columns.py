"""The figures that each list prints. The page, its download and its key all read these."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from analysis.settings import shift_year
from schoolpeers.formats import NOTHING, as_set, listed, number, percent, signed
from schoolpeers.pages.lists.rows import ModelLists, Row
from schoolpeers.release.list_names import ListName

rate = partial(percent, digits=1)


@dataclass(frozen=True)
class Column:
    key: str
    heading: str
    meaning: str
    format: Callable[[Any], str] = signed

    def text(self, row: Row) -> str:
        return self.format(row.entry[self.key]) if self.key in row.entry else NOTHING


def columns(lists: ModelLists, name: ListName) -> list[Column]:
    """The raw rate comes before any adjustment. A column that no row has is left out."""
    years = lists.site.config.years
    gap = "The rate less the expected rate, in percentage points. Plus is more absence."
    official = "The gap from the publisher’s own comparison group, in points, as it counts them."
    every = [
        *_own_columns(lists, name),
        *(Column(f"gap_{y}", f"Gap from expected, {y}", gap) for y in lists.gap_years(name)),
        *(Column(f"official_gap_{y}", f"Official gap, {y}", official) for y in years.benchmark),
        Column(
            "students", "Students", "Students counted, or else enrolled, at last report.", number
        ),
        Column("decile", "Need decile", "From 1 to 10, where 10 is the highest need.", number),
        Column(
            "composition_stable",
            "Stable mix",
            "Composition-stable: its size and mix of students have held steady since"
            f" {years.composition_start}.",
            lambda stable: "Yes" if stable else "No",
        ),
    ]
    return [column for column in every if any(column.key in row.entry for row in lists.rows[name])]


def _own_columns(lists: ModelLists, name: ListName) -> list[Column]:
    facts = lists.site.shown.facts
    years = facts.years
    absent = "The share of students who were chronically absent."
    first, latest = (
        Column(f"rate_{year}", f"Rate, {year}", absent, rate)
        for year in (years.scored[0], years.latest)
    )
    span = f"from {years.scored[0]} to {years.latest}"
    if name == "trend":
        return [
            first,
            latest,
            Column("rate_change", "Change in rate", f"In points, {span}."),
            Column("gap_change", "Change in gap", f"In points, {span}. The list rests on this."),
            Column("z_change", "Change in z", f"The same in z, {span}.", partial(signed, digits=2)),
        ]
    if name == "recovery":
        start = years.composition_start
        return [
            Column("baseline", f"Baseline, {years.baseline}", absent, rate),
            Column("peak", "Earlier peak", f"Its highest rate in {listed(years.peak)}.", rate),
            Column("endpoint", "Endpoint", f"The mean rate of {listed(years.endpoint)}.", rate),
            Column("recovery_gap", "Recovery gap", "The endpoint less the baseline, in points."),
            Column(
                "from_composition",
                "From change in students",
                f"The points of change that go with the change in its students since {start}."
                " Any change before that is not in it.",
            ),
        ]
    if name == "coherence" and (year := facts.coherence_year):
        moved = (
            f"Its cohorts’ mean change from {shift_year(year, -1)} to {year}, in points, less"
            " the typical change for their grades."
        )
        resized = f"Cohorts whose size changed by over {as_set(facts.method.cohort_churn)}%."
        return [
            latest,
            Column("cohort_change", f"Cohort change, {year}", moved),
            Column("cohorts_resized", "Cohorts resized", resized, number),
        ]
    return [latest]
