"""A data folder, read and checked."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analysis.tables import Tables
from schoolpeers.folder.accepted import Accepted
from schoolpeers.folder.config import Config


@dataclass(frozen=True)
class Dataset:
    folder: Path
    config: Config
    tables: Tables
    boundaries: dict[str, Any] | None
    notices: tuple[str, ...]
    """What was odd but not wrong, and what was chosen for the user. Commands print these."""
    accepted: tuple[Accepted, ...] = ()
    """Each is also among `config.notes`, and its breaks are in `config.years`."""
