"""The newsroom's corrections, and the record of what made this site."""

import json
from functools import cache, partial
from typing import Any

from schoolpeers.formats import as_set, upper_first
from schoolpeers.pages.record import build_record
from schoolpeers.pages.site import Pages, Site
from schoolpeers.pages.warnings import provisional_note
from schoolpeers.release.paths import RECORD
from schoolpeers.views.corrections import Corrections, SignOff
from schoolpeers.views.page import Page
from schoolpeers.views.table import Column, Table

PATH = "corrections/index.html"
DESCRIPTION = (
    "What has been corrected on this site, and a record of the data and settings that made it."
)


def pages(site: Site) -> Pages:
    record = cache(partial(build_record, site))
    return {
        PATH: lambda: _page(site, record()),
        RECORD: lambda: json.dumps(record(), indent=1, ensure_ascii=False) + "\n",
    }


def _page(site: Site, record: dict[str, Any]) -> Page:
    signed, changed = record["sign_off"], site.config.method.changed()
    view = Corrections(
        version=record["version"],
        sign_off=signed and SignOff(signed["signed_by"], signed["signed_on"], [*signed["lists"]]),
        provisional=provisional_note(site, site.config.years.latest),
        settings=Table(
            "Settings that differ from the standard method",
            [Column("Setting"), Column("Standard", "number"), Column("Here", "number")],
            [(name, *map(as_set, values)) for name, values in changed.items()],
        ),
        checksums=Table(
            "The tables behind this site",
            [Column("Table"), Column("Rows", "number"), Column("SHA-256 checksum")],
            [
                (upper_first(name.replace("_", " ")), table["rows"], table["sha256"])
                for name, table in record["tables"].items()
            ],
        ),
        download=RECORD,
    )
    return Page("corrections.html", view, "Corrections", DESCRIPTION, content="corrections.md")
