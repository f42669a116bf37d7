"""The files that a new data folder starts with."""

from importlib.resources import files
from pathlib import Path

from schoolpeers.folder.layout import LAYOUTS

_COPIED = {
    "dataset.toml": "dataset.toml",
    ".gitignore": "gitignore",
    ".github/workflows/pages.yml": "pages.yml",
}


def start_folder(folder: Path) -> dict[str, bool]:
    """Write each starter file that the folder lacks. Gives, by name, whether it was written."""
    source = files("schoolpeers") / "starter"
    texts = {name: (source / kept).read_text(encoding="utf-8") for name, kept in _COPIED.items()}
    for layout in LAYOUTS:
        if not layout.optional:
            texts[f"{layout.name}.csv"] = ",".join(layout.columns) + "\n"
    return dict(_write_new(folder, name, text) for name, text in texts.items())


def _write_new(folder: Path, name: str, text: str) -> tuple[str, bool]:
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    # A workbook is the table too, and a CSV beside it would be refused.
    same = {path.name, path.name.replace(".csv", ".xlsx")}
    for other in sorted(path.parent.iterdir()):
        if other.name.lower() in same:
            return other.relative_to(folder).as_posix(), False
    with path.open("x", encoding="utf-8", newline="\n") as file:
        file.write(text)
    return name, True
