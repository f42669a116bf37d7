"""Leads, in the preview alone: a page, a download and a chart for each outcome with readings."""

from functools import partial

from analysis.leads.moves import YearOfChange as Change
from analysis.leads.ranking import NoLeads
from analysis.leads.study import Kind, find_leads
from analysis.outcome import ABSENCE
from schoolpeers.pages.embeds import embed_pages
from schoolpeers.pages.leads.cards import LUCK, Cards
from schoolpeers.pages.leads.download import KEY, leads_csv
from schoolpeers.pages.leads.figure import odds_figure
from schoolpeers.pages.site import Pages, Site, once_per_site
from schoolpeers.pages.words import rose_or_fell, year_name
from schoolpeers.release.paths import LEADS
from schoolpeers.views.download import Download
from schoolpeers.views.leads import LeadsPage, Section, YearOfChange
from schoolpeers.views.page import Page
from schoolpeers.views.table import Link

MORE = 10


def pages(site: Site) -> Pages:
    found: Pages = {}
    for key, cards in _cards(site).items():
        found[page_path(key)] = partial(_page, cards)
        found[download_path(key)] = partial(leads_csv, cards)
        found |= embed_pages(filter(None, [odds_figure(cards)]))
    return found


def keys(site: Site) -> list[Download]:
    return [KEY] if site.shown.preview else []


def page_path(outcome: str) -> str:
    return LEADS if outcome == ABSENCE else f"leads/{outcome}.html"


def download_path(outcome: str) -> str:
    return KEY.path.replace("OUTCOME", outcome)


@once_per_site
def _cards(site: Site) -> dict[str, Cards]:
    shown = site.shown
    if shown.preview is None or shown.exact_groups is None:
        return {}
    groups, outcomes = (shown.exact_groups, shown.groups), shown.outcomes.values()
    return {
        key: Cards(site, results.outcome, find_leads(shown.facts, results, outcomes, groups))
        for key, results in shown.outcomes.items()
        if key == ABSENCE or results.scored
    }


def _page(cards: Cards) -> Page:
    site, outcome, leads = cards.site, cards.outcome, cards.leads
    tabs = [Link(each.outcome.name, page_path(key)) for key, each in _cards(site).items()]
    change, rated = leads.change, site.shown.outcomes[outcome.key].history.dropna(subset="rate")
    newest = rated["year"].max()
    view = LeadsPage(
        outcome=outcome,
        year=leads.year,
        unscored_year=newest if newest > site.config.years.latest else "",
        tabs=tabs if len(tabs) > 1 else [],
        download=download_path(outcome.key),
        change=_change(change) if isinstance(change, Change) else None,
        cautions=cards.cautions,
        model_failures=site.shown.residual_failures if outcome.key == ABSENCE else (),
        luck=LUCK,
        notes=cards.notes,
        sections={kind.value: _section(cards, kind) for kind in leads.found},
        odds_figure=odds_figure(cards),
        source=site.credit(outcome.source),
    )
    title = f"Leads: {outcome.noun} in {year_name(site, leads.year)}"
    return Page("leads.html", view, title, f"What stands out on {outcome.noun}, and whom to ask.")


def _change(change: Change) -> YearOfChange:
    return YearOfChange(change.schools, change.rose, change.fell, rose_or_fell(change.median))


def _section(cards: Cards, kind: Kind) -> Section:
    found, rows = cards.leads.found[kind], cards.rows[kind]
    others = [row for row in rows if not row["featured"]]
    return Section(
        why_not=found.value if isinstance(found, NoLeads) else "",
        total=len(rows),
        featured=[cards.card(kind, row) for row in rows if row["featured"]],
        more=[cards.card(kind, row) for row in others[:MORE]],
    )
