"""A newsroom's own name, look, words and templates, from its data folder."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from schoolpeers.cli import main
from schoolpeers.errors import UserError
from schoolpeers.pages.site import Site
from schoolpeers.publish.build import load_site
from tests.pages import all_pages
from tests.reading import text_of

GUIDE = "guide/index.html"
LOGO = '<svg xmlns="http://www.w3.org/2000/svg"/>'


def in_folder(site, folder):
    """The same results, with the words and templates of another folder."""
    shown = site.shown
    return all_pages(Site(replace(shown, dataset=replace(shown.dataset, folder=folder))))


def test_its_name_logo_and_colours_are_on_the_pages_and_charts(town, save):
    save(town / "Mark.SVG", LOGO)
    with (town / "dataset.toml").open("a", encoding="utf-8") as settings:
        settings.write('\n[site]\nname = "Post & Bugle"\nlogo = "Mark.SVG"\naccent = "#123456"\n')
    pages = all_pages(load_site(town, draft=False))
    home = pages["index.html"]()
    assert "Post & Bugle" in text_of(home, ".brand")
    assert "Source: Post & Bugle analysis" in text_of(home)
    assert "--accent:#123456" in home
    assert 'fill="#123456"' in home
    assert 'src="../assets/logo.svg"' in pages[GUIDE]()
    assert pages["assets/logo.svg"]() == LOGO.encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_its_words_replace_ours_however_they_were_saved(example_site, tmp_path, save, encoding):
    save(tmp_path / "content/guide.md", "## Ask Peña\n\nWe use {{ years.latest }}.", encoding)
    html = in_folder(example_site, tmp_path)[GUIDE]()
    assert text_of(html, "h2") == "Ask Peña"
    assert "We use 2024-25." in html


def test_its_template_can_change_one_block_of_ours(example_site, tmp_path, save):
    own = '{% extends "built-in/base.html" %}{% block search %}<p>Tip us</p>{% endblock %}'
    save(tmp_path / "templates/base.html", own)
    save(tmp_path / "templates/assets/own.css", "h1 {}")
    pages = in_folder(example_site, tmp_path)
    assert "Tip us" in text_of(pages[GUIDE](), "header")
    assert "Glossary" in text_of(pages[GUIDE]())
    assert pages["assets/own.css"]() == b"h1 {}"


def test_every_built_in_page_is_the_same_in_the_sandbox(example_preview, tmp_path, save):
    save(tmp_path / "templates/partials/footer.html", "")
    plain = {path: render() for path, render in all_pages(example_preview).items()}
    sandboxed = in_folder(example_preview, tmp_path)
    assert [path for path in plain if plain[path] != sandboxed[path]()] == []


@pytest.mark.parametrize(
    ("file", "mistake", "says"),
    [
        ("content/guide.md", "{{ years.latest", "end of"),
        ("content/guide.md", "{{ yeers.latest }}", "'yeers' is undefined"),
        ("content/guide.md", "{{ 1 | percnt }}", "percnt"),
        ("content/guide.md", "{{ 1 / 0 }}", "division by zero"),
        ("content/guide.md", "{{ config.name | percent }}", "str"),
        ("templates/partials/footer.html", "{% endif %}", "endif"),
        ("templates/partials/footer.html", '{% include "nope.html" %}', "no template called nope"),
        ("templates/partials/footer.html", "{{ config.nmae }}", "nmae"),
        ("templates/base.html", '{% extends "base.html" %}', "built-in/"),
    ],
)
def test_a_mistake_names_its_file_and_line(example_site, tmp_path, save, file, mistake, says):
    save(tmp_path / file, f"One\n\n{mistake}")
    with pytest.raises(UserError) as error:
        in_folder(example_site, tmp_path)[GUIDE]()
    assert error.value.message.startswith(f"{tmp_path / file}, line 3")
    assert says in error.value.message


def test_its_template_cannot_drop_the_previews_banner(example_preview, tmp_path, save):
    save(tmp_path / "templates/base.html", "{% block main %}{% endblock %}")
    with pytest.raises(UserError, match="A preview page must say"):
        in_folder(example_preview, tmp_path)[GUIDE]()


def test_a_mistake_stops_a_build_without_a_traceback(town, tmp_path, save):
    save(town / "templates/partials/footer.html", "\n{{ config.nmae }}")
    result = CliRunner().invoke(main, ["--data", str(town), "--out", str(tmp_path / "out")])
    assert isinstance(result.exception, SystemExit)
    assert "footer.html, line 2" in result.output
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "reach",
    [
        "{{ site.shown.preview }}",
        "{{ href.__wrapped__.__globals__ }}",
        "{{ lipsum.__globals__ }}",
        "{{ config.parse_file('dataset.toml') }}",
        "{{ (config | attr('parse_raw'))('{}') }}",
        '{% include "../checkpoint.toml" %}',
    ],
)
def test_its_template_cannot_reach_past_what_the_page_is_given(example_site, tmp_path, save, reach):
    save(tmp_path / "checkpoint.toml", "held back")
    save(tmp_path / "templates/partials/footer.html", reach)
    with pytest.raises(UserError, match=r"is undefined|is unsafe|no template called"):
        in_folder(example_site, tmp_path)[GUIDE]()


@pytest.mark.parametrize(
    ("file", "text", "printed"),
    [
        ("content/guide.md", "## Ask {#desk}\n\nKept {# a comment #}", '<h2 id="desk">Ask</h2>'),
        ("content/guide.md", "{#no space#}{#nor {{ here }} #}Kept", "<p>Kept</p>"),
        ("templates/partials/head.html", "@media print{#desk{top:0}} Kept", "{#desk{top:0}}"),
        ("templates/partials/head.html", "{% raw %}a{#b c{}}{% endraw %} Kept", "a{#b c{}} "),
    ],
)
def test_an_id_after_a_brace_is_not_a_comment(example_site, tmp_path, save, file, text, printed):
    save(tmp_path / file, text)
    html = in_folder(example_site, tmp_path)[GUIDE]()
    assert printed in html
    assert "Kept" in html


@pytest.mark.parametrize("file", ["content/correction.md", "templates/school/no-longer.html"])
def test_a_file_that_no_page_uses_stops_the_build_by_name(town, tmp_path, save, file):
    save(town / "templates/partials/footer.html", '{% include "ours/desk.html" %}')
    for used in ("templates/ours/desk.html", "templates/assets/ours.css", "content/.DS_Store"):
        save(town / used, "")
    save(town / file, "We were wrong.")
    result = CliRunner().invoke(main, ["--data", str(town), "--out", str(tmp_path / "out")])
    assert result.exit_code == 1
    assert [line.strip() for line in result.output.splitlines() if line[:2] == "  "] == [
        str(town / file)
    ]


def test_every_documented_name_filter_and_partial_works(town, tmp_path, save):
    said = (
        "{{ config.name }} {{ years.latest }} {{ method.z_flag | as_set }} {{ is_preview }}"
        " {{ label('pct_white') }} {{ label.sector('charter') }} {{ 1.26 | percent(1) }}"
        " {{ 2 | points }} {{ 2 | signed }} {{ 1200 | number }} {{ 2 | count('school') }}"
        " {{ years.endpoint | listed }} {{ href(root, 'index.html') == link('index.html') }}"
    )
    article = '{% extends "built-in/article.html" %}{% block main %}Us {{ super() }}{% endblock %}'
    save(town / "templates/article.html", article)
    save(town / "templates/assets/ours.css", "h1 {}")
    save(town / "templates/partials/head.html", """<link href="{{ link('assets/ours.css') }}">""")
    for file in ("templates/partials/footer.html", "content/corrections.md"):
        save(town / file, said)
    result = CliRunner().invoke(main, ["--data", str(town), "--out", str(tmp_path / "out")])
    assert result.exit_code == 0, result.output
    html = (tmp_path / "out/corrections/index.html").read_text("utf-8")
    printed = (
        "2024-25 2 False white charter 1.3% 2.0 points +2.0 1,200 2 schools"
        " 2023-24 and 2024-25 True"
    )
    assert printed in text_of(html) and printed in text_of(html, "footer")
    assert text_of(html).startswith("Us ") and 'href="../assets/ours.css"' in html


def test_a_copy_of_an_earlier_script_stops_the_build(example_site, tmp_path, save):
    script = "assets/compare.js"
    todays = in_folder(example_site, tmp_path)[script]().decode() + "// Ours."
    save(tmp_path / "templates" / script, todays)
    assert b"// Ours." in in_folder(example_site, tmp_path)[script]()
    save(tmp_path / "templates" / script, todays.partition("\n")[2])
    with pytest.raises(UserError, match=r"compare\.js .* Delete it, or redo your edits"):
        in_folder(example_site, tmp_path)
