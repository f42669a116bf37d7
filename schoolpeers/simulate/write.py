"""Save a simulated city as a data folder."""

import json
from pathlib import Path

import tomlkit

from schoolpeers.errors import UserError
from schoolpeers.simulate.city import City


def write_city(city: City, folder: Path) -> None:
    """Write into a new or empty folder, and no other."""
    files = {
        f"{name}.csv": table.to_csv(index=False, lineterminator="\n")
        for name, table in city.tables.items()
    }
    files["boundaries.geojson"] = json.dumps(city.boundaries, separators=(",", ":")) + "\n"
    # Last, so that a write that was cut short does not open as a smaller city.
    files["dataset.toml"] = tomlkit.dumps(city.settings)
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise UserError(f"{folder} already has files in it. Name a new or empty folder.")
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
