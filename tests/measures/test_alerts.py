import pandas as pd
import pytest

from analysis.alerts import alerts
from tests.measures.paper import METHOD, YEARS, panel, row


@pytest.mark.parametrize(
    ("rows", "kinds"),
    [
        ([row("a")], []),
        ([row("a", rate=99)], []),
        ([row("a", rate=99.1)], ["extreme"]),
        ([row("a", rate=0.9)], ["extreme", "far_under"]),
        ([row("a", rate=10)], []),
        ([row("a", rate=9.9)], ["far_under"]),
        ([row("a", students=120)], ["turnover"]),
        ([row("a", students=119)], []),
        ([row("a", students=99)], ["small"]),
        ([row("a", "2023-24", rate=12.3), row("a", rate=32.3)], ["swing"]),
        ([row("a", "2023-24", rate=12.4), row("a", rate=32.3)], []),
        ([row("a", "2022-23", rate=90), row("a")], []),
        ([row("a", "2020-21", rate=100), row("a", "2021-22")], []),
    ],
)
def test_each_alert_at_its_boundary(rows, kinds):
    expected = pd.DataFrame({"school_id": ["a"], "year": ["2024-25"], "expected": [30.0]})
    assert alerts(panel(rows), expected, YEARS, METHOD)["kind"].tolist() == kinds
