"""The look-up's phrases, and each school's file. tests/browser/test_lookup.py has the rest."""

import re
import tomllib

import pytest

from analysis.outcome import BUILT_IN
from schoolpeers.errors import UserError
from schoolpeers.pages.lookup import WORDING
from schoolpeers.pages.lookup.languages import languages
from schoolpeers.pages.school.lookup import lookup_file
from schoolpeers.pages.school.records import schools_of
from schoolpeers.render.template_files import built_in_files, stop_if_unused

FROM_THE_PAGE = {"noun": "", "source": "", "analyst": ""}


def own_file(folder, name, text):
    (folder / "content/lookup").mkdir(parents=True, exist_ok=True)
    (folder / "content/lookup" / name).write_text(text, "utf-8")


def percentages(text):
    return re.findall(r"[\d.]+%", text)


def test_every_phrase_has_its_values_and_every_doubt_of_the_page_is_there(site, views, tmp_path):
    phrases = languages(tmp_path)["en"].phrases
    for school in schools_of(site).about:
        for result in lookup_file(site, school).view.results:
            page, values = views[school, result.outcome], FROM_THE_PAGE | result.values
            for key in (result.headline, *result.sentences, *dict(result.numbers)):
                used = re.findall(r"\{(\w+)\}", phrases[key])
                assert all(values[name] not in ("", "–") for name in used if name != "noun")
            doubts = [
                phrases[key].format_map(values | own)
                for key, own in result.doubts
                if key.startswith("doubt_")
            ]
            assert doubts == page.doubts


def test_spanish_has_every_phrase_with_its_values_and_every_built_in_outcome():
    english, spanish = (
        tomllib.loads(built_in_files()[f"lookup/{code}.toml"].read_text("utf-8"))
        for code in ("en", "es")
    )
    names = [
        {key: set(re.findall(r"\{\w+\}", text)) for key, text in language["phrases"].items()}
        for language in (english, spanish)
    ]
    del names[0]["doubt_small"], names[0]["doubt_turnover"]
    assert names[0] == names[1]
    wording = {getattr(outcome, field) for outcome in BUILT_IN.values() for field in WORDING}
    assert wording - {""} <= set(spanish["terms"])


def test_a_newsroom_adds_a_language_and_changes_a_phrase(tmp_path):
    before = languages(tmp_path)
    own_file(tmp_path, "fr.toml", '[phrases]\ntitle = "Votre école"\n[terms]\nMath = "Maths"')
    own_file(tmp_path, "es.toml", '[phrases]\ntitle = "Su colegio"')
    stop_if_unused(tmp_path)
    found = languages(tmp_path)
    assert found["es"] == (before["es"].phrases | {"title": "Su colegio"}, before["es"].terms)
    assert found["fr"] == (before["en"].phrases | {"title": "Votre école"}, {"Math": "Maths"})


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[phrases]\ntitel = "x"', "titel"),
        ('[phrases]\nhere = "ici, {année}"', "{année}"),
        ('title = "x"', "[phrases]"),
        ("[phrases]\ntitle = 3", "title"),
        ("[phrases\n", "line 1"),
    ],
)
def test_a_mistake_in_a_language_is_named(tmp_path, text, named):
    own_file(tmp_path, "fr.toml", text)
    with pytest.raises(UserError, match=f"fr.toml.*{re.escape(named)}"):
        languages(tmp_path)
