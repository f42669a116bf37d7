"""The 404 page of a site that was built without its address."""

import pytest

from schoolpeers.pages import assets, not_found, search
from schoolpeers.pages.site import Site
from schoolpeers.publish.write import write_pages
from schoolpeers.render.renderer import Renderer


@pytest.mark.parametrize("missing", ["gone", "schools/gone/for/good.html"])
def test_it_finds_the_top_of_the_site_from_any_depth(publish, open_tab, example_site, missing):
    built, site = (
        publish("anywhere", example_site.shown, lambda path: False),
        Site(example_site.shown),
    )
    pages = not_found.pages(site) | search.pages(site) | assets.pages(site)
    write_pages(Renderer(site.view()), pages, built.folder)
    tab = open_tab(built.url)
    assert tab.goto(built.url + missing).status == 404
    tab.get_by_role("combobox").fill(site.shown.facts.tables.schools["name"][0])
    tab.get_by_role("option").first.wait_for()
    home = tab.get_by_role("link", name="start from the home page")
    assert home.evaluate("link => link.href") == built.url + "index.html"
    tab.faults[:] = [fault for fault in tab.faults if "404" not in fault]
