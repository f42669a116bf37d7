"""Follow every link of a built site."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser

ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
# A fragment with other characters holds a script's state, and is not a place in the page.
ANCHOR = re.compile(r"[\w-]+")


@dataclass
class Links:
    """Gathers pages, then resolves each distinct link once."""

    base_url: str
    anchors: dict[str, set[str]] = field(default_factory=dict)
    pages: dict[tuple[str, str], list[str]] = field(default_factory=lambda: defaultdict(list))
    """By the folder that a link starts from and the link: the pages that have it."""

    def add(self, path: str, tree: LexborHTMLParser) -> None:
        self.anchors[path] = {node.id or "" for node in tree.css("[id]")}
        folder, _, file = path.rpartition("/")
        above = posixpath.dirname(folder) if folder else ".."
        found = {node.attrs[key] or "" for key in ("href", "src") for node in tree.css(f"[{key}]")}
        for link in found:
            if link.startswith("../"):
                # Filed under the parent folder, so that all school pages' links are checked once.
                self.pages[above, link[3:]].append(path)
            else:
                self.pages[folder, file + link if link[:1] in "#?" else link].append(path)

    def check(self, files: Collection[str]) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
        """The files that are missing, then the anchors; each with the pages that link to it."""
        no_file: dict[str, set[str]] = defaultdict(set)
        no_anchor: dict[str, set[str]] = defaultdict(set)
        for (folder, link), pages in self.pages.items():
            address, _, fragment = link.strip().partition("#")
            target = self._target(folder, unquote(address.partition("?")[0]))
            if target is None:
                continue
            if target not in files and (index := posixpath.join(target, "index.html")) in files:
                target = index
            if target not in files:
                no_file[target].update(pages)
            elif ANCHOR.fullmatch(fragment) and fragment not in self.anchors.get(
                target, [fragment]
            ):
                no_anchor[f"{target}#{fragment}"].update(pages)
        return no_file, no_anchor

    def _target(self, folder: str, address: str) -> str | None:
        """A path from the top of the site, or None for a link that leaves it on purpose."""
        for top in (self.base_url, urlsplit(self.base_url).path or "/"):
            if top and address.startswith(unquote(top)) and not address.startswith("//"):
                folder, address = "", address.removeprefix(unquote(top))
                break
        if ELSEWHERE.match(address):
            return None
        path = posixpath.normpath(posixpath.join(folder, address))
        return "" if path == "." else path
