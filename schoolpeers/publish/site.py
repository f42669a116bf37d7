"""What every section renders with: the edition, the templates and the words."""

from collections.abc import Callable
from functools import cached_property, partial
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from schoolpeers.publish import formats, links
from schoolpeers.publish.charts import Palette, render_chart
from schoolpeers.publish.gate import Edition
from schoolpeers.publish.labels import Labels
from schoolpeers.publish.words import Words, render_words

if TYPE_CHECKING:
    import altair as alt

Pages = dict[str, Callable[[], str | bytes]]


def search_path(data_folder: Path, kind: str) -> list[Path]:
    """Where `templates` or `content` are looked for: the newsroom's own first."""
    return [data_folder / kind, Path(str(files(f"schoolpeers.{kind}")))]


class Site:
    def __init__(self, edition: Edition, base_url: str = "") -> None:
        self.edition = edition
        self.config = edition.dataset.config
        self.base_url = base_url and base_url.rstrip("/") + "/"
        self.label = Labels(self.config.labels)
        self.palette = Palette.of(self.config.site)
        schools = edition.facts.tables.schools
        self.areas = {kind: links.area_paths(kind, schools[kind]) for kind in links.AREA_FOLDERS}
        logo = self.config.site.logo
        self.logo = logo and f"assets/logo{Path(logo).suffix.lower()}"
        self.templates = self._environment()

    def render(self, template: str, path: str, /, **context: Any) -> str:
        """The page at `path`. Its template extends base.html, which needs title and description."""
        return self.templates.get_template(template).render(self._place(path) | context)

    def words(self, name: str, path: str, /, **context: Any) -> Words:
        """A file of content/, for the page at `path`. `ui` holds the macros of ui.html."""
        return render_words(self.templates, name, {"ui": self.ui} | self._place(path) | context)

    def chart(self, chart: "alt.TopLevelMixin", name: str, description: str) -> Markup:
        return render_chart(chart, name, description, self.palette)

    def macros(self, template: str) -> Any:
        """The macros of an HTML template, to call from Python or to hand to `words`."""
        return self.templates.get_template(template).module

    @cached_property
    def ui(self) -> Any:
        return self.macros("ui.html")

    def _place(self, path: str) -> dict[str, Any]:
        root = links.root_from(path)
        return {"path": path, "root": root, "link": partial(links.href, root)}

    def _environment(self) -> Environment:
        folder = self.edition.dataset.folder
        loaders = [FileSystemLoader(search_path(folder, kind)) for kind in ("templates", "content")]
        environment = Environment(
            loader=ChoiceLoader(loaders),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        environment.filters.update(formats.FILTERS)
        environment.tests["known"] = formats.known
        environment.globals.update(
            config=self.config,
            years=self.config.years,
            method=self.config.method,
            label=self.label,
            areas=self.areas,
            logo=self.logo,
            base_url=self.base_url,
            is_preview=self.edition.preview is not None,
            has_lists=self.edition.verdicts is not None,
            uses_race=self.edition.model.race,
            href=links.href,
            school_path=links.school_path,
        )
        return environment
