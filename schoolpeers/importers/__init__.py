"""From a publisher's files to a data folder, by a recipe or by a package of its own."""

PUBLISHERS = ("nyc", "illinois")
"""Those whose files `fetch` can download."""
BUILT_IN = (*PUBLISHERS, "oregon", "georgia")
