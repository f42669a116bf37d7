"""How the analysis is run, so that its numbers do not depend on the machine's cores."""

from collections.abc import Callable
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

Found = TypeVar("Found")


def on_one_thread(work: Callable[..., Found], *arguments: Any) -> Found:
    """That gives the same last bits on any number of cores, and is faster at this size."""
    with threadpool_limits(1):
        return work(*arguments)
