"""The manual names everything that a user can type, and its links lead somewhere."""

import re
import tomllib
from pathlib import Path
from typing import get_args
from urllib.parse import unquote

import click
import markdown
import pytest
from pydantic import BaseModel
from selectolax.lexbor import LexborHTMLParser

from analysis.outcome import BUILT_IN, Outcome
from analysis.settings import Method
from schoolpeers.cli import main
from schoolpeers.folder.config import Config, OutcomeTable
from schoolpeers.folder.layout import LAYOUTS
from schoolpeers.importers.fetching.addresses import Addresses

ROOT = Path(__file__).parents[2]
PAGES = sorted((ROOT / "docs").rglob("*.md"))
REFERENCE = ROOT / "docs" / "reference"


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def as_on_github(heading, separator):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", separator)


def parsed(page):
    html = markdown.markdown(
        page.read_text(encoding="utf-8"),
        extensions=["fenced_code", "tables", "toc"],
        extension_configs={"toc": {"slugify": as_on_github}},
    )
    return LexborHTMLParser(html)


def in_backticks(pages):
    """An example does not document a name, so blocks of code are left out."""
    return [code.text() for page in pages for code in parsed(page).css(":not(pre) > code")]


def settings_under(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield name
            yield from settings_under(field.annotation)
    for inner in get_args(annotation):
        yield from settings_under(inner)


def keys_in(pages):
    """`peers`, `[years]`, `[[notes]]` and `[sources.KEY]` each name a key."""
    return {code.strip("[]").partition(".")[0] for code in in_backticks(pages)}


def test_every_command_is_documented():
    named = {code.removeprefix("schoolpeers ").split()[0] for code in in_backticks(PAGES)}
    assert set(main.commands) - named == set()


@pytest.mark.parametrize("name", ["", *main.commands])
def test_every_option_is_documented_on_a_page_that_names_its_command(name):
    command = main.commands.get(name, main)
    options = {o.opts[0] for o in command.params if isinstance(o, click.Option)}
    pages = [{word for code in in_backticks([page]) for word in code.split()} for page in PAGES]
    assert options - {word for page in pages if not name or name in page for word in page} == set()


def test_every_setting_is_documented():
    settings = {*settings_under(Config), *settings_under(Addresses)}
    assert {"peers", "cluster_count", "accent", "publisher", "school_ids"} <= settings
    settings -= Outcome.model_fields.keys() - OutcomeTable.model_fields.keys()
    assert settings - keys_in(PAGES) == set()


def test_the_examples_of_settings_can_be_read():
    examples = [*blocks("reference/settings.md", "toml"), *blocks("releasing.md", "toml")]
    config = Config.model_validate(
        tomllib.loads("".join(["years.scored = '2024-25'\n", *examples]))
    )
    assert (config.method.peers, config.notes[0].school_ids) == (15, ("0042",))


def test_the_method_has_the_defaults_that_the_reference_gives():
    tables = (REFERENCE / "settings.md").read_text(encoding="utf-8").partition("## `[method]`")[2]
    given = {}
    for keys, defaults in re.findall(r"^\| (`.*?) \| (.*?) \|", tables, re.MULTILINE):
        values = tomllib.loads(f"row = [{defaults.replace('`', '')}]")["row"]
        given |= dict(zip(keys.replace("`", "").split(", "), values, strict=True))
    assert given == Method().model_dump(mode="json")


def test_the_reference_has_every_column_and_measure():
    columns = {column for layout in LAYOUTS for column in layout.columns}
    assert {*columns, *BUILT_IN} - keys_in([REFERENCE / "data-folder.md"]) == set()


@pytest.mark.parametrize("page", [*sorted(ROOT.glob("*.md")), *PAGES], ids=lambda page: page.name)
def test_every_relative_link_leads_to_a_file_and_a_heading(page):
    for node in parsed(page).css("a[href], img[src]"):
        link = node.attrs.get("href") or node.attrs["src"]
        if re.match(r"[a-z]+:", link):
            continue
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor and target.suffix == ".md":
            assert anchor in {heading.id for heading in parsed(target).css("[id]")}, link
