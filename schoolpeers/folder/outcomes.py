"""The `[outcomes.KEY]` tables: changes to the built-in outcomes, and a newsroom's own."""

import re
from typing import Any

from analysis.outcome import ABSENCE, BUILT_IN, Outcome
from schoolpeers.folder import cells
from schoolpeers.folder.ids import WINDOWS_DEVICE
from schoolpeers.folder.layout import MAX_OUTCOMES
from schoolpeers.folder.problems import did_you_mean, quoted

WORDING = ("name", "noun", "who", "phrase", "definition", "source")

_FILE_NAME = re.compile("[a-z][a-z0-9-]{0,31}")


def outcome_key(text: str) -> str:
    """Spelled as the `measure` column is. It names a page in each school's folder."""
    key = cells.word(text)
    if not _FILE_NAME.fullmatch(key):
        raise ValueError(
            f"{quoted(text)} cannot name a page. Use up to 32 letters from a to z, digits and"
            " hyphens, with a letter first."
        )
    if key == "index" or WINDOWS_DEVICE.fullmatch(key):
        raise ValueError(f"{quoted(text)} is a reserved file name. Choose another key.")
    return key


def with_built_in(given: dict[str, dict[str, Any]]) -> dict[str, Outcome]:
    """Every outcome, from the keys that each table gave. A newsroom's own come last."""
    if len({*BUILT_IN, *map(cells.word, given)}) > MAX_OUTCOMES:
        raise ValueError(f"the limit is {MAX_OUTCOMES - len(BUILT_IN)} outcomes of your own.")
    outcomes = dict(BUILT_IN)
    for text, table in given.items():
        key = outcome_key(text)
        if sum(cells.word(other) == key for other in given) > 1:
            raise ValueError(f"two tables have the key {quoted(key)}. Keep one.")
        if key == ABSENCE and (rules := sorted(table.keys() - set(WORDING))):
            raise ValueError(
                f"[outcomes.{text}] takes only {', '.join(WORDING)}. Remove {', '.join(rules)}."
            )
        outcomes[key] = Outcome.model_validate(_defaults(key, table) | table)
    return outcomes


def _defaults(key: str, table: dict[str, Any]) -> dict[str, Any]:
    if key in BUILT_IN:
        return dict(BUILT_IN[key])
    if not {"noun", "phrase"} <= table.keys():
        raise ValueError(
            f'[outcomes.{key}] is not built in, so it needs a noun ("the suspension rate") and a'
            f' phrase ("were suspended").{did_you_mean(key, BUILT_IN)}'
        )
    return {"key": key, "name": key.replace("-", " ").capitalize(), "source": key}
