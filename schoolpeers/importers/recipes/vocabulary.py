"""From a publisher's names for student groups and grades to the data folder's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from analysis.tables import EVERYONE
from schoolpeers.folder import cells
from schoolpeers.importers.recipes.model import Recipe
from schoolpeers.importers.recipes.patterns import PLUS, captures, key

_EVERYONE = ("all", "all_students", "total", "all_grades", "schoolwide")


def ours(name: str) -> str:
    """A label that is already the data folder's name for a group or grade. `=` marks it."""
    return f"={name}"


WHOLE = ours(EVERYONE)


@dataclass(frozen=True)
class Vocabulary:
    """A figure first gets a label, the recipe's name for it. Labels are then added into groups."""

    names: Mapping[str, tuple[str, ...]]
    unlisted: Callable[[str], str]
    """Our name for a text that needs no line in the recipe, or ""."""

    @cached_property
    def sums(self) -> list[tuple[str, list[str]]]:
        """Each way to make a group, with the labels that are added up for it."""
        return [(name, way.split(PLUS)) for name, ways in self.names.items() for way in ways]

    def label(self, text: str) -> str:
        """Empty for a group that the recipe does not read."""
        listed = [(name, label, len(parts)) for name, parts in self.sums for label in parts]
        for name, label, parts in sorted(listed, key=lambda each: "*" in each[1]):
            if captures(label, text) is not None:
                return WHOLE if name == EVERYONE and parts == 1 else label
        name = self.unlisted(text)
        return name and ours(name)


def groups_of(recipe: Recipe) -> Vocabulary:
    def unlisted(text: str) -> str:
        return EVERYONE if EVERYONE not in recipe.groups and key(text) in _EVERYONE else ""

    return Vocabulary(recipe.groups, unlisted)


def grades_of(recipe: Recipe) -> Vocabulary:
    return Vocabulary(recipe.grades, cells.grade)
