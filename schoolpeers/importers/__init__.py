"""From a publisher's files to a data folder. Each publisher is a package, named as its command."""

PUBLISHERS = ("nyc", "illinois")
