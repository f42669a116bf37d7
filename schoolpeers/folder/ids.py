"""School ids: fit to name a folder and an address, and the same in every table."""

import re

from schoolpeers.folder.cells import each_distinct, respelled
from schoolpeers.folder.table import Table

MAX_ID_LENGTH = 64

_SAFE = re.compile(r"[^\W_][\w. -]*")
ROUNDED_ID = re.compile(r"\d([.,]\d+)?e\+\d+", re.IGNORECASE)
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_SITE_FILE = re.compile(r".*\.(html?|csv|js|json|svg|xml)", re.IGNORECASE)
_KEEP_AS_TEXT = "Import the original file again with that column as text."


def check_ids(schools: Table) -> None:
    ids = schools.values["school_id"]
    faults = each_distinct(ids, _fault)
    for fault in faults[faults != ""].unique():
        schools.refuse("school_id", faults == fault, fault)
    folded = ids.map(str.casefold)
    schools.refuse(
        "school_id",
        folded.duplicated() & ~ids.duplicated(),
        lambda row: (
            f"differs from the id in row {folded.eq(folded[row]).idxmax()} only in letter case, so"
            " on macOS and Windows the two would share a page. Change one, in every table."
        ),
    )


def restore_zeros(tables: list[Table], schools: Table) -> None:
    """Give back the leading zeros that a spreadsheet dropped in only some of the tables.

    That is done where a number is of one school alone, and has zeros written in only one way.
    """
    spellings: dict[str, set[str]] = {}
    for table in tables:
        for school_id in filter(str.isdecimal, table.values["school_id"].unique().tolist()):
            spellings.setdefault(school_id.lstrip("0"), set()).add(school_id)
    listed = set(schools.values["school_id"])
    padded = {
        bare: max(spelled, key=len)
        for bare, spelled in spellings.items()
        if len(spelled) == 2 and bare in spelled and len(spelled & listed) == 1
    }
    for table in tables if padded else ():
        ids = table.values["school_id"]
        table.values["school_id"] = respelled(ids, lambda text: padded.get(text, text))
        table.mention(ids.isin(list(padded)), "the id is given back its leading zeros.")


def check_known(table: Table, schools: Table) -> None:
    ids, known = table.values["school_id"], schools.values["school_id"].tolist()
    table.refuse("school_id", ~ids.isin([*known, ""]), lambda row: why_unknown(ids[row], schools))


def why_unknown(school_id: str, schools: Table) -> str:
    """What to say after an id that the schools table lacks."""
    lacking = f"is not in {schools.file}"
    if ROUNDED_ID.fullmatch(school_id):
        return _fault(school_id)
    for known in sorted(schools.values["school_id"]):
        if known.lstrip("0") == school_id.lstrip("0"):
            return (
                f'{lacking}, which has "{known}": a spreadsheet has dropped the leading zeros from'
                f" one of them. {_KEEP_AS_TEXT}"
            )
        if known and _essence(known) == _essence(school_id):
            return f'{lacking}, which has "{known}". Write the id the same way in both.'
    return f"{lacking}. Add the school there, mend the id, or remove it here."


def _essence(school_id: str) -> str:
    return re.sub(r"\.0$|[\W_]", "", school_id.lower()).lstrip("0")


def _fault(school_id: str) -> str:
    if ROUNDED_ID.fullmatch(school_id):
        return f"is an id that a spreadsheet has rounded, as if it were a number. {_KEEP_AS_TEXT}"
    if school_id and not _SAFE.fullmatch(school_id):
        why = "it may hold only letters, digits, spaces and . _ - with a letter or digit first"
    elif school_id.endswith("."):
        why = "Windows drops a dot at the end"
    elif WINDOWS_DEVICE.fullmatch(school_id):
        why = "Windows reserves that name"
    elif _SITE_FILE.fullmatch(school_id):
        why = "the site's own files have such names"
    elif len(school_id) > MAX_ID_LENGTH:
        why = f"it has over {MAX_ID_LENGTH} characters"
    else:
        return ""
    return f"cannot name the folder of a school's page: {why}. Change the id, in every table."
