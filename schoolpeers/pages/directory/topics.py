"""What can be chosen: an outcome or a student group, and a year. And the rows behind each."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial

import pandas as pd

from analysis import raw_rates
from analysis.outcome import ABSENCE, Outcome
from analysis.settings import shift_year
from analysis.tables import EVERYONE
from schoolpeers.formats import upper_first
from schoolpeers.pages.directory.values import for_each_school, tenths
from schoolpeers.pages.listings import in_order
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.views.directory import Topic
from schoolpeers.views.labels import GROUPS

FOLDER = "assets/directory"


@once_per_site
def topics(site: Site) -> list[Topic]:
    """Absence is first."""
    found = []
    for key, own in site.shown.outcomes.items():
        years = own.history.loc[own.history["rate_given"].notna(), "year"].unique()
        found.append(_topic(site, key, "", own.outcome.name, years))
    rows = site.shown.groups.schools
    rows = rows[rows["rate"].notna() & (rows["group"] != EVERYONE)]
    years_of = rows.groupby("group")["year"].unique()
    for group in in_order(years_of.index, GROUPS):
        label = upper_first(site.label.group(group))
        found.append(_topic(site, ABSENCE, group, label, years_of[group]))
    return [topic for topic in found if topic]


def _topic(site: Site, outcome: str, group: str, label: str, has: Iterable[str]) -> Topic | None:
    years = sorted(set(has) - set(site.config.years.excluded), reverse=True)
    if not years:
        return None
    folder = f"{FOLDER}/{outcome}/{group}" if group else f"{FOLDER}/{outcome}"
    files = {year: (f"{folder}/{year}.js", f"{FOLDER}/needs-{year}.js") for year in years}
    opens_on = next((year for year in years if year in site.config.years.scored), years[0])
    return Topic(outcome, group, label, opens_on, files)


@dataclass(frozen=True)
class TopicYear:
    """The rows of one table: a topic in a year, and in the years that it is set against."""

    site: Site
    topic: Topic
    year: str

    @property
    def outcome(self) -> Outcome:
        return self.site.shown.outcomes[self.topic.outcome].outcome

    @property
    def every_year(self) -> "TopicRows":
        return _rows_of(self.site)(self.topic.outcome, self.topic.group)

    @property
    def is_headline(self) -> bool:
        """All students' absence in the latest scored year, which alone has recovery."""
        is_absence = self.topic.outcome == ABSENCE and not self.topic.group
        return is_absence and self.year == self.site.config.years.latest

    @cached_property
    def starts(self) -> dict[str, str]:
        """The year that each change starts from. A rate on another test is not even shown."""
        before, baseline = shift_year(self.year, -1), self.site.config.years.baseline
        starts = {"change": before, "since": baseline if baseline and baseline < before else ""}
        return {
            key: year
            for key, year in starts.items()
            if year in self.topic.files and self.outcome.is_comparable(year)
        }

    @cached_property
    def by_year(self) -> dict[str, pd.DataFrame]:
        """Every year whose rates are shown, latest first."""
        endpoint = self.site.config.years.endpoint if self.is_headline else ()
        years = sorted({self.year, *self.starts.values(), *endpoint}, reverse=True)
        return {year: self.every_year.of_year(year) for year in years}

    @property
    def rows(self) -> pd.DataFrame:
        return self.by_year[self.year]

    @cached_property
    def changes(self) -> dict[str, pd.DataFrame]:
        """Under the keys of `starts`."""
        changes = self.every_year.changes
        return {
            key: for_each_school(self.site, changes[changes["since"].isin([since])], self.year)
            for key, since in self.starts.items()
        }


class TopicRows:
    """A topic's figures, with each year's in the order of the schools."""

    def __init__(self, site: Site, raw: raw_rates.RawRates) -> None:
        self.changes = raw.changes
        rows = raw.rows.assign(printed=tenths(raw.rows["rate"]))
        self.of_year = cache(partial(for_each_school, site, rows))
        self.alerts = raw.alerts.groupby(["year", "kind"])["school_id"].agg(list).to_dict()


@once_per_site
def _rows_of(site: Site) -> Callable[[str, str], TopicRows]:
    absence = raw_rates.of_outcome(site.shown.outcomes[ABSENCE])

    # A topic's years are made one after another, so only the last topic is kept in memory.
    @lru_cache(maxsize=1)
    def rows_of(outcome: str, group: str) -> TopicRows:
        if not group:
            return TopicRows(site, raw_rates.of_outcome(site.shown.outcomes[outcome]))
        rows = site.shown.groups.schools
        own = raw_rates.of_group(rows[rows["group"] == group], absence, site.shown.facts)
        return TopicRows(site, own)

    return rows_of
