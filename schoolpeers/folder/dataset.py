"""A data folder, read and checked."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analysis.breaks import Break
from analysis.tables import Tables
from schoolpeers.folder.config import Config


@dataclass(frozen=True)
class Dataset:
    folder: Path
    config: Config
    tables: Tables
    boundaries: dict[str, Any] | None
    notices: tuple[str, ...]
    """What was odd but not wrong, and what was chosen for the user. Commands print these."""
    breaks: tuple[Break, ...] = ()
    """The changes of definition that the newsroom has accepted."""
