"""The data page, and the public downloads: raw rates and the need decile, and nothing adjusted."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from analysis.settings import Years
from schoolpeers.pages.city.groups import groups
from schoolpeers.pages.listings import caveats, listings
from schoolpeers.pages.site import Pages, Site
from schoolpeers.pages.table_csv import table_csv
from schoolpeers.render.spreadsheet import csv_text

PATH = "data/index.html"
DIGITS = 4
DIRECTORY_COLUMNS = [
    *("school_id", "name", "sector", "grade_band", "grades", "admission", "district", "region"),
    *("address", "building", "phone", "latitude", "longitude"),
]
RATE_COLUMNS = [
    *("school_id", "name", "sector", "grade_band", "district", "region", "year", "year_use"),
    *("students", "students_is_enrollment", "chronically_absent", "pct_chronically_absent"),
    *("not_exact", "need_decile", "source", "notes"),
]
AREA_COLUMNS = [
    *("kind", "name", "year", "year_use", "schools", "students"),
    *("pct_sum_of_schools", "pct_official", "notes"),
]


def pages(site: Site) -> Pages:
    return {
        PATH: partial(_page, site),
        "data/absence-by-school.csv": partial(_rates, site),
        "data/absence-by-area.csv": lambda: csv_text(AREA_COLUMNS, _area_rows(site)),
        "data/school-directory.csv": partial(_directory, site),
    }


def year_use(years: Years, year: str) -> str:
    uses = {
        "scored": years.scored,
        "baseline": (years.baseline,),
        "robustness": years.robustness,
        "excluded": years.excluded,
    }
    return next((use for use, members in uses.items() if year in members), "history")


def _page(site: Site) -> str:
    panel, config = site.shown.facts.panel, site.config
    counts = panel.groupby("year")[["pct_chronically_absent"]].count().iloc[:, 0]
    compared = {year: len(schools) for year, schools in site.shown.facts.adjusted.items()}
    accepted = [each.note() for each in site.shown.dataset.accepted]
    words = site.words(
        "data.md",
        PATH,
        year_rows=[
            (year, year_use(config.years, str(year)), with_rate, compared.get(str(year)))
            for year, with_rate in counts.items()
        ],
        general_notes=[note for note in config.notes if not note.school_ids or note in accepted],
    )
    description = "Where the numbers come from, which years they cover, and files to download."
    return site.render("article.html", PATH, words=words, title="Data", description=description)


def _rates(site: Site) -> str:
    facts, rate = site.shown.facts, "pct_chronically_absent"
    schools = {listing.school.school_id: listing for listing in listings(site)}
    table = facts.panel.merge(facts.standing[["school_id", "year", "decile"]], how="left")
    rows = [
        (schools[school_id], year) for school_id, year in table[["school_id", "year"]].to_numpy()
    ]
    uses = {year: year_use(site.config.years, year) for year in table["year"].unique()}
    titles = {key: source.title for key, source in site.config.sources.items()}
    table = table.assign(
        name=[listing.school.name for listing, _ in rows],
        year_use=table["year"].map(uses),
        students_is_enrollment=table["students_filled"],
        not_exact=[each.rate(year).text if each.rate(year).mark else "" for each, year in rows],
        need_decile=table["decile"],
        source=table["source"].map(titles),
        notes=[_notes(site, listing.school, [year]) for listing, year in rows],
        **{rate: table["rate"].round(DIGITS)},
    )
    return table_csv(table[RATE_COLUMNS])


def _notes(site: Site, school: Any, years: list[str]) -> str:
    return " ".join([*site.warnings(), *caveats(site.config.notes, school, years)])


def _area_rows(site: Site) -> Iterator[list[object]]:
    for kind, named in groups(site).items():
        for name, group in named.items():
            for year, row in group.years.items():
                notes = " ".join(note.text for note in group.notes_on_sum(site, [year]))
                rates = [round(rate, DIGITS) for rate in (row.rate, row.official)]
                use = year_use(site.config.years, year)
                yield [kind, name, year, use, row.schools, row.students, *rates, notes]


def _directory(site: Site) -> str:
    schools = site.shown.facts.tables.schools
    notes = [_notes(site, school, []) for school in schools.itertuples()]
    return table_csv(schools[DIRECTORY_COLUMNS].assign(notes=notes))
