"""Holds: the schools that editors keep off every list, stored as codes so that none is named."""

import hashlib
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from analysis.facts import Facts
from analysis.settings_base import Settings

Names = Mapping[str, str]
"""The name of every school in the data folder, by school_id."""


def code_of(fingerprint: str, text: str) -> str:
    return hashlib.sha256(f"{fingerprint} {text}".encode()).hexdigest()[:12]


def new_marks(holds: int) -> set[str]:
    """Each hold ever made leaves a mark in the sign-off and in the public site, so that a build
    can tell that one is lost. A mark is random: a code could be matched by trying every id."""
    return {secrets.token_hex(6) for _ in range(holds)}


def earlier_marks(holds: int) -> set[str]:
    """For holds of the first release, which made no marks."""
    return {f"earlier-{number}" for number in range(holds)}


class HeldName(Settings):
    """A held school's name, by which it is recognised if it turns up under another id."""

    name: str
    """The name's code."""
    schools: tuple[str, ...]
    """The codes of all the schools that had this name at the sign-off."""

    @classmethod
    def of(cls, school_id: str, names: Names, fingerprint: str) -> "HeldName":
        name = names[school_id].casefold()
        namesakes = [school for school in names if names[school].casefold() == name]
        codes = sorted(code_of(fingerprint, school) for school in namesakes)
        return cls(name=code_of(fingerprint, name), schools=tuple(codes))


@dataclass(frozen=True)
class Hold:
    code: str
    fingerprint: str
    """That of the sign-off which made the code."""
    name: HeldName | None

    def is_on(self, school_id: str) -> bool:
        return code_of(self.fingerprint, school_id) == self.code

    def is_named_by(self, word: str, names: Names) -> bool:
        """By its code, or by its school's id, which need not be in the folder any longer."""
        in_folder = (school for school in names if school.casefold() == word.casefold())
        spellings = {word, word.upper(), word.lower(), *in_folder}
        return word.lower() == self.code or any(map(self.is_on, spellings))

    def new_namesakes(self, names: Names) -> list[str]:
        """The ids that have the held school's name now, and did not at the sign-off."""
        return [
            school
            for school, name in names.items()
            if self.name
            and code_of(self.fingerprint, name.casefold()) == self.name.name
            and code_of(self.fingerprint, school) not in self.name.schools
        ]


@dataclass(frozen=True)
class StrayHold:
    """A hold that may have lost its school, so that the editors must say where it belongs."""

    code: str
    school_id: str | None
    """None if no school in the folder has the id that was held."""
    namesakes: list[str]
    """The schools that it may belong to."""


def held_schools(holds: Iterable[Hold], names: Names) -> set[str]:
    return {school for hold in holds for school in filter(hold.is_on, names)}


def stray_holds(holds: Iterable[Hold], facts: Facts, held: set[str]) -> list[StrayHold]:
    """A namesake raises no doubt if it is among the `held` schools, since it cannot go out."""
    names, panel, strays = facts.school_names, facts.panel, []
    is_open = (panel["year"] == facts.years.latest) & panel["rate"].notna()
    still_open = set(panel.loc[is_open, "school_id"])
    for hold in holds:
        school_id = next(filter(hold.is_on, names), None)
        if school_id and not hold.name and school_id not in still_open:
            # The first release stored no name, so any namesake of a closed school may be it.
            hold = replace(
                hold, name=HeldName.of(school_id, {school_id: names[school_id]}, hold.fingerprint)
            )
        namesakes = hold.new_namesakes(names)
        if school_id is None or not held.issuperset(namesakes):
            strays.append(StrayHold(hold.code, school_id, namesakes))
    return strays
