"""The files that a new data folder starts with."""

from importlib.resources import files
from pathlib import Path

from schoolpeers.folder.files import TABLE_FILES, copies_of

_COPIED = {
    "dataset.toml": "dataset.toml",
    ".gitignore": "gitignore",
    ".github/workflows/pages.yml": "pages.yml",
}


def start_folder(folder: Path) -> dict[str, bool]:
    """Write each starter file that the folder lacks. Gives, by name, whether it was written."""
    source = files("schoolpeers") / "starter"
    texts = {name: (source / kept).read_text(encoding="utf-8") for name, kept in _COPIED.items()}
    for name, layout in TABLE_FILES.items():
        if not layout.optional:
            texts[name] = ",".join(layout.columns) + "\n"
    return dict(_write_new(folder, name, text) for name, text in texts.items())


def _write_new(folder: Path, name: str, text: str) -> tuple[str, bool]:
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if there := copies_of(path.parent, path.name):
        return there[0].relative_to(folder).as_posix(), False
    with path.open("x", encoding="utf-8", newline="\n") as file:
        file.write(text)
    return name, True
