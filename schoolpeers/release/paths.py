"""Where the gated parts of a site live, for the pages that make them and the audit."""

LISTS_FOLDER = "lists/"
LISTS_INDEX = "lists/index.html"
FLIPS = "lists/flips/index.html"
PACKET = "checkpoint/index.html"
RECORD = "corrections/record.json"
PRELIMINARY = "Preliminary: not for publication"
NAME_IN_THE_PACKET = "YOUR NAME"
PREVIEW_TABLES = {
    name: f"data/{name}.csv"
    for name in (
        "measures",
        "schools",
        "readings",
        "groups",
        "bakeoff",
        "approaches",
        "approaches-yardsticks",
        "clusters",
    )
}


def list_path(name: str, race: bool | None = None) -> str:
    """Give `race` only for the preview's extra lists, under the model that is not in use."""
    model = "" if race is None else "with-race/" if race else "without-race/"
    return f"{LISTS_FOLDER}{model}{name}/index.html"


def list_csv_path(name: str, race: bool | None = None) -> str:
    return list_path(name, race).replace("index.html", f"{name}.csv")
