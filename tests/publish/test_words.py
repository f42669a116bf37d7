import pytest
from jinja2 import DictLoader, Environment
from markupsafe import Markup, escape

from schoolpeers.render.words import WordsRenderer


def words(source, **context):
    environment = Environment(loader=DictLoader({"a.md": source}), autoescape=True)
    return WordsRenderer(environment).render("a.md", context)


@pytest.mark.parametrize(
    "name", ["<script>", "*A* [b](javascript:c)", "# 1\n\n- x", "\ue0000\ue001"]
)
def test_a_name_is_never_read_as_markup(name):
    assert words("*At* {{ name }}.", name=name).html == f"<p><em>At</em> {escape(name)}.</p>"


def test_a_block_of_html_is_not_wrapped_in_a_paragraph():
    assert words("{{ chart }}", chart=Markup("<figure>*</figure>")).html == "<figure>*</figure>"


def test_the_contents_list_second_level_headings():
    assert words("## In {{ year }} {: #now }\n\n### Less", year=1).contents == [("now", "In 1")]
