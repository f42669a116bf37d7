"""What the table says of each school whichever rate is chosen: where it is, and who attends."""

from collections.abc import Iterable
from typing import Any

from analysis.tables import NEED_SHARES
from schoolpeers.figures.shades import difference_shades, level_shades
from schoolpeers.folder.layout import GRADE_BANDS
from schoolpeers.formats import known, upper_first
from schoolpeers.pages.directory.topics import topics
from schoolpeers.pages.directory.values import for_each_school, percents
from schoolpeers.pages.listings import in_order, schools_by_name, sectors_in_order, whereabouts
from schoolpeers.pages.names import printed_names
from schoolpeers.pages.site import Site
from schoolpeers.pages.table_csv import plain_values
from schoolpeers.views.directory import Field, Schools

DEGREE_DIGITS = 5
DECILES = [(str(decile), str(decile)) for decile in range(1, 11)]


def schools(site: Site) -> Schools:
    rows, names, label = schools_by_name(site), printed_names(site), site.label

    def choice(key: str, heading: str, column: str, labels: Iterable[tuple[str, str]]) -> Field:
        values = [getattr(school, column) for school in rows]
        named = [(value, upper_first(words)) for value, words in labels]
        return Field(
            key, upper_first(heading), column, "choice", values, filters=True, labels=named
        )

    def area(kind: str) -> Field:
        areas = in_order(site.areas[kind])
        return choice(kind, label(kind), kind, ((name, label.area(kind, name)) for name in areas))

    def degrees(key: str) -> Field:
        values = (getattr(school, key) for school in rows)
        near = [round(value, DEGREE_DIGITS) if known(value) else None for value in values]
        return Field(key, key, key, "number", near)

    bands = in_order((school.grade_band for school in rows), GRADE_BANDS)
    sectors = sectors_in_order(site)
    fields = [
        Field("id", label("school_id"), "school_id", "text", [school.school_id for school in rows]),
        Field("name", "School", "name", "text", [names[school.school_id] for school in rows]),
        Field(
            "detail", "", "", "text", [whereabouts(site, school, besides="id") for school in rows]
        ),
        choice("sector", "Sector", "sector", ((s, label.area("sector", s)) for s in sectors)),
        choice("band", "Grades", "grade_band", ((band, label(band)) for band in bands)),
        *map(area, ("district", "region")),
        *map(degrees, ("latitude", "longitude")),
    ]
    features = (site.shown.dataset.boundaries or {}).get("features", [])
    return Schools(
        fields=fields,
        topics=topics(site),
        rings=[ring for feature in features for ring in _rings(feature["geometry"])],
        shades={"percent": level_shades(site.palette), "signed": difference_shades(site.palette)},
    )


def needs(site: Site, year: str) -> list[Field]:
    """The need decile, and the shares as they were published: never a stand-in."""
    facts = site.shown.facts
    panel = for_each_school(site, facts.panel, year)
    deciles = plain_values(for_each_school(site, facts.standing, year)["decile"])
    decile = Field(
        *("decile", "Need decile", f"need_decile_{year}", "choice"),
        values=[f"{decile:.0f}" if decile else None for decile in deciles],
        column="shown",
        filters=True,
        labels=DECILES,
    )
    shares = [
        Field(
            key=share.removeprefix("pct_"),
            heading=upper_first(site.label(share)),
            csv_name=f"{share}_{year}",
            kind="percent",
            values=percents(panel[f"{share}_given"], panel[f"{share}_mark"]),
            digits=1,
            column="shown" if share in NEED_SHARES else "offered",
            filters=True,
        )
        for share in facts.given_shares
    ]
    return [decile, *shares]


def _rings(geometry: dict[str, Any]) -> list[list[list[float]]]:
    shapes = geometry["coordinates"]
    return [
        [[round(degrees, DEGREE_DIGITS) for degrees in point] for point in ring]
        for polygon in ([shapes] if geometry["type"] == "Polygon" else shapes)
        for ring in polygon
    ]
