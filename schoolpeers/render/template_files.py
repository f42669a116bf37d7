"""Finding templates and words: the newsroom's own first, then the project's."""

import re
from importlib.resources import files
from pathlib import Path

from jinja2 import FunctionLoader

from schoolpeers.errors import UserError
from schoolpeers.folder.sheets import read_text

KINDS = ("templates", "content")
ASSETS = "assets"
# `{% extends "built-in/base.html" %}` lets a newsroom's base.html change one block of ours.
BUILT_IN = "built-in/"
# A newsroom may add a language to the readers' look-up: `lookup/fr.toml`, `lookup/zh-Hans.toml`.
LANGUAGE_FILE = re.compile(r"lookup/[a-z]{2,3}(-[a-z0-9]{2,8})*\.toml$", re.IGNORECASE)
# Hidden files, editors' backups and what a file browser leaves.
LITTER = re.compile(r"[.~#].*|.*~|.*\.(bak|orig)|thumbs\.db|desktop\.ini", re.IGNORECASE)
# `{#desk}` is a heading's id in Markdown and `{#desk{` is CSS, but Jinja would start a comment.
RAW_BLOCK_OR_ID = re.compile(
    r"(\{%[-+]?\s*raw\b.*?endraw)|\{#(?=[A-Za-z_](?:(?!#\})[^{}\n])*(?:\}|\{(?![{%])))", re.DOTALL
)


def built_in_folder(kind: str) -> Path:
    return Path(str(files(f"schoolpeers.{kind}")))


def files_under(folder: Path) -> dict[str, Path]:
    """By their names from `folder`."""
    found = {file.relative_to(folder).as_posix(): file for file in sorted(folder.rglob("*"))}
    return {
        name: file
        for name, file in found.items()
        if file.is_file() and not any(map(LITTER.fullmatch, name.split("/")))
    }


def template_files(*folders: Path) -> dict[str, Path]:
    """Those that Jinja may run. Assets are only copied."""
    return {
        name: file
        for folder in folders
        for name, file in files_under(folder).items()
        if not (folder.name == "templates" and name.startswith(f"{ASSETS}/"))
    }


def own_files(data_folder: Path) -> dict[str, Path]:
    return template_files(*(data_folder / kind for kind in KINDS))


def built_in_files() -> dict[str, Path]:
    return template_files(*map(built_in_folder, KINDS))


def template_loader(data_folder: Path) -> FunctionLoader:
    ours = built_in_files()
    by_name = ours | {BUILT_IN + name: file for name, file in ours.items()} | own_files(data_folder)

    def load(name: str) -> tuple[str, str, None] | None:
        if name not in by_name:
            return None
        source = RAW_BLOCK_OR_ID.sub(_as_text, read_text(by_name[name]))
        return source, str(by_name[name]), None

    return FunctionLoader(load)


def _as_text(match: re.Match[str]) -> str:
    return match[1] or "{% raw %}{#{% endraw %}"


def stop_if_unused(data_folder: Path) -> None:
    """A misnamed correction would otherwise go unpublished, with no word of it."""
    own, ours = own_files(data_folder), built_in_files()
    texts = {name: read_text(file) for name, file in own.items()}
    unused = [
        file
        for name, file in own.items()
        if name not in ours
        and not LANGUAGE_FILE.match(name)
        and not any(name in text for by, text in texts.items() if by != name)
    ]
    if unused:
        raise UserError(
            "No page uses these files of yours:\n"
            + "".join(f"  {file}\n" for file in unused)
            + "Give each the name of the project's file that it replaces, include it from one that"
            " does, or move it out of the folder. If it is a copy from an earlier release, the"
            " changelog says what took its place."
        )
