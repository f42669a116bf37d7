"""Whether student groups fit inside the total that their source gives."""

from analysis.tables import EVERYONE
from schoolpeers.folder.table import Table


def check_groups(table: Table) -> None:
    values = table.values
    is_total = values["group"] == EVERYONE
    parts = [values[by] for by in (table.layout.key[0], "year", "source")]
    counts = values[["students", "chronically_absent"]]
    totals = counts.where(is_total, axis="index").groupby(parts).transform("max")
    table.mention(
        (counts > totals).any(axis="columns"),
        f"the group has more students, or more absent, than {EVERYONE} of the same source. If they"
        " were counted differently, give each its own source.",
    )
    if "school_id" in values:
        table.mention(
            ~is_total.groupby([values["year"], values["source"]]).transform("any").astype(bool),
            f"no school has a row for {EVERYONE} of that year and source, so its groups are shown"
            " without the rate of all students.",
        )
