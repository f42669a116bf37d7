"""The newsroom's corrections, and the record of what made this site."""

import json
from functools import partial
from importlib.metadata import version
from typing import Any

from schoolpeers.formats import as_set, upper_first
from schoolpeers.pages.site import Pages, Site, once_per_site
from schoolpeers.pages.table_csv import table_csv
from schoolpeers.pages.tables import table
from schoolpeers.pages.warnings import provisional_note
from schoolpeers.release.manifest import checksum
from schoolpeers.release.paths import RECORD
from schoolpeers.views.corrections import Corrections, SignOff
from schoolpeers.views.page import Page
from schoolpeers.views.table import Column

PATH = "corrections/index.html"
DESCRIPTION = (
    "What has been corrected on this site, and a record of the data and settings that made it."
)


def pages(site: Site) -> Pages:
    return {
        PATH: partial(_page, site),
        RECORD: lambda: json.dumps(_record(site), indent=1, ensure_ascii=False) + "\n",
    }


def sign_off(site: Site) -> SignOff | None:
    release = site.shown.release
    return SignOff(release.signed_by, str(release.signed_on), [*release.lists]) if release else None


def _page(site: Site) -> Page:
    record, changed = _record(site), site.config.method.changed()
    view = Corrections(
        version=record["version"],
        sign_off=sign_off(site),
        provisional=provisional_note(site, site.config.years.latest),
        settings=table(
            "Settings that differ from the standard method",
            ["Setting", "Standard", "Here"],
            [(name, *map(as_set, values)) for name, values in changed.items()],
        ),
        checksums=table(
            "The tables behind this site",
            ["Table", "Rows", Column("SHA-256 checksum")],
            [
                (upper_first(name.replace("_", " ")), own["rows"], own["sha256"])
                for name, own in record["tables"].items()
            ],
        ),
        download=RECORD,
    )
    return Page("corrections.html", view, "Corrections", DESCRIPTION, content="corrections.md")


@once_per_site
def _record(site: Site) -> dict[str, Any]:
    """It is public. Checksums are of the cleaned, sorted tables, however a file was saved."""
    shown, config = site.shown, site.config
    signed = None
    if release := shown.release:
        signed = {
            "signed_by": release.signed_by,
            "signed_on": release.signed_on.isoformat(),
            "lists": {
                name: {"schools": sorted(shown.lists[name]), "held_back": withheld.held_back}
                for name, withheld in release.lists.items()
            },
        }
    groups = {f"public_groups_of_{name}": rows for name, rows in vars(shown.groups).items()}
    tables = vars(shown.dataset.tables) | groups
    return {
        "format": 1,
        "version": version("schoolpeers"),
        "name": config.name,
        "base_url": site.base_url,
        "preview": shown.preview is not None,
        "expected_rate_uses_race": shown.model.race,
        "sign_off": signed,
        "hold_marks": shown.hold_marks,
        "years": config.years.model_dump(),
        "method": config.method.model_dump(),
        "tables": {
            name: {"rows": len(rows), "sha256": checksum(table_csv(rows))}
            for name, rows in tables.items()
            if len(rows)
        },
    }
