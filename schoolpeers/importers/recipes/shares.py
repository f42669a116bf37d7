"""Each group's share of a school or an area, from whichever table gives it best."""

import numpy as np
import pandas as pd

from analysis.arithmetic import a_year_earlier
from analysis.settings import Method
from analysis.tables import EVERYONE, RACE_SHARES, REST, SHARES
from schoolpeers.errors import UserError
from schoolpeers.formats import count
from schoolpeers.importers.recipes import amounts
from schoolpeers.importers.recipes.amounts import ENDS
from schoolpeers.importers.recipes.facts import FEW
from schoolpeers.importers.recipes.gathering import KEY, WHO, Figures
from schoolpeers.importers.recipes.model import ENROLLMENT, SHARE, STUDENTS
from schoolpeers.importers.recipes.recipe_file import RecipeFile
from schoolpeers.importers.report import Report, some

RACES = [share.removeprefix("pct_") for share in RACE_SHARES]
OTHER_RACES = ["multiracial", "native_american", "pacific_islander", "middle_eastern", "filipino"]
ROUNDING_POINTS = 1
NO_FIGURES = pd.DataFrame(columns=[*KEY, *ENDS]).astype(dict.fromkeys(ENDS, float)).set_index(KEY)


def of_groups(figures: Figures, field: str) -> pd.DataFrame:
    """A field's amounts for all grades, by WHO and group."""
    own = figures.get(field, NO_FIGURES)
    return own[own.index.get_level_values("grade") == EVERYONE].droplevel("grade")


def of_group(by_group: pd.DataFrame, group: str = EVERYONE) -> pd.DataFrame:
    return by_group[by_group.index.get_level_values("group") == group].droplevel("group")


def spread_over(totals: pd.Series, by_group: pd.DataFrame) -> pd.Series:
    """The total that goes with each group's row."""
    return totals.reindex(by_group.droplevel("group").index).set_axis(by_group.index)


def enrollment(tables: list[Figures]) -> pd.DataFrame:
    """Where no table gives enrollment, the students counted for attendance stand in."""
    fields = (ENROLLMENT, STUDENTS)
    return amounts.best(of_group(of_groups(own, field)) for field in fields for own in tables)


def group_shares(tables: list[Figures], file: RecipeFile, report: Report) -> pd.DataFrame:
    """By WHO and group. A count is a share of its own table's total, where that has one."""
    enrolled = amounts.exact(enrollment(tables))
    candidates = []
    for fields in ((SHARE, ENROLLMENT, FEW), (STUDENTS,)):
        for number, figures in enumerate(tables):
            for field in filter(figures.__contains__, fields):
                own = of_groups(figures, field)
                totals = of_group(of_groups(figures, ENROLLMENT if field == FEW else field))
                own = own[own.index.get_level_values("group") != EVERYONE]
                if field != SHARE:
                    whole = amounts.exact(totals) if len(totals) else enrolled
                    own = amounts.percent_of(own, spread_over(whole, own))
                    _refuse_totals_for_groups(own, file.place("tables", number, field))
                candidates.append(own)
    shares = amounts.best([*candidates, NO_FIGURES.droplevel("grade")])
    if len(over := shares[shares["low"].round(2) > 100].reset_index()):
        report.check.append(
            f"A group outnumbers its school or area {count(len(over), 'time')}, and is taken as"
            f" 100%: {some(over['who'] + ' ' + over['year'] + ' ' + over['group'])}."
        )
    return shares.mask((shares > 100) & (shares < np.inf), 100.0)


def _refuse_totals_for_groups(shares: pd.DataFrame, line: str) -> None:
    typical = amounts.exact(shares).groupby("group").median()
    if len(whole := typical.index[typical >= 100]) > 1 and len(whole) == typical.count():
        raise UserError(
            f"{line}: the groups {some(whole)} are each as large as the school, so this column"
            " seems to be the school's total. Read it in a table of its own, without group."
        )


def demographics(shares: pd.DataFrame, enrolled: pd.DataFrame, file: RecipeFile) -> pd.DataFrame:
    """A row of text for each school and year that has students."""
    schools = enrolled[enrolled.index.get_level_values("level") == "school"]
    schools = schools[amounts.exact(schools) > 0].sort_index()
    groups = set(shares.index.unique("group"))
    by_group = {group: of_group(shares, group).reindex(schools.index) for group in groups}
    _drop_false_bounds(by_group, schools.index.to_frame())
    for group, cap in file.recipe.top_code.items():
        if group in by_group:
            by_group[group].loc[by_group[group]["low"] >= cap] = cap, 100.0
    table = pd.DataFrame({"enrollment": amounts.count_text(schools), "pct_poverty": ""})
    for share in SHARES:
        if (group := share.removeprefix("pct_")) in by_group:
            table[share] = amounts.percent_text(by_group[group])
    return table.reset_index(WHO).rename(columns={"who": "school_id"})


def _drop_false_bounds(by_group: dict[str, pd.DataFrame], rows: pd.DataFrame) -> None:
    """Publishers also hide a large group, so that a small one cannot be worked out from it.

    Where groups that make up the school cannot then reach 100%, each hidden one is only
    suppressed. But where the year before shows which is the large one, the bounds stay: the
    analysis then takes that year's share, which is far closer than a typical school's.
    """
    rows = rows.rename(columns={"who": "school_id"})
    wholes = [[group, REST + group] for group in by_group if REST + group in by_group]
    if by_group.keys() >= {*RACES, OTHER_RACES[0]}:
        wholes.append([race for race in (*RACES, *OTHER_RACES, "other_race") if race in by_group])
    for groups in wholes:
        highs = pd.DataFrame({group: by_group[group]["high"] for group in groups})
        values = pd.DataFrame({group: amounts.exact(by_group[group]) for group in groups})
        bounds = highs.where(values.isna())
        before = values.apply(lambda share: a_year_earlier(rows, share))
        explained = (before - bounds > Method().bound_jump).any(axis="columns")
        # With a main group not reported, a shortfall may be that group's.
        reported = highs[groups[: len(RACES) + 1]].notna().all(axis="columns")
        false = reported & (highs.sum(axis="columns") < 100 - ROUNDING_POINTS) & ~explained
        for group in groups:
            by_group[group].loc[false & bounds[group].notna()] = 0.0, np.inf
