"""How the analysis is run, so that its numbers do not depend on the machine's cores."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

Found = TypeVar("Found")


def on_one_thread(work: Callable[..., Found], *arguments: Any) -> Found:
    """That gives the same last bits on any number of cores, and is faster at this size."""
    with _thread_pools().limit(limits=1):
        return work(*arguments)


@cache
def _thread_pools() -> ThreadpoolController:
    # Only the threads of a library that is already loaded can be limited.
    import_module("sklearn.cluster")
    return ThreadpoolController()
