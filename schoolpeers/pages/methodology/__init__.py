"""The methodology memo, and the preview's table of the statistics behind it."""

from functools import partial

from analysis.bakeoff import orthogonality
from analysis.bakeoff.statistic import IN_WORDS
from analysis.panel import present
from analysis.residual import covariates
from analysis.tables import NEED_SHARES, PEER_SHARES
from schoolpeers.formats import as_set, listed
from schoolpeers.pages.methodology.charts import Charts
from schoolpeers.pages.methodology.check_tables import CheckTables
from schoolpeers.pages.methodology.contest_tables import ContestTables
from schoolpeers.pages.methodology.download import bakeoff_csv
from schoolpeers.pages.site import Pages, Site
from schoolpeers.release.paths import PREVIEW_TABLES

PATH = "methodology/index.html"


def pages(site: Site) -> Pages:
    found: Pages = {PATH: partial(_memo, site)}
    if site.shown.preview is not None:
        found[PREVIEW_TABLES["bakeoff"]] = partial(bakeoff_csv, site.shown.studies().bakeoff)
    return found


def _memo(site: Site) -> str:
    context = _context(site)
    return site.render(
        "methodology.html",
        PATH,
        summary=site.words("methodology/summary.md", PATH, **context),
        words=site.words("methodology.md", PATH, **context),
    )


def _context(site: Site) -> dict[str, object]:
    """What the words may use."""
    shown, method = site.shown, site.config.method
    bakeoff, model, latest = shown.studies().bakeoff, shown.model, site.config.years.latest
    schools = shown.facts.adjusted[latest]
    shares = tuple(column for column in covariates(race=False) if column.startswith("pct_"))
    return {
        "bakeoff": bakeoff,
        "contest": bakeoff.contest,
        "checks": bakeoff.checks[model.race],
        "latest": bakeoff.universe.loc[latest],
        "has_model": latest in model.fits,
        "need_shares": [site.label(share) for share in present(schools, NEED_SHARES)],
        "peer_shares": [site.label(share) for share in present(schools, PEER_SHARES)],
        "model_shares": [site.label(share) for share in present(schools, shares)],
        "absent_shares": [site.label(s) for s in shares if s not in present(schools, shares)],
        "has_admission": schools["admission"].nunique() > 1,
        "curved": site.shown.facts.curved,
        "has_bands": schools["grade_band"].nunique() > 1,
        "has_topics": (schools["topics"] != "").any(),
        "sectors": listed(site.sector_names),
        "other_sectors": [
            site.label.sector(sector)
            for sector in site.areas["sector"]
            if sector not in method.adjusted_sectors
        ],
        "setting": {name: as_set(value) for name, value in method},
        "changed": {name: [*map(as_set, pair)] for name, pair in method.changed().items()},
        "criteria": IN_WORDS,
        "factors": orthogonality.FACTORS,
        "charts": Charts(site),
        "contest_tables": ContestTables(site),
        "check_tables": CheckTables(site),
    }
