import math

import pandas as pd
import pytest

from analysis.usual_range import fit_range, usual_range
from tests.measures.paper import METHOD


def test_each_band_gets_a_range_as_wide_as_it_varies():
    # Expected 50% is an angle of π/4. Every school is ±0.1 from it, or ±0.2 in the high band.
    def rate(angle):
        return 100 * math.sin(math.pi / 4 + angle) ** 2

    spreads = {"elementary": 0.1, "high": 0.2}
    scores = pd.DataFrame(
        {"school_id": f"{band}{n}", "grade_band": band, "rate": rate(spread * (-1) ** n)}
        for band, spread in spreads.items()
        for n in range(20)
    ).assign(students=100.0, expected=50.0)
    ranges = usual_range(scores, fit_range(scores, METHOD))
    assert ranges["range_low"][[0, 20]].tolist() == pytest.approx([rate(-0.1), rate(-0.2)])
    assert ranges["range_high"][[0, 20]].tolist() == pytest.approx([rate(0.1), rate(0.2)])


def test_the_middle_half_holds_half_of_the_schools_and_the_rest_are_in_a_quarter(example_preview):
    rows = example_preview.shown.outcomes["absence"].readings
    over, under = rows["rate"] - rows["middle_high"], rows["middle_low"] - rows["rate"]
    for side, beyond in (("higher", over), ("lower", under)):
        assert (beyond.round(7) >= 0).tolist() == (rows["quarter"] == side).tolist()
        assert abs((rows["quarter"] == side).sum() - len(rows) / 4) <= 1
