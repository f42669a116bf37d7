"""The guide for reporters, with the glossary."""

from functools import partial

from analysis.panel import present
from analysis.tables import NEED_SHARES, PEER_SHARES
from schoolpeers.pages.site import Pages, Site

PATH = "guide/index.html"


def pages(site: Site) -> Pages:
    return {PATH: partial(_guide, site)}


def _guide(site: Site) -> str:
    schools = site.shown.facts.adjusted[site.config.years.latest]
    words = site.words(
        "guide.md",
        PATH,
        adjusted=site.sector_names,
        peer_shares=[site.label(share) for share in present(schools, PEER_SHARES)],
        need_shares=[site.label(share) for share in present(schools, NEED_SHARES)],
    )
    return site.render(
        "article.html",
        PATH,
        words=words,
        title="Guide for reporters",
        description="How to read a school’s page, what you can say, and what the terms mean.",
    )
