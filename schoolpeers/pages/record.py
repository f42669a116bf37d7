"""The record that a site carries of what made it. It is public, so it holds nothing gated."""

from importlib.metadata import version
from typing import Any

from schoolpeers.pages.site import Site
from schoolpeers.pages.table_csv import table_csv
from schoolpeers.release.manifest import checksum


def build_record(site: Site) -> dict[str, Any]:
    """Checksums are of the cleaned, sorted tables, so the way a file was saved changes none."""
    shown, config = site.shown, site.config
    sign_off = None
    if release := shown.release:
        sign_off = {
            "signed_by": release.signed_by,
            "signed_on": release.signed_on.isoformat(),
            "lists": {
                name: {
                    "schools": sorted(shown.lists[name]),
                    "held_back": withheld.held_back,
                }
                for name, withheld in release.lists.items()
            },
        }
    groups = {f"public_groups_of_{name}": table for name, table in vars(shown.groups).items()}
    tables = vars(shown.dataset.tables) | groups
    return {
        "format": 1,
        "version": version("schoolpeers"),
        "name": config.name,
        "base_url": site.base_url,
        "preview": shown.preview is not None,
        "expected_rate_uses_race": shown.model.race,
        "sign_off": sign_off,
        "holds": shown.holds,
        "years": config.years.model_dump(),
        "method": config.method.model_dump(),
        "tables": {
            name: {
                "rows": len(table),
                "sha256": checksum(table_csv(table)),
            }
            for name, table in tables.items()
            if len(table)
        },
    }
