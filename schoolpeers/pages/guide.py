"""The guide for reporters, with the glossary."""

from functools import partial

from analysis.panel import present
from analysis.tables import NEED_SHARES, PEER_SHARES
from schoolpeers.pages.site import Pages, Site
from schoolpeers.views.guide import Guide
from schoolpeers.views.page import Page

PATH = "guide/index.html"
TITLE = "Guide for reporters"
DESCRIPTION = "How to read a school’s page, what you can say, and what the terms mean."


def pages(site: Site) -> Pages:
    return {PATH: partial(_guide, site)}


def _guide(site: Site) -> Page:
    schools = site.shown.facts.adjusted[site.config.years.latest]
    guide = Guide(
        compared_sectors=site.sector_names,
        peer_shares=[site.label(share) for share in present(schools, PEER_SHARES)],
        need_shares=[site.label(share) for share in present(schools, NEED_SHARES)],
    )
    return Page("article.html", guide, TITLE, DESCRIPTION, content="guide.md")
