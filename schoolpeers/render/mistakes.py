"""Tell a newsroom where its template or its words went wrong."""

import traceback
from pathlib import Path

from jinja2 import TemplateError, TemplateNotFound, TemplateSyntaxError

from schoolpeers.errors import UserError
from schoolpeers.render.template_files import BUILT_IN, built_in_files, own_files

COPY_AGAIN = (
    "A copy of an earlier release's file may no longer fit: delete it, or make your edits again"
    " in a copy of today's."
)


def explain(error: Exception, data_folder: Path) -> UserError | None:
    """The file and line of the mistake; None where the fault is the program's."""
    own, ours = own_files(data_folder), built_in_files()
    frames = [(Path(f.filename), f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    theirs = [frame for frame in frames if frame[0] in own.values()]
    every = [frame for frame in frames if frame in theirs or frame[0] in ours.values()]
    if not (own and every):
        return None
    places = every[-1:] if isinstance(error, TemplateSyntaxError) else [*theirs[-1:], every[-1]]
    where = ", which leads to ".join(dict.fromkeys(f"{file}, line {at}" for file, at in places))
    lines = [f"{where}: {_what(error)}"]
    if not theirs:
        lines.append(f"Your folder replaces or adds {', '.join(own)}.")
    if not isinstance(error, TemplateSyntaxError | RecursionError):
        lines.append(COPY_AGAIN)
    return UserError("\n".join(lines))


def _what(error: Exception) -> str:
    if isinstance(error, TemplateNotFound):
        return f"there is no template called {error.name}."
    if isinstance(error, RecursionError):
        return f'it extends or includes itself. To build on ours, name it "{BUILT_IN}…".'
    return str(error.message if isinstance(error, TemplateError) else error)
