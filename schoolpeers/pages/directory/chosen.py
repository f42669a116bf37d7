"""The rows that one table is made from: a topic in a year, and the years that it is set against."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial

import pandas as pd

from analysis import raw_rates
from analysis.outcome import ABSENCE, Outcome
from analysis.settings import shift_year
from analysis.tables import Mark
from schoolpeers.pages.directory.values import for_each_school, tenths
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.views.directory import Topic


@dataclass(frozen=True)
class Chosen:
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
        topic = self.topic
        return (topic.outcome, topic.group, self.year) == (
            ABSENCE,
            "",
            self.site.config.years.latest,
        )

    @cached_property
    def starts(self) -> dict[str, str]:
        """The year that each change starts from. A rate on another test is not even shown."""
        before, baseline = shift_year(self.year, -1), self.site.config.years.baseline
        starts = {"change": before} | (
            {"since": baseline} if baseline and baseline < before else {}
        )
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
        changes = self.every_year.raw.changes
        changes = changes[changes["year"] == self.year]
        return {
            key: for_each_school(self.site, changes[changes["since"] == since], self.year)
            for key, since in self.starts.items()
        }

    @property
    def is_reported(self) -> pd.Series:
        return self.rows["mark"].notna() & (self.rows["mark"] != Mark.MISSING)


class TopicRows:
    """A topic's figures, with each year's in the order of the schools."""

    def __init__(self, site: Site, raw: raw_rates.RawRates) -> None:
        self.raw = raw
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
