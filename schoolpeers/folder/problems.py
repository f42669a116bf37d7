"""Everything that is wrong with a folder, gathered so that one run reports it all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

import pandas as pd

from schoolpeers.errors import UserError
from schoolpeers.formats import count

SHOWN_OF_A_KIND = 5
SHOWN_OF_A_VALUE = 60


class StopAtOnceError(UserError):
    """The input is too large, or of a later format, so the rest of it is not read."""


@dataclass
class Problems:
    errors: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    unshown: int = 0

    def add(self, place: str, complaint: str) -> None:
        self.errors.append(f"{place}: {complaint}")

    def add_cells(self, file: str, cells: pd.Series, complaint: str | Callable[[int], str]) -> None:
        """Report the first few of a column's bad `cells`, and count the rest.

        The complaint follows the cell's value. As a function, it is given the row's number.
        """
        column = f", column {cells.name}" if cells.name else ""
        for row in cells.index[:SHOWN_OF_A_KIND]:
            said = complaint if isinstance(complaint, str) else complaint(row)
            self.add(f"{file}, row {row}{column}", f"{quoted(cells[row])} {said}")
        if (more := len(cells) - SHOWN_OF_A_KIND) > 0:
            self.errors[-1] += f"\n  ({more:,} more like this, down to row {cells.index[-1]})"
            self.unshown += more

    @contextmanager
    def caught(self) -> Iterator[None]:
        """Keep a `UserError`, and carry on with the rest of the folder."""
        try:
            yield
        except StopAtOnceError:
            raise
        except UserError as error:
            self.errors.append(error.message)

    def raise_any(self, folder: Path) -> None:
        if self.errors:
            heading = f"{folder} has {count(len(self.errors) + self.unshown, 'problem')}:"
            raise UserError("\n".join([heading, *(f"- {error}" for error in self.errors)]))


def quoted(value: object) -> str:
    """A value fit for a terminal: short, and with its control characters spelled out."""
    text = str(value)
    if len(text) > SHOWN_OF_A_VALUE:
        text = text[:SHOWN_OF_A_VALUE] + "..."
    spelled = "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
    return f'"{spelled}"' if text else "a blank"


def first_few(texts: Sequence[str], shown: int = SHOWN_OF_A_KIND) -> str:
    more = len(texts) - shown
    return ", ".join(texts[:shown]) + (f" and {more:,} more" if more > 0 else "")


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_lower = {name.lower(): name for name in known}
    close = get_close_matches(word.lower(), by_lower, n=1, cutoff=cutoff)
    return by_lower[close[0]] if close else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    close = nearest(word, known)
    return f" Did you mean {quoted(close)}?" if close else ""
