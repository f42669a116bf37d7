"""The newsroom's corrections, and the record of what made this site."""

import json
from functools import cache, partial

from schoolpeers.pages.record import build_record
from schoolpeers.pages.site import Pages, Site
from schoolpeers.release.paths import RECORD

PATH = "corrections/index.html"


def pages(site: Site) -> Pages:
    record = cache(partial(build_record, site))

    def page() -> str:
        words = site.words("corrections.md", PATH)
        return site.render("corrections.html", PATH, words=words, record=record(), download=RECORD)

    return {PATH: page, RECORD: lambda: json.dumps(record(), indent=1, ensure_ascii=False) + "\n"}
