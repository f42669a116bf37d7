"""The study's scores, laid out as tables. A cell's second line is in small type."""

import pandas as pd

from analysis.approaches.contest import Duel
from analysis.approaches.study import ApproachStudy
from schoolpeers.folder.layout import GRADE_BANDS
from schoolpeers.formats import difference, number, signed, upper_first
from schoolpeers.pages.approaches.names import heading, split_by_prior
from schoolpeers.pages.listings import in_order
from schoolpeers.pages.site import Site
from schoolpeers.pages.tables import percents, table
from schoolpeers.views.table import Cell, Table

CRITERIA = {
    "explained_loo": ("Explained, school left out, %", 100, 0),
    "explained": ("Explained, school kept in, %", 100, 0),
    "next_year": ("Next year, %", 100, 0),
    "residual_stability": ("Residual stability", 1, 2),
    "outcome_sd": ("Outcome spread, points", 1, 1),
    "demographic_sd": ("Student spread, points", 1, 1),
}
"""Each one's title, scale and digits."""
STAND_INS = {
    "values": "All values",
    "filled": "Missing, filled in",
    "below": "Given as “under”",
    "above": "Given as “over”",
}


def duels(site: Site, caption: str, sides: tuple[str, str], by_outcome: dict[str, Duel]) -> Table:
    rows = []
    for key, duel in by_outcome.items():
        first, second = 100 * duel.first_score, 100 * duel.second_score
        winner = "A tie" if duel.tie else f"{sides[0] if duel.is_won else sides[1]} won"
        error = number(100 * site.config.method.approach_tie_errors * duel.error, 1)
        gap = f"{signed(difference(first, second))}\n±{error}"
        rows.append((f"{site.config.outcomes[key].name}\n{winner}", first, second, gap))
    return table(caption, ["Outcome and winner", *percents(*sides, digits=1), "Gap, points"], rows)


def summary(study: ApproachStudy, criteria: list[str], span: str) -> Table:
    caption = f"All outcomes and grade bands together, {span}"
    return _scores(caption, study.by_approach, "criterion", {c: CRITERIA[c][0] for c in criteria})


def by_band(site: Site, study: ApproachStudy, criterion: str) -> list[Table]:
    own = study.by_cell[study.by_cell["criterion"] == criterion]
    title, outcomes = CRITERIA[criterion][0], site.config.outcomes
    return [
        _scores(f"{title}: {outcomes[key].noun}", rows, "grade_band", band_names(site, rows))
        for key in study.by_outcome
        if len(rows := own[own["outcome"] == key])
    ]


def schools(site: Site, study: ApproachStudy) -> Table:
    most = study.scores.groupby(["outcome", "grade_band"])["schools"].max().to_dict()
    bands = band_names(site, study.scores)
    rows = [
        (site.config.outcomes[key].name, *(most.get((key, band)) for band in bands))
        for key in study.by_outcome
    ]
    return table("Schools scored, in the year with the most", ["Outcome", *bands.values()], rows)


def pairs(caption: str, shares: dict[tuple[str, str], float], chance: dict[str, float]) -> Table:
    codes, _ = split_by_prior(first for first, _ in shares)
    rows = [(heading(row), *(shares.get((row, column)) for column in codes)) for row in codes]
    if chance:
        rows.append(("By chance", *(chance[code] for code in codes)))
    return table(caption, ["Approach", *percents(*codes)], rows)


def stand_ins(site: Site, counts: pd.DataFrame) -> Table:
    rows = counts.loc[counts["values"] > 0, list(STAND_INS)].itertuples()
    return table(
        "Values that are not a published number, in the scored years together",
        ["Share", *STAND_INS.values()],
        [(upper_first(site.label(share)), *own) for share, *own in rows],
    )


def band_names(site: Site, scores: pd.DataFrame) -> dict[str, str]:
    bands = in_order(scores["grade_band"].unique(), GRADE_BANDS)
    return {band: upper_first(site.label(band)) for band in bands}


def _scores(caption: str, scores: pd.DataFrame, across: str, headings: dict[str, str]) -> Table:
    cells = {}
    for score in scores.to_dict("records"):
        _, scale, digits = CRITERIA[score["criterion"]]
        mean, low, high = (number(scale * score[part], digits) for part in ("mean", "min", "max"))
        place = score["approach"], score[across]
        cells[place] = mean if low == high else f"{mean}\n{low} to {high}"
    without, knowing = split_by_prior(scores["approach"])
    rows: list[tuple[Cell, ...]] = [
        (heading(code), *(cells.get((code, key)) for key in headings)) for code in without + knowing
    ]
    if knowing:
        rows.insert(len(without), ("Knowing last year’s result", *[""] * len(headings)))
    return table(caption, ["Approach", *headings.values()], rows)
