"""The state's English and math tests for grades 3 to 8: the share at level 3 or 4."""

import re

import pandas as pd

from schoolpeers.errors import UserError
from schoolpeers.importers.nyc import dbn
from schoolpeers.importers.nyc.extract import Extract, FileKind
from schoolpeers.importers.nyc.groups import GROUP_SHEETS


def read(sheet: Extract) -> dict[str, pd.DataFrame]:
    everyone = (sheet.plain("grade") == "all grades") & (sheet.plain("category") == "all students")
    sheet = dbn.schools_only(sheet.where(everyone))
    rows = {
        "school_id": sheet["dbn"],
        "year": sheet.years("year", "spring"),
        "measure": _subject(sheet),
        "students": sheet.counts("students"),
        "pct": sheet.percents("proficient", fractions=sheet.in_fractions("proficient")),
    }
    return {"outcomes": pd.DataFrame(rows)}


def _subject(sheet: Extract) -> str:
    """The two subjects have the same columns, so only a name can tell them apart."""
    for name in (sheet.sheet, sheet.title, sheet.path.name):
        words = set(re.findall("[a-z]+", name.lower()))
        if len(subjects := words & {"ela", "math"}) == 1:
            return subjects.pop()
    raise UserError(
        f'{sheet.path.name} has test results. Put "ela" or "math" in its name, to say which.'
    )


KIND = FileKind(
    "test results",
    columns={
        "dbn": "dbn",
        "grade": "grade",
        "year": "year",
        "category": "category",
        "students": "number_tested",
        "proficient": "pct_level_3_4 level_3_4_2 level_3_4_1",
    },
    read=read,
    skip_later=GROUP_SHEETS,
)
