import altair as alt
import pandas as pd

from schoolpeers.publish.charts import Palette, render_chart


def draw():
    data = pd.DataFrame({"x": [1, 41.98765], "name": ["Alder", "Birch"]})
    chart = alt.Chart(data).mark_point(clip=True).encode(x="x:Q", tooltip="name:N")
    return render_chart(chart, "dots", 'Two "dots"', Palette("#000000", "#111111"))


def test_a_chart_carries_its_description_and_none_of_its_data():
    svg = draw()
    assert 'aria-label="Two &#34;dots&#34;"' in svg
    assert "Birch" not in svg
    assert "41.98" not in svg


def test_a_chart_is_the_same_bytes_each_time():
    assert draw() == draw()
    assert 'id="dots-0"' in draw()
