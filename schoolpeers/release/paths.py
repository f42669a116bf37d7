"""Where the gated parts of a site live, for the pages that make them and the audit."""

LISTS_FOLDER = "lists/"
LISTS_INDEX = "lists/index.html"
LIST_CHART = "list-"
"""Starts the name of each list's chart."""
FLIPS = "lists/flips/index.html"
FLIPS_CSV = "lists/flips/flips.csv"
LEADS_FOLDER = "leads/"
LEADS = "leads/index.html"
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
    return f"{LISTS_FOLDER}{_model(race)}{_file_name(name)}/index.html"


def list_csv_path(name: str, race: bool | None = None) -> str:
    return list_path(name, race).replace("index.html", f"{_file_name(name)}.csv")


def list_chart_name(name: str, race: bool | None = None) -> str:
    return f"{LIST_CHART}{_model(race).replace('/', '-')}{_file_name(name)}"


def _model(race: bool | None) -> str:
    return "" if race is None else "with-race/" if race else "without-race/"


def _file_name(name: str) -> str:
    return name.replace(":", "-")
