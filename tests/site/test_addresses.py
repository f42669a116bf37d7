"""The sitemap, the 404 page, and the anchors that other pages rely on."""

from xml.etree import ElementTree

from selectolax.lexbor import LexborHTMLParser

from schoolpeers.pages.site import Site
from tests.pages import all_pages

BASE = "https://news.example/absence/"


def test_the_sitemap_has_every_page_but_the_404_and_the_embeds(example_site):
    pages = all_pages(Site(example_site.shown, BASE))
    listed = {url[0].text for url in ElementTree.fromstring(pages["sitemap.xml"]())}
    others = ("404.html", "embed/")
    assert listed == {BASE + p for p in pages if p.endswith(".html") and not p.startswith(others)}


def test_there_is_no_sitemap_in_a_preview_or_without_an_address(example_site, example_preview):
    assert "sitemap.xml" not in all_pages(Site(example_preview.shown, BASE))
    assert "sitemap.xml" not in all_pages(example_site)


def test_the_404_page_links_from_the_top_of_the_site_and_is_not_indexed(example_site):
    page = LexborHTMLParser(all_pages(Site(example_site.shown, BASE))["404.html"]())
    links = {node.attrs["href"] for node in page.css("a")} - {"#main"}
    assert links and all(link.startswith("/absence/") for link in links)
    assert page.css_first("meta[name=robots]").attrs["content"] == "noindex"
    assert not page.css("link[rel=canonical], link[rel=stylesheet]")


def test_the_glossary_has_every_term_that_a_school_page_links_to(example_preview):
    pages = all_pages(example_preview)
    terms = {node.id for node in LexborHTMLParser(pages["guide/index.html"]()).css("h2, h3")}
    linked = {
        link.attrs["href"].partition("#")[2]
        for path in pages
        if path.startswith("schools/") and path.endswith(".html")
        for link in LexborHTMLParser(pages[path]()).css("a[href*='guide/index.html#']")
    }
    assert len(linked) >= 10
    assert linked <= terms
