"""What every section renders with: the edition, the templates and the words."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup
from typing_extensions import TypeVar

from schoolpeers import formats
from schoolpeers.errors import UserError
from schoolpeers.publish import links
from schoolpeers.publish.charts import Palette, render_chart
from schoolpeers.publish.gate import EarlyEdition, Edition
from schoolpeers.publish.labels import Labels
from schoolpeers.publish.quick_jinja import QuickEnvironment
from schoolpeers.publish.sandbox import Sandbox
from schoolpeers.publish.template_files import explain, has_own_templates, template_loader
from schoolpeers.publish.words import Words, render_words
from schoolpeers.release.paths import PRELIMINARY

if TYPE_CHECKING:
    import altair as alt

Render = Callable[[], str | bytes]
Pages = dict[str, Render]
"""By path."""
Result = TypeVar("Result")
AnyEdition = TypeVar("AnyEdition", bound=EarlyEdition, covariant=True, default=Edition)


class Site(Generic[AnyEdition]):
    def __init__(self, edition: AnyEdition, base_url: str = "") -> None:
        self.edition = edition
        self.config = edition.dataset.config
        self.base_url = base_url and base_url.rstrip("/") + "/"
        self.label = Labels(self.config.labels)
        self.sector_names = list(map(self.label.sector, self.config.method.adjusted_sectors))
        """Of the sectors that are compared."""
        self.palette = Palette.of(self.config.site)
        schools = edition.facts.tables.schools
        self.areas = {kind: links.area_paths(kind, schools[kind]) for kind in links.AREA_FOLDERS}
        logo = self.config.site.logo
        self.logo = logo and f"assets/logo{Path(logo).suffix.lower()}"
        self.templates = self._environment()

    def render(self, template: str, path: str, /, **context: Any) -> str:
        """The page at `path`. Its template extends base.html, which needs title and description."""
        html = self.templates.get_template(template).render(self._place(path) | context)
        if self.edition.preview and not (PRELIMINARY in html and "noindex" in html):
            raise UserError(
                f'A preview page must say "{PRELIMINARY}" and be noindex, and {path} is not. Start'
                f' your {template} or base.html with {{% extends "built-in/base.html" %}}.'
            )
        return html

    def words(self, name: str, path: str, /, **context: Any) -> Words:
        """A file of content/, for the page at `path`. `ui` holds the macros of ui.html."""
        return render_words(self.templates, name, {"ui": self.ui} | self._place(path) | context)

    def chart(self, chart: "alt.TopLevelMixin", name: str, description: str) -> Markup:
        return render_chart(chart, name, description, self.palette)

    def warnings(self) -> list[str]:
        """For each row of a file that names schools, since it travels without its page."""
        preliminary = [f"{PRELIMINARY}."] if self.edition.preview else []
        return preliminary + (["These schools are fictional."] if self.config.fictional else [])

    def macros(self, template: str) -> Any:
        """The macros of an HTML template, to call from Python or to hand to `words`."""
        return self.templates.get_template(template).module

    def explaining(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """Does the work, and turns a mistake in a template or in the words into a `UserError`."""
        try:
            return work(*arguments)
        except UserError:
            raise
        except Exception as error:
            if mistake := explain(error, self.edition.dataset.folder):
                raise mistake from error
            raise

    @cached_property
    def ui(self) -> Any:
        return self.macros("ui.html")

    def _place(self, path: str) -> dict[str, Any]:
        root = links.root_from(path)
        return {"path": path, "root": root, "link": partial(links.href, root)}

    def _environment(self) -> Environment:
        folder = self.edition.dataset.folder
        # The sandbox is slower, so the built-in templates alone do without it.
        kind = Sandbox if has_own_templates(folder) else QuickEnvironment
        environment = kind(
            loader=template_loader(folder),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            cache_size=-1,
        )
        environment.filters.update(formats.FILTERS)
        environment.tests["known"] = formats.known
        environment.globals.update(
            config=self.config,
            years=self.config.years,
            method=self.config.method,
            label=self.label,
            areas=self.areas,
            sector_names=self.sector_names,
            logo=self.logo,
            base_url=self.base_url,
            is_preview=self.edition.preview is not None,
            preliminary=PRELIMINARY,
            has_lists=self.edition.verdicts is not None,
            uses_race=self.edition.model.race,
            href=links.href,
            school_path=links.school_path,
        )
        return environment


EarlySite = Site[EarlyEdition]
"""For the sections that need no study. A whole site is one too."""


def once_per_edition(work: Callable[[EarlySite], Result]) -> Callable[[EarlySite], Result]:
    """Keeps the latest result, so that sections share it and it outlives an edit in `serve`.

    So the work must not read the site's templates or words.
    """
    kept: list[tuple[EarlyEdition, Result]] = []

    def remembered(site: EarlySite) -> Result:
        if not kept or kept[0][0] is not site.edition:
            kept[:] = [(site.edition, work(site))]
        return kept[0][1]

    return remembered
