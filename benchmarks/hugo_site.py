"""A Hugo project that makes the school pages' tables and charts from the same results.

Hugo is given the easier job: none of the sentences, no label placement, and each school's
neighbours and their sorted rates ready made.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import tomlkit

from analysis.outcome import ABSENCE
from analysis.tables import PEER_SHARES, SHARES
from schoolpeers.formats import known
from schoolpeers.pages.school.makeup import drifts_of
from schoolpeers.pages.school.measures import measures_of
from schoolpeers.pages.school.page import school_page
from schoolpeers.pages.school.records import School, outcome_rows, school_record, schools_of
from schoolpeers.pages.site import Site


def write_hugo_project(site: Site, folder: Path) -> None:
    shutil.copytree(Path(__file__).with_name("hugo"), folder)
    settings = folder / "hugo.toml"
    with settings.open("a", encoding="utf-8") as file:
        tomlkit.dump({"params": _shared(site)}, file)
    content = folder / "content" / "schools"
    content.mkdir(parents=True)
    for school_id in schools_of(site).about:
        school = school_record(site, school_id, ABSENCE)
        page = school_page(site, school_id, ABSENCE)
        dots = page.among_others and page.among_others.drawing
        params = _plain(_results(site, school)) | {
            "year": school.year,
            "charted": list(school.history),
            "beside": [row.href.split("/")[-2] for row in page.others.rows],
            "beside_rates": sorted(getattr(dots, "rates", [])),
        }
        (content / f"{school_id}.md").write_text(json.dumps({"params": params}), encoding="utf-8")


def _shared(site: Site) -> dict[str, Any]:
    years = site.config.years
    sector_rates: dict[str, dict[str, float]] = {sector: {} for sector in site.areas["sector"]}
    for (sector, year), rate in outcome_rows(site)[ABSENCE].sector_rates.items():
        sector_rates[sector][year] = rate
    return {
        "shares": SHARES,
        "peer_shares": PEER_SHARES,
        "excluded": years.excluded,
        "drift_years": [years.composition_start, *years.endpoint],
        "labels": {key: site.label(key) for key in (*SHARES, "enrollment")},
        "sector_rates": sector_rates,
    }


def _results(site: Site, school: School) -> dict[str, Any]:
    key, measures, history = school.about.school_id, measures_of(site), {}
    for year, row in school.history.items():
        attending = school.attending[year]
        history[year] = row._asdict() | attending._asdict() | {"chronically_absent": row.numerator}
        for name, share in schools_of(site).shares(attending).items():
            history[year] |= {f"{name}_given": share.value, f"{name}_mark": share.mark}
    peer_shares = outcome_rows(site)[ABSENCE].peer_shares
    return {
        "about": school.about,
        "history": history,
        "now": history.get(school.year),
        "standing": {
            year: row._asdict() | {f"peer_{name}": mean for name, mean in peer_shares(row).items()}
            for year, row in school.standing.items()
        },
        "scores": school.scores,
        "official": measures.official.by_year(key),
        "recovery": measures.recovery.one(key),
        "drift": drifts_of(site).rows.all(key),
        "transitions": measures.steps.all(key),
    }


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
