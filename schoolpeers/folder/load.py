"""From a table's file to a `Table`, with every check that needs no other table."""

from heapq import merge
from pathlib import Path

import pandas as pd

from analysis.tables import EVERYONE
from schoolpeers.folder.cells import each_distinct, respelled, why_no_value
from schoolpeers.folder.columns import parse_columns
from schoolpeers.folder.config import Marks
from schoolpeers.folder.files import read_table, table_file
from schoolpeers.folder.header import check_header
from schoolpeers.folder.ids import ROUNDED_ID
from schoolpeers.folder.layout import Layout
from schoolpeers.folder.problems import SHOWN_OF_A_KIND, Problems, quoted
from schoolpeers.folder.sheets import Body
from schoolpeers.folder.table import Table
from schoolpeers.formats import count


def load_table(folder: Path, layout: Layout, marks: Marks, problems: Problems) -> Table:
    """The table, which is empty if its file is absent or cannot be read."""
    file, text, is_complete, separator = f"{layout.name}.csv", pd.DataFrame(), False, ""
    with problems.caught():
        if path := table_file(folder, layout, problems):
            file = path.name
            body = read_table(path, layout)
            separator = body.separator
            text, is_complete = _rows(file, body, layout, problems)
        else:
            is_complete = True
    is_known = text.columns.isin(list(layout.columns))
    given, ignored = frozenset(text.columns[is_known]), text.loc[:, ~is_known]
    blank = pd.Series("", text.index, dtype="category")
    text = pd.DataFrame({name: text.get(name, blank) for name in layout.columns})
    values = pd.DataFrame(index=text.index)
    table = Table(layout, file, text, values, given, ignored, is_complete, problems)
    _refuse_failed_formulas(table)
    # Where semicolons separate the cells, 1.204 is how a thousand and more is written.
    parse_columns(table, marks, dot_thousands=separator == ";")
    return table


def _refuse_failed_formulas(table: Table) -> None:
    for name in filter(table.given.__contains__, table.layout.columns):
        column = table.text[name]
        if failed := list(filter(why_no_value, column.cat.categories.tolist())):
            for cell in failed:
                table.refuse(name, column == cell, why_no_value(cell))
            # A refused value is dropped, so that no later check complains of it again.
            table.text[name] = respelled(column, lambda cell: "" if why_no_value(cell) else cell)


def _rows(file: str, body: Body, layout: Layout, problems: Problems) -> tuple[pd.DataFrame, bool]:
    """The rows without any footnotes, and whether that is the whole table."""
    names = list(body.cells.columns)
    check_header(f"{file}, row {body.header_row}", names, layout, problems)

    footnotes = _footnotes(body)
    if footnotes:
        problems.notices.append(f"{file}: ignored the text from row {min(footnotes)} down.")
    ragged = {row: cells for row, cells in body.ragged.items() if row not in footnotes}
    problems.add_cells(
        file,
        pd.Series({row: body.separator.join(cells) for row, cells in ragged.items()}),
        lambda row: (
            f"has {count(len(ragged[row]), 'cell')}, and the header has {len(names)}."
            " Give each column one cell, and put quotation marks round any that holds"
            f" {body.separator!r}."
        ),
    )
    text = body.cells.loc[~body.cells.index.isin(footnotes), ~body.cells.columns.duplicated()]
    if not (len(text) or ragged or layout.optional):
        problems.add(file, "there are no rows under the header. Add them.")
    return text, not ragged and layout.key[0] in text and (len(text) > 0 or layout.optional)


def _footnotes(body: Body) -> set[int]:
    """The last rows, for as long as they hold only a line of prose, such as a source."""
    found = set()
    for row in merge(reversed(body.cells.index), reversed(body.ragged), reverse=True):
        first, *rest = body.ragged.get(row) or map(str, body.cells.loc[row])
        pasted_row = any(first.count(separator) > 1 for separator in ";\t|")
        if any(rest) or " " not in first or pasted_row:
            break
        found.add(row)
    return found


def check_repeats(table: Table) -> None:
    key = list(table.layout.key)
    keys = table.values[key]
    if "source" in key:
        # Each source has its own total, but a group has one figure.
        keys = keys.assign(source=keys["source"].where(keys["group"] == EVERYONE))
    repeats = keys.duplicated()
    if not repeats.any():
        return
    keys = keys.astype(object).fillna("")
    # Rounded ids repeat without being one school, and have their own error.
    rounded = each_distinct(keys[key[0]], ROUNDED_ID.fullmatch).notna()
    readable = keys.drop(columns="source", errors="ignore").ne("").all(axis="columns")
    repeats &= readable & ~rounded

    def complaint(row: int) -> str:
        first = keys.eq(keys.loc[row]).all(axis="columns").idxmax()
        same = ", ".join(f"{name} {keys.at[row, name]!s}" for name in key[1:] if keys.at[row, name])
        return f"repeats row {first}{f' ({same})' if same else ''}. Keep one of the two."

    if repeats.sum() > SHOWN_OF_A_KIND:
        same = " and ".join(name for name in key if name in table.given)
        table.problems.add(
            table.file,
            f"{repeats.sum():,} rows have the {same} of an earlier one, from row"
            f" {repeats.idxmax()} on. {_why_repeated(table, keys, repeats)}",
        )
    else:
        table.refuse(key[0], repeats, complaint)


def _why_repeated(table: Table, keys: pd.DataFrame, repeats: pd.Series) -> str:
    hidden = "A spreadsheet's filter only hides rows, so delete the others."
    for name in table.ignored.nunique().sort_values(kind="stable").index:
        column = table.ignored[name]
        if keys.assign(ignored=column).duplicated().sum() < repeats.sum() / 2:
            examples = ", ".join(map(quoted, column.unique()[:3]))
            return (
                f"They differ in the column {quoted(name)} ({examples}), so they may be student"
                f" groups or other parts of a school. Keep the rows for all students. {hidden}"
            )
    return f"They may be student groups, or a file pasted in twice. Keep one of each. {hidden}"
