"""Markdown from content/, with live values in it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from jinja2 import Environment, pass_context
from markdown import Markdown
from markupsafe import Markup, escape

SLOT = "\ue000(\\d+)\ue001"
BLOCK = re.compile(r"\s*<(div|figure|table|section|details|ul|ol|dl|p|aside|nav|pre|h\d)\b")
EXTENSIONS = ["attr_list", "def_list", "md_in_html", "smarty", "tables", "toc"]


@dataclass(frozen=True)
class Words:
    html: Markup
    contents: list[tuple[str, Markup]]
    """The id and text of each second-level heading."""


class WordsRenderer:
    """Values wait in numbered slots while Markdown runs, so no one's name is read as markup."""

    def __init__(self, templates: Environment) -> None:
        self._values: list[str] = []
        # Asking for the context keeps Jinja from filling a slot once, as it compiles.
        hold = pass_context(lambda _context, value: self._hold(value))
        # Trimming would swallow the blank line after a sentence that ends in {% endif %}.
        self._files = templates.overlay(finalize=hold, trim_blocks=False, lstrip_blocks=False)

    def render(self, name: str, names: Mapping[str, object]) -> Words:
        self._values = []
        html = _as_html(self._files.get_template(name).render(names))
        html = re.sub(f"<p>((?:{SLOT}\\s*)+)</p>", self._without_paragraph, html)
        headings = re.findall(r'<h2 id="([^"]*)">(.*?)</h2>', html)
        return Words(self._fill(html), [(anchor, self._fill(text)) for anchor, text in headings])

    def _hold(self, value: object) -> str:
        if value == "":
            return ""
        # Only markup that a template captured can hold slots of its own.
        self._values.append(self._fill(value) if isinstance(value, Markup) else escape(value))
        return f"\ue000{len(self._values) - 1}\ue001"

    def _fill(self, text: str) -> Markup:
        return Markup(re.sub(SLOT, lambda slot: self._values[int(slot[1])], text))

    def _without_paragraph(self, paragraph: re.Match[str]) -> str:
        """A figure or a table cannot be inside a paragraph."""
        is_block = BLOCK.match(self._values[int(paragraph[2])])
        return paragraph[1] if is_block else paragraph[0]


# With its values in slots, a passage is the same text on every school's page.
@lru_cache(maxsize=64)
def _as_html(text: str) -> str:
    return Markdown(extensions=EXTENSIONS).convert(text)
