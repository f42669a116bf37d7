"""Where the marks of a bar chart go."""

from itertools import pairwise

import pytest

from schoolpeers.figures.bars import CELL_WIDTH, Bar, Bars
from schoolpeers.figures.scale import WIDTH


def test_bars_are_in_proportion_and_run_from_zero_to_either_side():
    layout = Bars([Bar("North", 30, "+30"), Bar("South", -10, "-10", mark=30)]).layout()
    north, south = layout.rows
    assert north.width == pytest.approx(3 * south.width, abs=0.3)
    assert north.x == layout.zero == pytest.approx(south.x + south.width)
    assert south.mark == pytest.approx(north.x + north.width)


def test_long_names_and_two_columns_leave_room_for_the_bars():
    rows = [Bar("Consolidated School District " * 9, 50, "50.0%", cells=["+1", "+2"])] * 3
    layout = Bars(rows, cell_headings=["since 2019", "since 2024"]).layout()
    heights = [y for row in layout.rows for y, _ in row.lines]
    assert all(below - above >= 12 for above, below in pairwise(heights))
    assert max(heights) < layout.height
    assert layout.rows[0].width > 70
    assert layout.zero + layout.rows[0].width <= WIDTH - 2 * CELL_WIDTH


def test_values_that_are_all_zero_draw_no_bar():
    assert Bars([Bar("North", 0, "0")]).layout().rows[0].width == 0
