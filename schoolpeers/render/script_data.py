"""Data for the browser, as a classic script: a page opened from disk cannot fetch JSON."""

import json

from markupsafe import Markup


def script_data(name: str, value: object) -> str:
    """A script that sets `window.<name>`."""
    return f"window.{name}={script_json(value)};\n"


def script_json(value: object) -> Markup:
    """For a script's own file, never a page: Jinja's `tojson` would spell out every `<` and `>`.

    It is ASCII, so no server can misname its encoding.
    """
    return Markup(json.dumps(value, separators=(",", ":"), allow_nan=False))
