"""Cells as amounts, given what the recipe says the publisher's marks mean."""

import re

import numpy as np
import pandas as pd

from analysis.tables import Mark
from schoolpeers.folder import cells
from schoolpeers.importers.recipes.model import Conventions
from schoolpeers.importers.recipes.patterns import is_one_of

HIDDEN, SMALL, NOBODY, MISSING = "hidden", "small", "nobody", "missing"
_RANGE = re.compile(r"(\d+(?:\.\d+)?) ?%? ?(?:-|to) ?(\d+(?:\.\d+)?) ?%?")
_FEWER = re.compile(r"n ?< ?(\d+)")


def read_cells(texts: pd.Series, conventions: Conventions, *, percent: bool) -> pd.DataFrame:
    """The columns `low` and `high`; `mark`, one of the four above, UNREADABLE or "" for a number;
    and `bare`, for a number whose scale no percent sign gives. A mark's amount is left as NaN.
    """
    codes, distinct = pd.factorize(texts)
    text = pd.Series(distinct, dtype=object)
    parsed = cells.numbers(text) if percent else cells.sizes(text)
    value, sign = parsed["value"], parsed["mark"].astype(object)
    known = {Mark.SUPPRESSED: HIDDEN, Mark.MISSING: MISSING, cells.UNREADABLE: cells.UNREADABLE}
    read = pd.DataFrame(
        {
            "low": value.mask(sign == Mark.BELOW, 0),
            "high": value.mask(sign == Mark.ABOVE, np.inf),
            "mark": sign.map(known).fillna("").astype(object).mask(value < 0, cells.UNREADABLE),
            "bare": ~parsed["percent"],
        }
    )
    for at in read.index[(read["mark"] != "") & (text != "")]:
        plain = cells.plain(text[at])
        if (ends := _RANGE.fullmatch(plain)) and float(ends[1]) < float(ends[2]):
            read.loc[at, ["low", "high"]] = float(ends[1]), float(ends[2])
            read.loc[at, "mark"], read.loc[at, "bare"] = "", "%" not in plain
        elif not percent and (fewer := _FEWER.fullmatch(plain)):
            read.loc[at, ["low", "high"]] = 0.0, float(fewer[1])
            read.loc[at, "mark"] = ""
    for meaning in (MISSING, NOBODY, HIDDEN, SMALL):
        if marks := getattr(conventions, meaning):
            read.loc[[_is_marked(cell, marks) for cell in text], "mark"] = meaning
    read.loc[read["mark"] != "", ["low", "high"]] = np.nan
    return read.take(codes).set_axis(texts.index)


def _is_marked(text: str, marks: tuple[str, ...]) -> bool:
    """`*` alone is a publisher's mark. In a mark that has letters, it stands for any text."""
    plain = cells.plain(text)
    return any(
        is_one_of(text, [mark]) if re.search("[a-zA-Z]", mark) else plain == cells.plain(mark)
        for mark in marks
    )
