"""A district's total must not give away a tiny school whose own rate is hidden."""

from dataclasses import replace

import pandas as pd
import pytest

from analysis.hidden_schools import without_telling_totals
from tests.measures.paper import row, tables


def kept(hidden, total, area="Elm", rate=None):
    """Elm has a school of 100 students with a rate, and one of `hidden` students."""
    rows = [row("a", district="Elm"), row("b", district="Elm", students=hidden, rate=rate)]
    totals = pd.DataFrame({"area": area, "year": ["2023-24", "2024-25"], "students": total})
    totals = totals.astype({"students": float})
    groups = pd.concat([totals.assign(group="all"), totals.assign(group="male", students=50)])
    found = without_telling_totals(replace(tables(rows), totals=totals, group_totals=groups))
    assert set(found.totals["year"]) == set(found.group_totals["year"])
    return found.totals["year"].tolist()


@pytest.mark.parametrize(
    ("hidden", "total", "area"),
    [(7, 107, "Elm"), (None, 109, "Elm"), (7, None, "Elm"), (1, 101, "The state")],
)
def test_a_total_that_leaves_under_ten_hidden_students_is_dropped_for_that_year(
    hidden, total, area
):
    assert kept(hidden, total, area) == ["2023-24"]


@pytest.mark.parametrize(
    ("hidden", "total", "rate"), [(10, 110, None), (7, 130, None), (7, 110, 20), (None, None, None)]
)
def test_any_other_total_is_kept(hidden, total, rate):
    assert kept(hidden, total, rate=rate) == ["2023-24", "2024-25"]
