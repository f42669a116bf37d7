"""What a folder holds, in lines for `check`."""

import pandas as pd

from analysis.facts import Facts
from analysis.panel import LeftOut
from analysis.tables import SHARES, Mark
from schoolpeers.folder.dataset import Dataset
from schoolpeers.folder.layout import LAYOUTS
from schoolpeers.folder.years import describe
from schoolpeers.formats import count


def describe_contents(dataset: Dataset) -> list[str]:
    tables, areas = dataset.tables, dataset.boundaries
    schools, attendance = tables.schools, tables.attendance
    marks = attendance.loc[attendance["grade"] == "all", "pct_chronically_absent_mark"]
    kinds = {Mark.PUBLISHED: "published", Mark.ABOVE: "as a bound", Mark.BELOW: "as a bound"}
    shares = [share for share in SHARES if tables.demographics[share].notna().any()]
    details = {
        "schools": {"sectors": _tally(schools["sector"]), "bands": _tally(schools["grade_band"])},
        "attendance": {
            "whole-school rates": _tally(marks.replace(kinds)),
            "grade rows": _span(attendance.loc[attendance["grade"] != "all", "year"]),
        },
        "demographics": {
            "shares": ", ".join(shares),
            "without": ", ".join(share for share in SHARES if share not in shares),
        },
        "outcomes": {"measures": _tally(tables.outcomes["measure"])},
        "groups": {"groups": _tally(tables.groups["group"])},
        "group_totals": {"groups": _tally(tables.group_totals["group"])},
    }
    lines = []
    for layout in LAYOUTS:
        table = getattr(tables, layout.name)
        years = f", {_span(table['year'])}" if "year" in table else ""
        lines.append(f"{layout.name}: {count(len(table), 'row') + years if len(table) else 'none'}")
        lines += [f"  {key}: {text}" for key, text in details.get(layout.name, {}).items() if text]
    return [
        *lines,
        f"boundaries: {count(len(areas['features']), 'area') if areas else 'none'}",
        f"years: {describe(dataset.config.years)}",
    ]


def who_is_compared(facts: Facts) -> list[str]:
    reasons = {
        LeftOut.SECTOR: "in other sectors",
        LeftOut.NO_RATE: "without an exact rate",
        LeftOut.NO_DEMOGRAPHICS: "without demographics",
        LeftOut.NO_NEED: "without poverty or economic need",
        LeftOut.NO_STUDENTS: "without a number of students",
        LeftOut.TOO_SMALL: f"under {facts.method.min_students} students",
        LeftOut.EXTREME_RATE: "at exactly 0 or 100%",
    }
    lines = []
    for year, schools in facts.adjusted.items():
        why = facts.panel.loc[facts.panel["year"] == year, "left_out"]
        left_out = _tally(why[why != ""].replace(reasons))
        compared = f"{year}: {count(len(schools), 'school')}"
        lines.append(f"{compared}. Left out: {left_out}" if left_out else compared)
    return lines


def _tally(words: pd.Series) -> str:
    counts = words.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    return ", ".join(f"{times:,} {word}" for word, times in counts.items())


def _span(years: pd.Series) -> str:
    if years.nunique() <= 1:
        return "".join(years[:1])
    return f"{count(years.nunique(), 'year')} from {years.min()} to {years.max()}"
