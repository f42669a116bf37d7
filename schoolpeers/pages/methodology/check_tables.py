"""The memo's tables of who is compared, and of the checks on the method."""

from dataclasses import dataclass

import pandas as pd
from markupsafe import Markup

from analysis.arithmetic import HIGHER, LOWER
from analysis.bakeoff.checks import ModelChecks
from analysis.bakeoff.peer_choices import PeerChoice
from analysis.bakeoff.study import BakeoffSummary
from analysis.coverage import FIFTHS
from analysis.panel import LeftOut
from schoolpeers.formats import (
    count,
    number,
    ordinal,
    percent,
    signed,
    upper_first,
    year_before,
)
from schoolpeers.pages.site import Site

FIFTH_NAMES = {
    "students": ("Smallest fifth", "{} fifth by size", "Largest fifth"),
    "expected": ("Lowest expected fifth", "{} fifth by expected", "Highest expected fifth"),
}
END_NAMES = {LOWER: "Lowest expected twentieth", HIGHER: "Highest expected twentieth"}
KINDS = ("grade_band", *FIFTH_NAMES, "expected_end")


def coverage_groups(site: Site, coverage: pd.DataFrame) -> pd.DataFrame:
    """The rows in reading order, each with its `title`."""

    def title(kind: str, group: str) -> str:
        if kind == "grade_band":
            return upper_first(site.label(group))
        if kind == "expected_end":
            return END_NAMES[group]
        first, between, last = FIFTH_NAMES[kind]
        return {1: first, FIFTHS: last}.get(int(group), between.format(ordinal(int(group))))

    rows = pd.concat([coverage[coverage["kind"] == kind] for kind in KINDS])
    return rows.assign(title=list(map(title, rows["kind"], rows["group"])))


@dataclass(frozen=True)
class CheckTables:
    site: Site

    @property
    def bakeoff(self) -> BakeoffSummary:
        return self.site.shown.studies().bakeoff

    @property
    def checks(self) -> ModelChecks:
        return self.bakeoff.checks[self.site.shown.model.race]

    def universe(self, caption: str) -> Markup:
        counts = self.bakeoff.universe
        titles = {
            LeftOut.SECTOR: "Another sector",
            LeftOut.NO_RATE: "No exact rate",
            LeftOut.NO_DEMOGRAPHICS: "No demographics",
            LeftOut.NO_NEED: "No poverty or economic need",
            LeftOut.NO_STUDENTS: "No count of students",
            LeftOut.TOO_SMALL: f"Under {count(self.site.config.method.min_students, 'student')}",
            LeftOut.EXTREME_RATE: "Rate of 0% or 100%",
        }
        rows = [["Compared", *map(number, counts["adjusted"])]] + [
            [title, *map(number, counts[reason])]
            for reason, title in titles.items()
            if counts[reason].any()
        ]
        return self.site.ui.table(caption, ["Schools", *map(self._year, counts.index)], rows)

    def fit(self, caption: str) -> Markup:
        races = list(self.bakeoff.contests)
        rows = [
            [self._year(year)]
            + [number(self.bakeoff.checks[race].r_squared.get(year), 2) for race in races]
            for year in self.bakeoff.checks[False].r_squared
        ]
        header = ["Year", *("With race" if race else "Without race" for race in races)]
        return self.site.ui.table(caption, header, rows)

    def official(self, caption: str) -> Markup:
        rows = [
            [
                year,
                upper_first(self.site.label(band)),
                number(schools),
                signed(gap),
                "yes" if usable else "no",
            ]
            for year, band, schools, gap, usable in self.bakeoff.official.itertuples(index=False)
        ]
        header = ["Year", "Grades", "Schools", "Mean gap", "Used"]
        return self.site.ui.table(caption, header, rows, text_columns=2)

    def misses(self, coverage: pd.DataFrame) -> list[str]:
        """The groups in which the range misses its test, with what it holds there."""
        missed = coverage_groups(self.site, coverage).query("not met")
        return [
            f"{title[0].lower()}{title[1:]} ({percent(holds, 1)})"
            for title, holds in zip(missed["title"], missed["range_holds"], strict=True)
        ]

    def coverage(self, caption: str, coverage: pd.DataFrame) -> Markup:
        rows = [
            [
                row["title"],
                number(row["schools"]),
                percent(row["z_holds"], 1),
                percent(row["range_holds"], 1) + ("" if row["met"] else "*"),
                f"±{number(row['allowed'], 1)}",
            ]
            for row in coverage_groups(self.site, coverage).to_dict("records")
        ]
        return self.site.ui.table(caption, ["Group", "Schools", "z", "Range", "Leeway"], rows)

    def gate(self, caption: str) -> Markup:
        rows = [
            [
                f"{stage}, {'with' if race else 'without'} race",
                number(sides.higher),
                number(sides.lower),
            ]
            for race in self.bakeoff.contests
            for stage, sides in (
                ("Through the gate", self.bakeoff.checks[race].persistent),
                ("Confirmed", self.bakeoff.checks[race].confirmed),
            )
        ]
        return self.site.ui.table(caption, ["Schools", "Higher", "Lower"], rows)

    def back_test(self, caption: str) -> Markup:
        test = self.checks.back_test
        histories = {
            "Flagged in a year": test.one_year,
            "Flagged two years running": test.two_years,
            "Also outside the usual range in both": test.confirmed,
        }
        rows = [
            [history, number(then.cases), percent(then.still_flagged), percent(then.same_side)]
            for history, then in histories.items()
            if then
        ]
        header = ["Record so far", "Cases", "Flagged again", "Still on that side"]
        return self.site.ui.table(caption, header, rows)

    def peer_choices(self, caption: str) -> Markup:
        rows = [
            [
                _peer_choice(choice),
                number(choice.mean_shift, 1),
                number(choice.nine_in_ten, 1),
                f"{number(choice.still_flagged)} of {number(choice.flagged)}",
            ]
            for choice in self.bakeoff.peer_choices
        ]
        header = ["Choice", "Mean shift", "Nine in ten within", "Flags kept"]
        return self.site.ui.table(caption, header, rows)

    def sensitivity(self, caption: str) -> Markup:
        gated = bool(self.checks.persistence_years)
        rows = [
            [upper_first(row.choice), number(row.r_squared, 2), number(row.correlation, 2)]
            + ([number(row.dropped), number(row.added)] if gated else [])
            for row in self.checks.sensitivity
        ]
        header = ["Choice", "R²", "Match", *(["Off list", "On list"] if gated else [])]
        return self.site.ui.table(caption, header, rows)

    def composition(self, caption: str, moved: dict[str, int], schools: int) -> Markup:
        rows = [
            [upper_first(self.site.label(measure)), number(many), percent(100 * many / schools)]
            for measure, many in moved.items()
        ]
        return self.site.ui.table(caption, ["Measure", "Schools", "Share"], rows)

    def coherence(self, caption: str) -> Markup:
        rows = [
            [f"{year_before(year)} to {year}", *map(number, counts)]
            for year, *counts in self.bakeoff.coherence.itertuples(index=False)
        ]
        header = ["Years", "Scored", "All one way", "By chance", "High", "By chance"]
        return self.site.ui.table(caption, header, rows)

    def _year(self, year: str) -> str:
        return year if year in self.site.config.years.scored else f"{year}*"


def _peer_choice(choice: PeerChoice) -> str:
    if choice.setting == "peers":
        return count(choice.value, "peer")
    return "Topics count double" if choice.value else "Topics ignored"
