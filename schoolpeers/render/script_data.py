"""Data for the browser, as a classic script: a page opened from disk cannot fetch JSON."""

import json


def script_data(name: str, value: object) -> str:
    """A script that sets `window.<name>`. It is ASCII, so no server can misname its encoding."""
    return f"window.{name}={json.dumps(value, separators=(',', ':'), allow_nan=False)};\n"
