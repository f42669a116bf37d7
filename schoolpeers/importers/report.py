"""What an import read, joined and dropped."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from schoolpeers.folder.problems import Problems, first_few


@dataclass
class Report:
    read: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    joined: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    wrote: list[str] = field(default_factory=list)
    check: list[str] = field(default_factory=list)
    problems: Problems = field(default_factory=Problems)
    """What stops the import. They are gathered, so that one run names them all."""

    def text(self) -> str:
        sections = {
            "Read": self.read,
            "Passed over": self.passed_over,
            "Joined": self.joined,
            "Dropped": self.dropped,
            "Wrote": self.wrote,
            "Worth checking": self.check,
        }
        return "\n".join(
            "\n  ".join([f"{heading}:", *lines]) for heading, lines in sections.items() if lines
        )


def some(values: Iterable[object]) -> str:
    """The first few of the distinct values, and how many more there are."""
    return first_few(sorted({str(value) for value in values}))
