"""All schools: a plain list, which assets/directory*.js replace with a table and a map."""

import json
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from analysis.outcome import ABSENCE
from analysis.tables import Mark
from schoolpeers.formats import count, known, published
from schoolpeers.pages.directory.key import keys as keys
from schoolpeers.pages.directory.rates import rates
from schoolpeers.pages.directory.schools import needs, schools
from schoolpeers.pages.directory.topics import topics
from schoolpeers.pages.listings import natural, school_link, schools_by_name, whereabouts
from schoolpeers.pages.site import Pages, Site
from schoolpeers.pages.tables import Columns, percents, table
from schoolpeers.pages.words import place_names
from schoolpeers.render.script_data import script_data
from schoolpeers.views.directory import Bound, Directory, Field, Rates, Schools, Value
from schoolpeers.views.links import chart_path
from schoolpeers.views.page import Page
from schoolpeers.views.table import Cell, Column, Table

PATH = "schools/index.html"
SCHOOLS = "assets/directory-data.js"
MAP_EMBED = chart_path("map-of-schools")


def pages(site: Site) -> Pages:
    """Each table is a script of its own, which the page loads when it is chosen."""
    tables: dict[str, Callable[[], Rates | Schools | list[Field]]] = {
        SCHOOLS: partial(schools, site)
    }
    for topic in topics(site):
        for year, (rates_path, needs_path) in topic.files.items():
            tables[rates_path] = partial(rates, site, topic, year)
            tables[needs_path] = partial(needs, site, year)
    made: Pages = {path: partial(_script, path, make) for path, make in tables.items()}
    if _has_map(site):
        made[MAP_EMBED] = partial(Page, "embed/map.html", title="A map of schools")
    return {PATH: partial(_page, site), **made}


def _script(path: str, make: Callable[[], Rates | Schools | list[Field]]) -> str:
    made = make()
    parts = {"fields": made} if isinstance(made, list) else vars(made)
    packed = parts | {"fields": list(map(_packed, parts["fields"]))}
    if isinstance(made, Schools):
        packed["topics"] = list(map(vars, made.topics))
    return script_data(f"directoryFiles[{json.dumps(path)}]", packed)


def _packed(field: Field) -> dict[str, object]:
    """Each distinct value is written once, and a school holds its number."""
    codes = {value: code for code, value in enumerate(dict.fromkeys(field.values))}
    return vars(field) | {"values": list(codes), "codes": list(map(codes.get, field.values))}


def _has_map(site: Site) -> bool:
    return any(known(school.latitude + school.longitude) for school in schools_by_name(site))


def _page(site: Site) -> Page:
    config, absence = site.config, site.shown.outcomes[ABSENCE]
    sources = absence.history.loc[absence.history["year"] == config.years.latest, "source"]
    view = Directory(
        plain=_plain_tables(site),
        source=site.credit(absence.outcome.source, *sources.unique()),
        has_map=_has_map(site),
        has_recovery=len(site.shown.facts.recovery) > 0,
        map_embed=MAP_EMBED,
    )
    total = count(len(schools_by_name(site)), "school")
    description = f"Filter, sort, map and download the rates of {total}, {config.name}."
    return Page("directory.html", view, "All schools", description, content="directory.md")


def _plain_tables(site: Site) -> list[Table]:
    absence = topics(site)[0]
    values = {field.key: field.values for field in rates(site, absence, absence.year).fields}
    by_place: dict[tuple[str, str], list[list[Cell]]] = defaultdict(list)
    for school, rate, cautions in zip(
        schools_by_name(site), values["rate"], values["cautions"], strict=True
    ):
        tags = cautions if isinstance(cautions, tuple) else ()
        about = " · ".join(
            map(str, (whereabouts(site, school._replace(region="", district="")), *tags))
        )
        link = school_link(site, school.school_id)
        by_place[school.region, school.district].append([link, about, _cell(rate)])
    columns: Columns = [
        "School",
        Column("About"),
        *percents(f"{absence.label}, {absence.year}", digits=1),
    ]
    everywhere = f"Schools of {site.config.name}"
    return [
        table(", ".join(place_names(site, *place)) or everywhere, columns, by_place[place])
        for place in sorted(by_place, key=lambda place: list(map(natural, place)))
    ]


def _cell(rate: Value) -> Cell:
    if isinstance(rate, Bound):
        return rate.text
    return rate if isinstance(rate, str | float) else published(None, Mark.MISSING)
