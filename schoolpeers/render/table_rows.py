"""The rows of a `Table`. A site has a million cells, and a template is slow to print so many."""

from functools import lru_cache

from markupsafe import Markup, escape

from schoolpeers.formats import number, percent, signed
from schoolpeers.views.links import href
from schoolpeers.views.table import Cell, Column, Link, Table

FORMATS = {"text": number, "number": number, "percent": percent, "signed": signed}
_escaped = lru_cache(maxsize=65536)(lambda text: str(escape(text)))


def table_rows(table: Table, root: str) -> Markup:
    """`root` is the way from the page to the top of the site."""
    tags = ['<td class="text">' if column.kind == "text" else "<td>" for column in table.columns]
    tags[0] = '<th scope="row">'
    pieces = []
    for row in table.rows:
        pieces.append("<tr>")
        for tag, column, cell in zip(tags, table.columns, row, strict=False):
            pieces += tag, _printed(cell, column, root)
        pieces.append("</tr>\n")
    return Markup("".join(pieces))


def _printed(cell: Cell, column: Column, root: str) -> str:
    if isinstance(cell, str):
        return _escaped(cell)
    if isinstance(cell, Link):
        return f'<a href="{_escaped(href(root, cell.path))}">{_escaped(cell.text)}</a>'
    return FORMATS[column.kind](cell, column.digits)
