"""The image that social sites show."""

import shutil
import struct
from dataclasses import replace
from xml.etree import ElementTree

from selectolax.lexbor import LexborHTMLParser

from schoolpeers.folder.config import Newsroom
from schoolpeers.pages import assets, guide, share_image
from schoolpeers.pages.site import Site
from tests.pages import all_pages

BASE = "https://news.example/absence/"


def image_tags(site):
    page = LexborHTMLParser(all_pages(site, guide)[guide.PATH]())
    return [tag.attrs["content"] for tag in page.css("meta[property='og:image']")]


def with_dataset(site, **changes):
    return Site(replace(site.shown, dataset=replace(site.shown.dataset, **changes)), BASE)


def test_pages_name_a_png_of_the_size_that_social_sites_ask_for(town):
    site = Site(town.shown, BASE)
    make = share_image.pages(site)[share_image.PATH]
    assert image_tags(site) == [BASE + share_image.PATH]
    assert struct.unpack(">x3s12xII", make()[:24]) == (b"PNG", 1200, 630)
    assert make() == make()


def test_there_is_none_without_an_address_or_in_a_preview(town, town_preview):
    for site in (town, Site(town_preview.shown, BASE)):
        assert (share_image.pages(site), image_tags(site)) == ({}, [])


def test_it_has_the_newsrooms_colours_and_its_name_as_text(town):
    newsroom = Newsroom(name="Q&A <b>\x07 {News}", accent="#112233")
    site = with_dataset(town, config=town.config.model_copy(update={"site": newsroom}))
    image = ElementTree.fromstring(share_image.svg(site))
    assert image[0].get("fill") == "#112233"
    assert [text.text for text in image[-2:]] == ["Q&A <b> {News}", "Town"]


def test_a_newsrooms_own_image_takes_its_place(town, town_folder, tmp_path):
    folder = shutil.copytree(town_folder, tmp_path / "town")
    (folder / "templates/assets").mkdir(parents=True)
    (folder / "templates" / share_image.PATH).write_bytes(b"ours")
    files = all_pages(with_dataset(town, folder=folder), assets, share_image)
    assert files[share_image.PATH]() == b"ours"
