"""How a command treats Python's garbage collector."""

import atexit
import gc


def collect_seldom() -> None:
    """Old objects are seldom garbage. Young ones are: each page leaves its template's cycles, and
    their memory is quickest to use again while the processor still has it in its cache."""
    gc.set_threshold(2_000, 100)
    # Otherwise it spends half a second freeing objects, one by one, on the way out.
    atexit.register(gc.freeze)
