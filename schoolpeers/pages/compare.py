"""Up to four schools side by side.

Each school's column is a file of its own: one file of them all would be a bulk table of
expected rates and percentiles, which the gate holds back.
"""

import json
from functools import partial

from analysis.outcome import ABSENCE
from schoolpeers.formats import known, rounded
from schoolpeers.pages.listings import whereabouts
from schoolpeers.pages.school.page import school_page
from schoolpeers.pages.school.records import school_record, schools_of
from schoolpeers.pages.site import Pages, Site
from schoolpeers.pages.warnings import cautions
from schoolpeers.render.script_data import script_data

PATH = "compare/index.html"


def pages(site: Site) -> Pages:
    columns: Pages = {
        f"compare/schools/{school_id}.js": partial(_column, site, school_id)
        for school_id in site.shown.facts.tables.schools["school_id"].tolist()
    }
    return {PATH: partial(_page, site), **columns}


def _page(site: Site) -> str:
    panel = site.shown.facts.panel
    return site.render(
        "compare/page.html",
        PATH,
        rate_years=sorted(panel.loc[panel["pct_chronically_absent"].notna(), "year"].unique()),
        shares=site.shown.facts.given_shares,
        coherence_year=site.shown.facts.coherence_year,
    )


def _column(site: Site, school_id: str) -> str:
    school, page = school_record(site, school_id, ABSENCE), school_page(site, school_id, ABSENCE)
    attending = school.attending.get(site.config.years.latest)
    shares = schools_of(site).shares(attending) if attending else {}
    warnings = cautions(site, ABSENCE).get((school_id, site.config.years.latest), [])
    cells = site.macros("compare/column.html").cells(page, school, shares, warnings)
    rates = {year: rounded(row.rate, 1) for year, row in school.history.items() if known(row.rate)}
    column = {
        "name": school.about.name,
        "detail": whereabouts(site, school.about),
        "sector": school.about.sector,
        "rates": rates,
        "cells": str(cells),
    }
    return script_data(f"columns[{json.dumps(school_id)}]", column)
