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


@dataclass(frozen=True)
class Labels:
    own: dict[str, str]

    def __call__(self, key: str) -> str:
        """A column, grade band or admission, as it reads in the middle of a sentence."""
        return self.own.get(key) or DEFAULTS.get(key, key)

    def sector(self, sector: str) -> str:
        """The word before "school". `district` in `[labels]` names the column, not this sector."""
        return sector if sector == "district" else self(sector)

    def area(self, kind: str, name: str) -> str:
        """`District 7`, `Bronx`, `charter schools`."""
        if kind == "sector":
            return f"{self.sector(name)} schools"
        return f"{self(kind)} {name}" if name.partition(" (")[0].isdigit() else name
