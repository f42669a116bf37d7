"""Render a page from its view."""

from functools import lru_cache, partial
from typing import Any

from jinja2 import Environment, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment
from pydantic import BaseModel

from schoolpeers import formats
from schoolpeers.errors import UserError
from schoolpeers.figures.lettering import wrapped
from schoolpeers.figures.palette import Palette
from schoolpeers.release.paths import PRELIMINARY
from schoolpeers.render.mistakes import explain
from schoolpeers.render.script_data import script_json
from schoolpeers.render.table_rows import table_rows
from schoolpeers.render.template_files import own_files, template_loader
from schoolpeers.render.words import Words, WordsRenderer
from schoolpeers.render.workbook import workbook_bytes
from schoolpeers.views import links
from schoolpeers.views.figure import Drawing
from schoolpeers.views.labels import Labels
from schoolpeers.views.page import File, Page, SiteView
from schoolpeers.views.workbook import Workbook

IN_CONTENT = ("figure", "figures", "table", "tables", "bullets")
CACHED = 50_000


class Renderer:
    def __init__(self, site: SiteView) -> None:
        self._site = site
        self._templates = _environment(site)
        self._words = WordsRenderer(self._templates)

    def render(self, path: str, file: File) -> str | bytes:
        if isinstance(file, Workbook):
            return workbook_bytes(file)
        if not isinstance(file, Page):
            return file
        try:
            text = self._render_page(path, file)
        except UserError:
            raise
        except Exception as error:
            if mistake := explain(error, self._site.folder):
                raise mistake from error
            raise
        must_be_marked = self._site.is_preview and path.endswith(".html")
        if must_be_marked and not (PRELIMINARY in text and "noindex" in text):
            raise UserError(
                f'A preview page must say "{PRELIMINARY}" and be noindex, and {path} is not. Start'
                f' your {file.template} or base.html with {{% extends "built-in/base.html" %}}.'
            )
        return text

    def _render_page(self, path: str, page: Page) -> str:
        root = links.root_from(path, self._site.base_url)
        names = {"path": path, "root": root, "link": partial(links.href, root), "page": page.view}
        words = partial(self._render_words, names)
        return self._templates.get_template(page.template).render(
            names,
            title=page.title,
            description=page.description,
            words=words(page.content) if page.content else None,
            passage=lambda name: words(name).html,
        )

    def _render_words(self, names: dict[str, Any], name: str) -> Words:
        """Content can print a figure or a table without importing a macro."""
        module = self._templates.get_template("in-content.html").module
        macros = {each: partial(getattr(module, each), names["root"]) for each in IN_CONTENT}
        return self._words.render(name, macros | names)


class _Sandbox(SandboxedEnvironment):
    """Where a newsroom's templates run, so that they cannot open files or run Python."""

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        # The settings inherit methods from pydantic that read files.
        inherited = isinstance(obj, BaseModel) and hasattr(BaseModel, attr)
        return not inherited and super().is_safe_attribute(obj, attr, value)


def _drawn(environment: Environment, drawing: Drawing, description: str) -> str:
    macros: Any = environment.get_template(drawing.template).module
    return macros.draw(drawing, description)


def _environment(site: SiteView) -> Environment:
    # The sandbox is slower, so the built-in templates alone do without it.
    environment = (_Sandbox if own_files(site.folder) else Environment)(
        loader=template_loader(site.folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
    )
    config = site.config
    environment.filters.update(formats.FILTERS, script_json=script_json, table_rows=table_rows)
    environment.filters.update(drawn=partial(_drawn, environment), wrapped=wrapped)
    # `value | cached(macro)`, for what many pages share: an axis, or a school's row as a peer.
    environment.filters["cached"] = lru_cache(CACHED)(
        lambda value, macro, *more: macro(value, *more)
    )
    environment.tests.update(known=formats.known)
    environment.globals.update(
        config=config,
        years=config.years,
        method=config.method,
        label=Labels(config.labels),
        palette=Palette.of(config.site),
        logo=site.logo,
        base_url=site.base_url,
        is_preview=site.is_preview,
        has_lists=site.has_lists,
        uses_race=site.uses_race,
        warnings=site.warnings,
        preliminary=PRELIMINARY,
        zip=zip,
        href=links.href,
        school_path=links.school_path,
    )
    return environment
