"""Read a built page as a person would."""

import re

from selectolax.lexbor import LexborHTMLParser

SLIPS = re.compile(
    r"\bnan\b|\bNaN\b|\bNone\b(?! [a-z])|\binf\b|<NA>|[−+-]0\.0+(?!\d)"
    r"|(?<![\d.,])(?<!-)1 (?:schools|students|points|years|grades)\b"
    r"|(?<!1)[123]th\b|\b1[123](?:st|nd|rd)\b|–%|\w [.,;](?:\s|$)|(?<!\.)\.\.(?![./])|\{\{|\{%"
)


def text_of(html, selector="main"):
    """The words of each match, with a space wherever a reader would see a break."""
    spaced = re.sub(r"<(?=/?(?:td|th|li|dd|dt|p|div|text|caption|h\d|option|br)\b)", " <", html)
    tree = LexborHTMLParser(spaced)
    tree.strip_tags(["script", "style", "code", "pre"])
    return " ".join(" ".join(node.text() for node in tree.css(selector)).split())


def slips(text):
    """Each slip of wording, with what surrounds it."""
    return [text[max(0, slip.start() - 40) : slip.end() + 20] for slip in SLIPS.finditer(text)]
