"""Checks on the names of a table's columns."""

from collections import Counter

from schoolpeers.folder.layout import Layout
from schoolpeers.folder.problems import Problems, first_few, nearest, quoted

# From this likeness up, a name is taken for a slip: ignoring it would quietly change the results.
_SLIP = 0.85


def check_header(place: str, names: list[str], layout: Layout, problems: Problems) -> None:
    for name, times in Counter(names).items():
        if times > 1 and name in layout.columns:
            problems.add(place, f"the column {name} is there {times} times. Keep one.")

    unknown = [name for name in dict.fromkeys(names) if name and name not in layout.columns]
    absent = [name for name in layout.columns if name not in names]
    slips = {name: meant for name in unknown if (meant := _meant(name, absent))}
    for name, meant in slips.items():
        problems.add(
            place,
            f"the column {quoted(name)} is nearly {meant}. Rename it to that,"
            " or remove it if it holds something else.",
        )
    ignored = [name for name in unknown if name not in slips]
    for name in layout.required:
        if name in absent and name not in slips.values():
            close = nearest(name, ignored, cutoff=0.5)
            mend = f"Add it, or rename {quoted(close)} if that is it." if close else "Add it."
            problems.add(place, f"there is no column {name}. {mend}")
    if ignored:
        problems.notices.append(
            f"{place}: ignored {first_few(list(map(quoted, ignored)))}."
            f" The columns that are read are {', '.join(layout.columns)}."
        )


def _meant(name: str, absent: list[str]) -> str | None:
    """Also `poverty`, `poverty_pct` and `percent_poverty` for `pct_poverty`."""

    def essence(column: str) -> set[str]:
        return set(column.split("_")) - {"pct", "percent", "percentage", "share", "rate"}

    alike = [column for column in absent if essence(column) == essence(name)]
    return nearest(name, alike, cutoff=0) or nearest(name, absent, cutoff=_SLIP)
