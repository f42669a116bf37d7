"""Stop an import whose files give less than they should: one is missing, or was cut short."""

from collections import Counter

import pandas as pd

from schoolpeers.errors import UserError
from schoolpeers.formats import count
from schoolpeers.importers.report import Report, some
from schoolpeers.importers.saving.table_files import Tables, values_in
from schoolpeers.importers.source import Cut

# A publisher's corrections take away a few rows, and a new directory leaves some cells blank.
FEW_ROWS = 2
SHARE_OF_ROWS = 0.01
SHARE_OF_A_PART = 0.1
MANY_SCHOOLS = 20


def refuse_losses(before: Tables, now: Tables, cuts: tuple[Cut, ...], report: Report) -> None:
    """A table that the files do not give at all is left alone, so nothing of it is lost."""
    faults = [
        fault
        for name in sorted(before.keys() & now.keys())
        for fault in _losses(name, before[name], now[name], report)
    ]
    # A year that the folder has already was let in by an earlier import.
    new_cuts = [cut.fault for cut in cuts if cut.year not in values_in(before, cut.table, "year")]
    if faults := faults or new_cuts or _thin_last_years(before, now):
        raise UserError(
            "A file is missing or was cut short:\n"
            + "".join(f"- {fault}.\n" for fault in faults)
            + "Keep the earlier files beside the new ones, and download a cut one again (fetch"
            " --refresh); or add --drop-years to go ahead with less. Nothing was changed."
        )


def _losses(name: str, before: pd.DataFrame, now: pd.DataFrame, report: Report) -> list[str]:
    had, has = _row_counts(name, before), _row_counts(name, now)
    lost: dict[str, list[str]] = {}
    for (part, year), rows in had.items():
        gone = rows - has[part, year]
        allowed = max(FEW_ROWS, rows * (SHARE_OF_ROWS if part == name else SHARE_OF_A_PART))
        if (gone == rows or gone > allowed) and year not in lost.get(name, ()):
            lost.setdefault(part, []).append(year)
        elif part == name and gone > 0:
            report.check.append(f"There is less of {_of(name, [year])}, by {count(gone, 'row')}.")
    faults = []
    for part, years in lost.items():
        was, left = (sum(counts[part, year] for year in years) for counts in (had, has))
        faults.append(
            f"The data folder has {_of(part, years)} in {count(was, 'row')}, and the files in"
            f" {left:,}"
        )
    return faults


def _row_counts(name: str, table: pd.DataFrame) -> Counter[tuple[str, str]]:
    """By year: the table's rows, then those of each part that a file of its own may give."""
    parts = {name: pd.Series(True, table.index)}
    for column, cells in table.items():
        if column in ("source", "measure", "group"):
            wording = "rates from {}" if column == "source" else "{}"
            parts |= {f"{wording.format(v)} in {name}": cells == v for v in cells.unique() if v}
        else:
            parts[f"{column} in {name}"] = cells != ""
    by_year = pd.DataFrame(parts).groupby(table.get("year", [""] * len(table))).sum()
    return +Counter({(part, str(year)): n for part in parts for year, n in by_year[part].items()})


def _thin_last_years(before: Tables, now: Tables) -> list[str]:
    """A year that is new has no earlier import to be set against, only the other years."""
    schools = {
        name: now[name].groupby("year")["school_id"].nunique()
        for name in ("attendance", "demographics")
        if len(now[name])
    }
    most = max((by_year.max() for by_year in schools.values()), default=0)
    faults = []
    for name, by_year in schools.items():
        year, number = by_year.index[-1], by_year.iloc[-1]
        # The two tables may cover different schools, so less is asked of one against the other.
        for expected, share in ((by_year.tail(2).iloc[0], 3 / 4), (most, 1 / 2)):
            is_thin = number < min(expected * share, expected - MANY_SCHOOLS)
            if is_thin and year not in values_in(before, name, "year"):
                faults.append(
                    f"The files give {name} for {year} for only {number:,} of {expected:,} schools"
                )
                break
    return faults


def _of(part: str, years: list[str]) -> str:
    return f"{part} for {some(years)}" if any(years) else part
