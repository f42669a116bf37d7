"""The lists that name schools: all of them in a preview, and in public only as released."""

from functools import partial

from schoolpeers.pages.corrections import sign_off
from schoolpeers.pages.embeds import embed_pages_on_demand
from schoolpeers.pages.lists import words
from schoolpeers.pages.lists.chart import has_chart, list_chart
from schoolpeers.pages.lists.download import keys, list_csv
from schoolpeers.pages.lists.listed import shown_lists
from schoolpeers.pages.lists.page import list_page, summary
from schoolpeers.pages.site import Pages, Site
from schoolpeers.release import paths
from schoolpeers.views.lists import Index
from schoolpeers.views.page import Page

__all__ = ["keys", "pages"]

TITLE = "Schools that stand out"
DESCRIPTION = "Lists of schools whose figures are unusual, with the evidence behind each name."


def pages(site: Site) -> Pages:
    if not site.shown.lists:
        return {}
    found: Pages = {paths.LISTS_INDEX: partial(_index, site)}
    for own in (own for lists in shown_lists(site).values() for own in lists):
        where = own.name, own.path_race
        found[paths.list_path(*where)] = partial(list_page, own)
        found[paths.list_csv_path(*where)] = partial(list_csv, own)
        if has_chart(own):
            chart = partial(list_chart, own)
            found |= embed_pages_on_demand({paths.list_chart_name(*where): chart})
    return found


def _index(site: Site) -> Page:
    shown = site.shown
    lists = shown_lists(site)[shown.model.race]
    with_a_list = {own.outcome.key for own in lists}
    others = [own.outcome.noun for key, own in shown.outcomes.items() if key not in with_a_list]
    view = Index(
        signed=sign_off(site),
        failures=max(map(words.failures, lists)),
        lists=list(map(summary, lists)),
        without_a_list=others if shown.preview else [],
    )
    return Page("lists/index.html", view, TITLE, DESCRIPTION, "lists/index.md")
