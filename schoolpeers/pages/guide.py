"""The guide for reporters, with the glossary."""

from functools import partial

from analysis.groups.rates import FEWEST_COMPARED, FEWEST_SHOWN
from analysis.outcome import ABSENCE, BUILT_IN
from analysis.panel import present
from analysis.tables import NEED_SHARES, PEER_SHARES
from schoolpeers.pages.site import Pages, Site
from schoolpeers.views.guide import GroupSizes, Guide
from schoolpeers.views.page import Page

PATH = "guide/index.html"
TITLE = "Guide for reporters"
DESCRIPTION = "How to read a school’s page, what you can say, and what the terms mean."


def pages(site: Site) -> Pages:
    return {PATH: partial(_guide, site)}


def _guide(site: Site) -> Page:
    facts, outcomes, groups = site.shown.facts, site.shown.outcomes, site.shown.groups
    schools = facts.adjusted[facts.years.latest]
    with_peers = {
        sector for each in facts.peer_groups for sector in each.schools["sector"].unique()
    }
    own_peers = sorted(with_peers.difference(facts.method.adjusted_sectors))
    has_groups = len(groups.schools) or len(groups.areas)
    guide = Guide(
        compared_sectors=site.sector_names,
        sectors_with_own_peers=list(map(site.label.sector, own_peers)),
        peer_shares=[site.label(share) for share in present(schools, PEER_SHARES)],
        need_shares=[site.label(share) for share in present(schools, NEED_SHARES)],
        usual_definition=outcomes[ABSENCE].outcome.definition == BUILT_IN[ABSENCE].definition,
        reading_test=outcomes[ABSENCE].track_record,
        uses_nearby=any(own.nearby and own.nearby.helps for own in outcomes.values()),
        other_outcomes=[own.outcome.noun for key, own in outcomes.items() if key != ABSENCE],
        group_sizes=GroupSizes(FEWEST_SHOWN, FEWEST_COMPARED) if has_groups else None,
    )
    return Page("article.html", guide, TITLE, DESCRIPTION, content="guide.md")
