"""A page that is ready to render, and what every page is told of its site."""

from dataclasses import dataclass
from pathlib import Path

from schoolpeers.folder.config import Config
from schoolpeers.views.workbook import Workbook


@dataclass(frozen=True)
class Page:
    template: str
    view: object = None
    """The template and its content call it `page`."""
    title: str = ""
    description: str = ""
    content: str = ""
    """A file of content/. The template gets it, rendered, as `words`."""


File = Page | Workbook | str | bytes
"""A page or a workbook to render, or a file that is finished."""


@dataclass(frozen=True)
class SiteView:
    folder: Path
    """The data folder, where the newsroom's own templates and words are."""
    config: Config
    base_url: str
    logo: str
    """Its path in the site, if there is one."""
    is_preview: bool
    has_lists: bool
    uses_race: bool
    warnings: str
    """For whatever leaves its page: that it is preliminary, or that the schools are fictional."""
