"""From a publisher's files to a data folder. run.py is an import from top to bottom.

fetching/ downloads the files. recipes/ reads them as a TOML file directs, and drafting/ guesses
that file; nyc/ reads New York's, which need logic. saving/ writes the folder.
"""

PUBLISHERS = ("nyc", "illinois")
"""Those whose files `fetch` can download."""
BUILT_IN = (*PUBLISHERS, "oregon", "georgia")
