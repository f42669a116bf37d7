import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schoolpeers import formats


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        (formats.percent(12.5), "13%"),
        (formats.percent(100 * 29 / 200), "15%"),
        (formats.percent(0.3), "0.3%"),
        (formats.percent(99.6), "99.6%"),
        (formats.percent(0), "0%"),
        (formats.percent(0.03), "under 0.1%"),
        (formats.percent(99.97, 1), "over 99.9%"),
        (formats.percent(math.nan), "–"),
        (formats.signed(-0.04), "0.0"),
        (formats.signed(-2.25), "−2.3"),
        (formats.signed(2), "+2.0"),
        (formats.points(-1, 0), "1 point"),
        (formats.count(1, "school"), "1 school"),
        (formats.count(1204, "school"), "1,204 schools"),
        (formats.published(95, "above"), "over 95%"),
        (formats.published(22.2, "below"), "under 22.2%"),
        (formats.published(math.nan, "suppressed"), "suppressed"),
        (formats.published(math.nan, "missing"), "not reported"),
        (formats.listed("abc"), "a, b and c"),
        (
            " ".join(map(formats.ordinal, (1, 2, 3, 11, 12, 21, 100))),
            "1st 2nd 3rd 11th 12th 21st 100th",
        ),
    ],
)
def test_each_kind_of_number(printed, expected):
    assert printed == expected


@given(st.floats(0, 100), st.floats(0, 100))
def test_a_printed_difference_is_that_of_the_printed_numbers(a, b):
    def tenths(value):
        return int(formats.number(value, 1).replace(".", "").replace("−", "-"))

    assert tenths(formats.difference(a, b)) == tenths(a) - tenths(b)
