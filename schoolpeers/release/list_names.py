"""What the lists are called. Absence has four; any other outcome has one, such as `math:status`."""

import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator

from analysis.outcome import ABSENCE

STATUS = "status"
LISTS = (STATUS, "trend", "recovery", "coherence")
"""Those of absence."""


def is_list_name(name: str) -> bool:
    return name in LISTS or bool(re.fullmatch(f"(?!{ABSENCE}:)[a-z][a-z0-9-]*:{STATUS}", name))


def _checked(name: str) -> str:
    if not is_list_name(name):
        raise ValueError("no list has that name.")
    return name


ListName = Annotated[str, AfterValidator(_checked)]


def names_of(outcomes: Iterable[str]) -> list[ListName]:
    return [name for key in outcomes for name in (LISTS if key == ABSENCE else [status_of(key)])]


def status_of(outcome: str) -> ListName:
    return STATUS if outcome == ABSENCE else f"{outcome}:{STATUS}"


def outcome_of(name: str) -> str:
    """Of a list, or of an id written the same way: `math:01M015`."""
    return name.rpartition(":")[0].lower() or ABSENCE


def without_outcome(name: str) -> str:
    """`status` for `math:status`."""
    return name.rpartition(":")[2]
