"""Render one school's files. What many pages share is worked out once."""

from dataclasses import dataclass
from functools import cache, lru_cache
from html import unescape
from math import exp, nan
from textwrap import wrap
from typing import Any

from markupsafe import Markup

from analysis.residual import NEED, RACE, SIZE, Fit
from analysis.settings import Years
from analysis.tables import PEER_SHARES, SHARES
from schoolpeers.folder.config import Note, Source
from schoolpeers.formats import known
from schoolpeers.pages.school.answer import answer
from schoolpeers.pages.school.beside import neighbours_of
from schoolpeers.pages.school.download import school_csv
from schoolpeers.pages.school.drawing import TimeChart, strip, time_chart
from schoolpeers.pages.school.records import (
    School,
    has_rate,
    schools_of,
    sector_breaks,
    sector_rates,
)
from schoolpeers.pages.school.rows import Row
from schoolpeers.pages.site import Site
from schoolpeers.views.links import root_from, school_path

ANY_SCHOOL = school_path("any")
MODEL_PARTS = {
    "need": NEED,
    "race": RACE,
    "size": SIZE,
    "grade_band": ("grade_band",),
    "admission": ("admission",),
}

_lines = lru_cache(maxsize=64)(wrap)


@dataclass(frozen=True, slots=True)
class Figure:
    chart: TimeChart
    marks: Markup
    headline: Markup
    subhead: Markup
    credit: Markup


class SchoolRenderer:
    def __init__(self, site: Site) -> None:
        shown = site.shown
        facts = shown.facts
        self._site = site
        self._schools = schools_of(site)
        self._neighbours = neighbours_of(site)
        self._charts = site.macros("school/charts.html")
        self._credit = cache(self._charts.credit)
        self._table_rows = site.macros("school/rows.html")
        self._sector_rates = sector_rates(facts)
        self._sector_breaks = sector_breaks(facts)
        self._warnings = str(site.macros("school/answer.html").warnings()).splitlines()
        given = facts.given_shares
        self._peer_shares = [share for share in PEER_SHARES if share in given]
        self._shared: dict[str, Any] = {
            "shares": given,
            "absent_shares": [share for share in SHARES if share not in given],
            "peer_shares": self._peer_shares,
            "peer_head": self._table_rows.head(self._peer_shares),
            "spreads": {year: fit.spread for year, fit in shown.model.fits.items()},
            "model_parts": {year: _parts_of(fit) for year, fit in shown.model.fits.items()},
            "compared": {year: len(rows) for year, rows in facts.adjusted.items()},
            "coherence_year": facts.coherence_year,
            "has_benchmark": not facts.tables.benchmark.empty,
            "residual_failures": shown.residual_failures,
            "questions": site.words("questions.md", ANY_SCHOOL).html,
            "enrollment_factor": exp(facts.method.composition_log_enrollment),
            "has_rate": has_rate,
            "credit": self._credit,
        }
        # A school is a peer on some forty pages, and its page and chart are asked for in turn.
        self._table_row = cache(self._render_table_row)
        self._figure = lru_cache(maxsize=1)(self._draw_figure)

    def page(self, school_id: str) -> str:
        config, school = self._site.config, self._schools.get(school_id)
        now, figure = school.now, self._figure(school_id)
        sources = self._sources(school)
        is_shaded = figure and figure.chart.shaded
        return self._site.render(
            "school/page.html",
            school_path(school_id),
            **self._shared,
            **self._beside(school),
            school=school,
            about=school.about,
            now=now,
            score=now and school.scores.get(now.year),
            standing=now and school.standing.get(now.year),
            answer=answer(school, config.method),
            sources=sources,
            own_source=sources[:1] if now and now.source else (),
            has_admission=bool(now and now.admission),
            any_enrolled=any(r.students_filled and has_rate(r) for r in school.history.values()),
            figure=figure,
            chart=figure and figure.chart,
            notes_set_apart=_notes_set_apart(school, config.years) if is_shaded else [],
            sector_rates=self._sector_rates[school.about.sector],
            building=[
                self._other(key, config.years.latest)
                for key in self._neighbours.in_building(school)
            ],
        )

    def chart(self, school_id: str) -> str:
        figure = self._figure(school_id)
        assert figure, "only a school with a rate has a chart"
        name = self._schools.get(school_id).about.name
        return self._charts.standalone(
            figure.marks,
            _lines(f"{name}: {unescape(figure.headline)}", 58),
            _lines(unescape(figure.subhead), 92),
            _lines(" ".join([*self._warnings, f"Source: {unescape(figure.credit)}"]), 100),
        )

    def numbers(self, school_id: str) -> str:
        school = self._schools.get(school_id)
        rates = self._sector_rates[school.about.sector]
        return school_csv(school, rates, self._site.config, self._warnings)

    def _draw_figure(self, school_id: str) -> Figure | None:
        school, macros = self._schools.get(school_id), self._charts
        sector = school.about.sector
        chart = time_chart(
            school,
            self._sector_rates[sector],
            self._site.config.years,
            self._sector_breaks.get(sector, ()),
        )
        if chart is None:
            return None
        return Figure(
            chart=chart,
            marks=macros.over_time(chart, sector),
            headline=macros.headline(school, chart),
            subhead=macros.subhead(school, chart),
            credit=self._credit(self._sources(school), bool(school.scores)),
        )

    def _beside(self, school: School) -> dict[str, Any]:
        now, beside = school.now, self._neighbours.beside(school)
        year, widened = beside.year, beside.widened
        others = [self._table_row(key, year, key in widened) for key in beside.school_ids]
        rates = sorted(rate for rate, _ in others if known(rate))
        rows = [html for _, html in others]
        own_rate, own_row = self._table_row(now.school_id, year, False) if now else (nan, "")
        return {
            "has_peers": beside.are_peers,
            "beside": beside,
            "beside_year": year,
            "beside_rates": rates,
            "own_row": Markup(own_row),
            "first_rows": Markup("".join(rows[:10])),
            "other_rows": Markup("".join(rows[10:])),
            "strip": strip(own_rate, rates) if rates else None,
        }

    def _render_table_row(self, school_id: str, year: str, widened: bool) -> tuple[float, str]:
        about, row = self._other(school_id, year)
        html = self._table_rows.row(root_from(ANY_SCHOOL), about, row, self._peer_shares, widened)
        return row.rate, str(html)

    def _other(self, school_id: str, year: str) -> tuple[Row, Row]:
        """What a page may show of another school: who it is, and its raw figures for a year."""
        return self._schools.about.one(school_id), self._schools.history.in_year(school_id, year)

    def _sources(self, school: School) -> tuple[Source, ...]:
        """Those of its rates, the page's own year first."""
        rows = [school.now, *school.history.values()] if school.now else []
        keys = dict.fromkeys(row.source for row in rows if row.source and has_rate(row))
        return tuple(self._site.config.sources[key] for key in keys)


def _notes_set_apart(school: School, years: Years) -> list[Note]:
    """The caveats that are only about excluded years go under the chart that shades those years."""
    return [
        note
        for note in school.notes
        if note.kind == "caveat" and note.years and set(note.years) <= set(years.excluded)
    ]


def _parts_of(fit: Fit) -> list[str]:
    terms = {str(term).partition("=")[0] for term in fit.coefficients.index}
    return [part for part, columns in MODEL_PARTS.items() if terms.intersection(columns)]
