"""The memo's account of the folder: who is compared, on what, and what was set aside."""

from analysis.bakeoff.candidates import Candidate, scored_years
from analysis.panel import LeftOut, present
from analysis.residual import NEED
from analysis.tables import NEED_SHARES, PEER_SHARES, SHARES
from schoolpeers.formats import as_set, count, listed, upper_first, year_before
from schoolpeers.pages.methodology.results import bakeoff_of, year_heading
from schoolpeers.pages.site import Site
from schoolpeers.pages.tables import percents, table
from schoolpeers.views.methodology import Data, Official
from schoolpeers.views.table import Column, Table


def data(site: Site) -> Data:
    config, label, method = site.config, site.label, site.config.method
    schools, accepted = site.shown.facts.adjusted[config.years.latest], site.shown.dataset.accepted
    shares = tuple(share for share in NEED if share in SHARES)
    fitted = present(schools, shares)
    types = {"grade_band": "grade band", "admission": "admission method"}
    varied = [name for column, name in types.items() if schools[column].nunique() > 1]
    of_all = [each.note().text for each in accepted if not each.school_ids]
    caveats = [note.text for note in config.notes if note.kind == "caveat" and not note.school_ids]
    return Data(
        sectors=listed(site.sector_names),
        other_sectors=[
            label.sector(each)
            for each in site.areas["sector"]
            if each not in method.adjusted_sectors
        ],
        with_own_peers=[
            count(many, f"{label.sector(sector)} school")
            for sector, many in bakeoff_of(site).with_own_peers.items()
        ],
        universe=_universe(site),
        is_provisional=site.shown.facts.provisional_year is not None,
        caveats=[text for text in caveats if text not in of_all],
        accepted=of_all,
        accepted_at_schools=len(accepted) - len(of_all),
        breaks=_breaks(site),
        changes=_changes(site),
        need_shares=list(map(label, present(schools, NEED_SHARES))),
        peer_shares=list(map(label, present(schools, PEER_SHARES))),
        model_terms=[*map(label, fitted), "enrollment", *varied],
        absent_shares=[label(share) for share in shares if share not in fitted],
        fewest_peers=min(method.peers, method.widen_peers_to),
        settings=[
            (name, as_set(old), as_set(new)) for name, (old, new) in method.changed().items()
        ],
    )


def official(site: Site) -> Official:
    bakeoff = bakeoff_of(site)
    rows = list(bakeoff.official.itertuples(index=False, name=None))
    is_scored = Candidate.OFFICIAL in bakeoff.contest.present
    return Official(
        years=list(scored_years(site.shown.facts, Candidate.OFFICIAL)) if is_scored else [],
        check=table(
            "The check on the official figures",
            ["Year", Column("Grades"), "Schools", Column("Mean gap", "signed", 1), "Used"],
            [
                (year, upper_first(site.label(band)), schools, gap, "yes" if used else "no")
                for year, band, schools, gap, used in rows
            ],
        ),
        unusable=[row[:-1] for row in rows if not row[-1]],
        unmatched=bakeoff.official_unmatched,
    )


def _universe(site: Site) -> Table:
    counts = bakeoff_of(site).universe
    titles = {
        "adjusted": "Compared",
        LeftOut.SECTOR: "Another sector",
        LeftOut.NO_RATE: "No exact rate",
        LeftOut.NO_DEMOGRAPHICS: "No demographics",
        LeftOut.NO_NEED: "No poverty or economic need",
        LeftOut.NO_STUDENTS: "No count of students",
        LeftOut.TOO_SMALL: f"Under {count(site.config.method.min_students, 'student')}",
        LeftOut.EXTREME_RATE: "Rate of 0% or 100%",
    }
    return table(
        "Schools compared, and why others with a record that year are not",
        ["Schools", *(year_heading(site, year) for year in counts.index)],
        [(title, *counts[key]) for key, title in titles.items() if counts[key].any()],
    )


def _breaks(site: Site) -> Table:
    def name(measure: str) -> str:
        outcome = site.config.outcomes.get(measure)
        return outcome.name if outcome else upper_first(site.label(measure))

    return table(
        "Breaks, across which no change is measured",
        ["Figure", "Year of the break", "Schools"],
        [(name(b.measure), b.year, len(b.school_ids) or "all") for b in site.config.years.breaks],
    )


def _changes(site: Site) -> Table:
    year, changes = site.config.years.latest, site.shown.facts.sector_changes
    rows = changes[(changes["year"] == year) & (changes["since"] == year_before(year))]
    names = rows["sector"].map(site.label.sector).map(upper_first)
    basis = rows["like_for_like"].map({True: "these alone", False: "all schools"})
    return table(
        f"Schools with comparable rates in both {year_before(year)} and {year}",
        ["Sector", "Schools", *percents("Share of students", digits=1), "Change is of"],
        zip(names, rows["schools"], rows["cover"], basis, strict=True),
    )
