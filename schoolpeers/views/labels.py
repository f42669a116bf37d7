"""What the pages call things. A folder's `[labels]` renames any of them."""

from dataclasses import dataclass

DEFAULTS = {
    "school_id": "School ID",
    "district": "District",
    "region": "Region",
    "special": "special education",
    "pre-k": "pre-K",
    "elementary-middle": "elementary and middle",
    "middle-high": "middle and high",
    "enrollment": "enrollment",
    "pct_economic_need": "economic need",
    "pct_poverty": "poverty",
    "pct_temp_housing": "temporary housing",
    "pct_english_learners": "English learners",
    "pct_disabilities": "students with disabilities",
    "pct_asian": "Asian",
    "pct_black": "Black",
    "pct_hispanic": "Hispanic",
    "pct_white": "white",
}
GROUPS = {
    "all": "all students",
    "poverty": "low-income students",
    "not_poverty": "students who are not low-income",
    "temp_housing": "homeless students",
    "not_temp_housing": "students who are not homeless",
    "english_learners": "English learners",
    "not_english_learners": "students who are not English learners",
    "disabilities": "students with disabilities",
    "not_disabilities": "students without disabilities",
    "asian": "Asian students",
    "black": "Black students",
    "hispanic": "Hispanic students",
    "native_american": "Native American students",
    "pacific_islander": "Pacific Islander students",
    "other_race": "students of other races",
    "white": "white students",
    "multiracial": "multiracial students",
    "female": "girls",
    "male": "boys",
    "nonbinary": "nonbinary students",
    "foster_care": "students in foster care",
    "migrant": "migrant students",
    "military": "students from military families",
    "gifted": "gifted students",
}
"""In the order that pages show them."""
TAKE_THE_ARTICLE = ("Bronx",)
"""Places that publishers name without the "the" that English gives them."""


@dataclass(frozen=True)
class Labels:
    own: dict[str, str]

    def __call__(self, key: str) -> str:
        """A column, grade band or admission, as it reads in the middle of a sentence."""
        return self.own.get(key) or DEFAULTS.get(key, key)

    def sector(self, sector: str) -> str:
        """The word before "school". `district` in `[labels]` names the column, not this sector."""
        return sector if sector == "district" else self(sector)

    def group(self, group: str) -> str:
        """A student group, as a plural in the middle of a sentence."""
        # `[labels]` spells a word that is no column with hyphens.
        if name := self.own.get(group.replace("_", "-")) or GROUPS.get(group):
            return name
        if group.startswith("not_"):
            return f"all but {self.group(group.removeprefix('not_'))}"
        words = group.replace("_", " ")
        return words if "students" in words.split() else f"{words} students"

    def area(self, kind: str, name: str) -> str:
        """`District 7`, `Bronx`, `charter schools`."""
        if kind == "sector":
            return f"{self.sector(name)} schools"
        return f"{self(kind)} {name}" if name.partition(" (")[0].isdigit() else name

    def area_in_a_sentence(self, kind: str, name: str) -> str:
        """After "in": `District 7`, `the Bronx`."""
        called = self.area(kind, name)
        return f"the {called}" if called in TAKE_THE_ARTICLE else called
