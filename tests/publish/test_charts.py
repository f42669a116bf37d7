import altair as alt
import pandas as pd

from schoolpeers.figures import vega
from schoolpeers.figures.palette import Palette


def draw(title="x"):
    data = pd.DataFrame({"x": [1, 41.98765], "name": ["Alder", "Birch"]})
    chart = (
        alt.Chart(data).mark_point(clip=True).encode(x=alt.X("x:Q", title=title), tooltip="name:N")
    )
    return vega.draw(chart, "dots", Palette("#000000", "#111111")).marks


def test_a_chart_carries_none_of_its_data():
    svg = draw()
    assert "<path" in svg
    assert "Birch" not in svg
    assert "41.98" not in svg


def test_a_chart_does_not_depend_on_those_drawn_before_it():
    assert 'id="dots-0"' in draw("First")
    assert draw("Second") == draw("First").replace("First", "Second")
