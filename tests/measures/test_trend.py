import pandas as pd
import pytest

from analysis.breaks import Break
from analysis.trend import trend, unusual_trends
from tests.measures.paper import METHOD, YEARS


def trends(*changes, years=YEARS, unscored_last=0):
    """Sampling errors of 3 and 4 make the margin 2 × 5 = 10 points."""
    rows = [
        {"school_id": str(n), "year": year, "gap": gap, "z": gap / 10, "rate": 50 - gap, "se": se}
        for n, change in enumerate(changes)
        for year, gap, se in (("2022-23", 0.3, 3), ("2023-24", 99, 1), ("2024-25", 0.3 + change, 4))
    ]
    scores = pd.DataFrame(rows).assign(grade_band="high", students=100)
    gone = (scores["year"] == "2024-25") & (scores["school_id"].astype(int) < unscored_last)
    return trend(scores[~gone], years, METHOD)


def test_a_change_of_exactly_the_margin_is_no_clear_change():
    assert trends(10, 10.1, -10, -10.1)["direction"].tolist() == ["", "higher", "", "lower"]


def test_the_change_is_given_in_points_in_z_and_in_the_raw_rate():
    changes = trends(12).iloc[0][["gap_change", "z_change", "rate_change"]]
    assert changes.tolist() == pytest.approx([12, 1.2, -12])


def test_a_listed_trend_is_both_clear_and_large_for_its_band():
    assert unusual_trends(trends(12, *[0] * 8), METHOD)["side"].to_dict() == {"0": "higher"}
    assert unusual_trends(trends(9, *[0] * 8), METHOD).empty
    assert unusual_trends(trends(12, *[8, -8] * 4), METHOD).empty


def test_one_scored_year_gives_no_trend():
    assert trends(12, years=YEARS.model_copy(update={"scored": ("2024-25",)})).empty


def test_there_is_no_trend_across_a_break():
    years = YEARS.with_breaks([Break("absence", "2023-24", frozenset("0"))])
    assert trends(12, 12, years=years).index.tolist() == ["1"]


def test_there_is_no_trend_between_fits_of_largely_different_schools():
    assert len(trends(*[12] * 8, unscored_last=2)) == 6
    assert trends(*[12] * 8, unscored_last=3).empty
