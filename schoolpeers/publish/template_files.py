"""Finding templates and words, the newsroom's own first, and explaining a mistake in one."""

import traceback
from importlib.resources import files
from pathlib import Path
from types import FrameType

from jinja2 import FunctionLoader, TemplateError, TemplateNotFound, TemplateSyntaxError
from jinja2.loaders import split_template_path

from schoolpeers.errors import UserError
from schoolpeers.folder.sheets import read_text

KINDS = ("templates", "content")
# `{% extends "built-in/base.html" %}` lets a newsroom's base.html change one block of ours.
BUILT_IN = "built-in"


def search_path(data_folder: Path, kind: str) -> list[Path]:
    """Where `templates` or `content` are looked for: the newsroom's own first."""
    return [data_folder / kind, Path(str(files(f"schoolpeers.{kind}")))]


def has_own_templates(data_folder: Path) -> bool:
    """Whether the newsroom has files that Jinja runs. Its assets are only copied."""
    own = (file for kind in KINDS for file in (data_folder / kind).rglob("[!.]*"))
    return any(f.is_file() and data_folder / "templates/assets" not in f.parents for f in own)


def template_loader(data_folder: Path) -> FunctionLoader:
    own, built_in = zip(*(search_path(data_folder, kind) for kind in KINDS), strict=True)

    def load(name: str) -> tuple[str, str, None] | None:
        parts = split_template_path(name)
        ours_only = parts[:1] == [BUILT_IN]
        for folder in built_in if ours_only else (*own, *built_in):
            file = folder.joinpath(*parts[ours_only:])
            if file.is_file():
                text = read_text(file) if folder in own else file.read_text(encoding="utf-8")
                return text, str(file), None
        return None

    return FunctionLoader(load)


def explain(error: Exception, data_folder: Path) -> UserError | None:
    """The file and line of a mistake in a template; None where the fault is the program's."""
    own, built_in = zip(*(search_path(data_folder, kind) for kind in KINDS), strict=True)
    frames = [_place(frame, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    theirs = [frame for frame in frames if set(own).intersection(frame[0].parents)]
    every = [frame for frame in frames if {*own, *built_in}.intersection(frame[0].parents)]
    if not (theirs or (every and isinstance(error, TemplateError))):
        return None
    places = [every[-1]] if isinstance(error, TemplateSyntaxError) else [*theirs[-1:], every[-1]]
    where = ", which leads to ".join(dict.fromkeys(f"{file}, line {at}" for file, at in places))
    return UserError(f"{where}: {_what(error)}")


def _place(frame: FrameType, line: int) -> tuple[Path, int]:
    """Jinja turns a page's frames into template lines, but not those of a macro called directly."""
    if template := frame.f_globals.get("__jinja_template__"):
        line = template.get_corresponding_lineno(line)
    return Path(frame.f_code.co_filename), line


def _what(error: Exception) -> str:
    if isinstance(error, TemplateNotFound):
        return f"there is no template called {error.name}."
    if isinstance(error, RecursionError):
        return f'it extends or includes itself. To build on ours, name it "{BUILT_IN}/…".'
    return str(error.message if isinstance(error, TemplateError) else error)
