"""The tables of chronic absence: by school and grade, by group, and for areas."""

import pandas as pd

from analysis.tables import EVERYONE
from schoolpeers.importers.recipes import amounts
from schoolpeers.importers.recipes.gathering import WHO, Figures
from schoolpeers.importers.recipes.model import ABSENT, ENROLLMENT, RATE, STUDENTS, Recipe
from schoolpeers.importers.recipes.shares import NO_FIGURES, of_groups, spread_over


def absence_rows(tables: list[Figures], recipe: Recipe) -> pd.DataFrame:
    """Every rate, as text, by KEY. The first table to give one wins, but each keeps its total."""
    sources = list(recipe.dataset.get("sources", {}))
    frames = [
        _rows(figures, table.complement).assign(source=table.source or "".join(sources[:1]))
        for figures, table in zip(tables, recipe.tables, strict=True)
        if table.has_absence
    ]
    return pd.concat(frames).reset_index()


def _rows(figures: Figures, complement: bool) -> pd.DataFrame:
    fields = {field: figures.get(field, NO_FIGURES) for field in (STUDENTS, ABSENT, RATE)}
    index = fields[ABSENT].index.append(fields[RATE].index).unique()
    students, absent, rate = (own.reindex(index) for own in fields.values())
    if complement:
        absent, rate = amounts.rest_of(amounts.exact(students), absent), amounts.rest_of(100, rate)
    rows = pd.DataFrame({RATE: amounts.percent_text(rate)})
    if STUDENTS in figures:
        rows[STUDENTS] = amounts.count_text(students)
        if ABSENT in figures:
            rows[ABSENT] = amounts.count_text(absent)
    return rows[(rate["low"].notna() | absent["low"].notna()) & (students["high"] != 0)]


def by_grade(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["group"] == EVERYONE].drop_duplicates([*WHO, "grade"])


def by_group(rows: pd.DataFrame, sizes: pd.Series) -> pd.DataFrame:
    """Each source that has groups in a year also gives its own row for all students."""
    rows = rows[rows["grade"] == EVERYONE]
    is_total = rows["group"] == EVERYONE
    groups = rows[~is_total].drop_duplicates([*WHO, "group"])
    totals = rows[is_total].drop_duplicates([*WHO, "source"])
    totals = totals.merge(groups[[*WHO, "source"]].drop_duplicates())
    rows = pd.concat([totals, groups]).set_index([*WHO, "group"])
    counted = rows.get(STUDENTS, pd.Series("", index=rows.index)).fillna("").to_numpy()
    rows[STUDENTS] = sizes.reindex(rows.index).fillna("").where(counted == "", counted)
    if ABSENT in rows:  # a count divided by another table's size would give a wrong rate
        rows[ABSENT] = rows[ABSENT].mask(counted == "", "")
    return rows[rows[STUDENTS] != "0"].reset_index()


def enrolled_sizes(
    tables: list[Figures], shares: pd.DataFrame, enrolled: pd.DataFrame
) -> pd.Series:
    """Groups' sizes as text, for a publisher that does not say how many a rate is of."""
    from_shares = shares.mul(spread_over(amounts.exact(enrolled), shares) / 100, axis="index")
    counts = [of_groups(figures, ENROLLMENT) for figures in tables]
    return amounts.count_text(amounts.best([*counts, from_shares]))
