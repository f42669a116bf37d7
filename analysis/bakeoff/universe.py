"""Who is compared each year, and how much of their data had to be filled in."""

import pandas as pd

from analysis.correlation import correlation
from analysis.facts import Facts
from analysis.panel import LeftOut, present
from analysis.tables import SHARES, Mark


def universe(facts: Facts) -> pd.DataFrame:
    """A row per fitted year, which is the index. Besides `students`, all count schools.

    adjusted, and a column for each `LeftOut`. Of the adjusted: filled (a share was missing),
    bounded (one was a bound), and with peers that are widened, loose or too few (no_percentile).
    """
    return pd.DataFrame({year: _counts(facts, year) for year in facts.years.fitted}).T


def _counts(facts: Facts, year: str) -> dict[str, int]:
    schools = facts.adjusted[year]
    standing = facts.standing[facts.standing["year"] == year]
    left_out = facts.panel.loc[facts.panel["year"] == year, "left_out"].value_counts()
    shares = present(schools, SHARES)
    marks = schools[[f"{share}_mark" for share in shares]]
    counts = {
        "adjusted": len(schools),
        "students": schools["students"].sum(),
        **{reason.value: left_out.get(reason, 0) for reason in LeftOut},
        "filled": marks.isin([Mark.MISSING, Mark.SUPPRESSED]).any(axis=1).sum(),
        "bounded": marks.isin([Mark.ABOVE, Mark.BELOW]).any(axis=1).sum(),
        "widened": (standing["peers_widened"] > 0).sum(),
        "loose": standing["loose"].sum(),
        "no_percentile": standing["peer_percentile"].isna().sum(),
    }
    return {name: int(count) for name, count in counts.items()}


def raw_correlations(facts: Facts) -> dict[str, float]:
    """Of the latest year's raw rate with each measure of need that the folder has, and size."""
    schools = facts.adjusted[facts.years.latest]
    columns = present(schools, ("pct_economic_need", "pct_poverty", "enrollment"))
    return {name: correlation(schools["rate"], schools[name], facts.method) for name in columns}
