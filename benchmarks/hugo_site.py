"""A Hugo project that makes the school pages' tables and charts from the same results.

Hugo is given the easier job: none of the sentences, no label placement, and each school's
neighbours and their sorted rates ready made.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import tomlkit

from analysis.tables import PEER_SHARES, SHARES
from schoolpeers.formats import known
from schoolpeers.pages.school.beside import Neighbours
from schoolpeers.pages.school.records import School, schools_of, sector_rates
from schoolpeers.pages.site import Site

DRAWN = ("about", "history", "now", "charted", "standing", "scores", "official", "recovery")
DRAWN_ROWS = ("drift", "transitions")


def write_hugo_project(site: Site, folder: Path) -> None:
    shutil.copytree(Path(__file__).with_name("hugo"), folder)
    settings = folder / "hugo.toml"
    with settings.open("a", encoding="utf-8") as file:
        tomlkit.dump({"params": _shared(site)}, file)
    content = folder / "content" / "schools"
    content.mkdir(parents=True)
    schools = schools_of(site)
    neighbours = Neighbours(site.shown.facts)
    for school_id in site.shown.facts.tables.schools["school_id"]:
        school = schools.get(school_id)
        beside = neighbours.beside(school)
        rates = [schools.history.by_year(key)[beside.year].rate for key in beside.school_ids]
        params = _results(school) | {
            "year": beside.year,
            "beside": beside.school_ids,
            "beside_rates": sorted(filter(known, rates)),
        }
        (content / f"{school_id}.md").write_text(json.dumps({"params": params}), encoding="utf-8")


def _shared(site: Site) -> dict[str, Any]:
    years = site.config.years
    return {
        "shares": SHARES,
        "peer_shares": PEER_SHARES,
        "excluded": years.excluded,
        "drift_years": [years.composition_start, *years.endpoint],
        "labels": {key: site.label(key) for key in (*SHARES, "enrollment")},
        "sector_rates": sector_rates(site.shown.facts),
    }


def _results(school: School) -> dict[str, Any]:
    return {name: _plain(getattr(school, name)) for name in (*DRAWN, *DRAWN_ROWS)}


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if isinstance(value, float):
        return round(value, 4) if known(value) else None
    return value
