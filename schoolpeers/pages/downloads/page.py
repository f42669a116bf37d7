"""The data page."""

from analysis.outcome import ABSENCE, Outcome
from schoolpeers.formats import listed, year_span
from schoolpeers.pages import (
    approaches,
    clusters,
    directory,
    flips,
    leads,
    lists,
    methodology,
    school,
)
from schoolpeers.pages.downloads import workbook
from schoolpeers.pages.downloads.codes import YEAR_USES, codes
from schoolpeers.pages.site import Site
from schoolpeers.pages.tables import Columns, table
from schoolpeers.views.data import DataPage
from schoolpeers.views.download import Download
from schoolpeers.views.page import Page
from schoolpeers.views.table import Column, Table

DESCRIPTION = "Files to download, where the numbers come from, and which years they cover."
WITH_DOWNLOADS = (school, directory, leads, methodology, approaches, clusters, lists, flips)
"""Each has `keys(site)`, for the files that it writes."""


def data_page(site: Site, own: list[Download]) -> Page:
    others = [key for section in WITH_DOWNLOADS for key in section.keys(site)]
    accepted = [(each.note(), each.findings) for each in site.shown.dataset.accepted]
    told_once = {note for note, _ in accepted}
    view = DataPage(
        workbook=workbook.PATH,
        bulk=[key for key in own if not key.gated],
        on_other_pages=[key for key in others if not key.gated],
        preview_only=[key for key in (*own, *others) if key.gated],
        codes=codes(site),
        credit=site.credit(),
        years=_years(site),
        provisional_year=site.shown.facts.provisional_year,
        other_outcomes=_other_outcomes(site),
        notes=[n.text for n in site.config.notes if not n.school_ids and n not in told_once],
        accepted=[(note.text, findings) for note, findings in accepted],
    )
    return Page("data.html", view, "Data", DESCRIPTION, content="data.md")


def _years(site: Site) -> Table:
    facts = site.shown.facts
    with_rate = facts.panel.groupby("year")["pct_chronically_absent"].count().to_dict()
    compared = {year: len(schools) for year, schools in facts.adjusted.items()}

    def part(year: str) -> str:
        use = YEAR_USES[facts.years.use_of(year)]
        return f"{use}. Provisional" if year == facts.provisional_year else use

    rows = [
        (str(y), part(str(y)), schools, compared.get(str(y))) for y, schools in with_rate.items()
    ]
    columns: Columns = ["Year", Column("Its part"), "Schools with a rate", "Schools compared"]
    return table("Chronic absence, by year", columns, rows)


def _other_outcomes(site: Site) -> Table:
    rows = []
    for key, own in site.shown.outcomes.items():
        years = sorted(own.history.loc[own.history["rate_given"].notna(), "year"].unique())
        if key != ABSENCE and years:
            across = _comparable(site, own.outcome, years)
            rows.append((own.outcome.name, year_span(years), year_span(own.scored) or None, across))
    headings = ("Outcome", "Years with rates", "Years with readings", "Comparable across years")
    return Table("Other outcomes", [*map(Column, headings)], rows)


def _comparable(site: Site, outcome: Outcome, years: list[str]) -> str:
    alike = list(filter(outcome.is_comparable, years))
    breaks = sorted({each.year for each in site.config.years.breaks if each.measure == outcome.key})
    if not alike:
        return "No"
    but = f", but for a change in {listed(breaks)}" if breaks else ""
    return ("Yes" if alike == years else f"From {alike[0]}") + but
