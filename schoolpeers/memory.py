"""How a build treats Python's garbage collector."""

import gc


def collect_seldom() -> None:
    """A build makes millions of small objects and few cycles, so most collections find nothing."""
    gc.set_threshold(200_000)
