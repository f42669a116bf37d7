"""Markdown from content/, with live values in it."""

import re
from dataclasses import dataclass
from typing import Any

from jinja2 import Environment
from markdown import Markdown
from markupsafe import Markup, escape

SLOT = "\ue000(\\d+)\ue001"
BLOCK = re.compile(r"\s*<(div|figure|table|section|details|ul|ol|dl|p|aside|nav|pre|h\d)\b")


@dataclass(frozen=True)
class Words:
    html: Markup
    contents: list[tuple[str, Markup]]
    """The id and text of each second-level heading."""


def render_words(environment: Environment, name: str, context: dict[str, Any]) -> Words:
    """Values wait in numbered slots while Markdown runs, so no one's name is read as markup."""
    values: list[str] = []

    def fill(text: str) -> str:
        return re.sub(SLOT, lambda slot: values[int(slot[1])], text)

    def hold(value: object) -> str:
        if value == "":
            return ""
        # Only markup that a template captured can hold slots of its own.
        values.append(fill(value) if isinstance(value, Markup) else escape(value))
        return f"\ue000{len(values) - 1}\ue001"

    def unwrap(paragraph: re.Match[str]) -> str:
        is_block = BLOCK.match(values[int(paragraph[2])])
        return paragraph[1] if is_block else paragraph[0]

    # Trimming would swallow the blank line after a sentence that ends in {% endif %}.
    source = environment.overlay(finalize=hold, trim_blocks=False, lstrip_blocks=False)
    markdown = Markdown(
        extensions=["attr_list", "def_list", "md_in_html", "smarty", "tables", "toc"]
    )
    html = markdown.convert(source.get_template(name).render(context))
    html = re.sub(f"<p>((?:{SLOT}\\s*)+)</p>", unwrap, html)
    headings = re.findall(r'<h2 id="([^"]*)">(.*?)</h2>', html)
    return Words(Markup(fill(html)), [(anchor, Markup(fill(text))) for anchor, text in headings])
