"""Which of the state's schools `--district` asks for."""

from dataclasses import dataclass

import pandas as pd

from schoolpeers.errors import UserError
from schoolpeers.folder.problems import did_you_mean, quoted
from schoolpeers.importers.illinois.rcdts import district_code

WHOLE_STATE = "all"
CHICAGO_CODE, CHICAGO_NAME = "150162990", "City of Chicago SD 299"
SHOWN = 8


@dataclass(frozen=True)
class District:
    title: str
    code: str = ""
    """Unknown where every id in the files is ruined."""
    names: frozenset[str] = frozenset()
    """A district can be renamed; its code stays."""

    @property
    def key(self) -> str:
        """What to ask for to get this district again."""
        return self.code or min(self.names, default=WHOLE_STATE)

    def has(self, rows: pd.DataFrame) -> pd.Series:
        if self.key == WHOLE_STATE:
            return pd.Series(True, index=rows.index)
        by_name = rows["district"].isin(self.names)
        return (district_code(rows["school_id"]) == self.code).where(
            rows["school_id"] != "", by_name
        )


def find_district(asked: str, rows: pd.DataFrame) -> District:
    """By its code, its name, or a part of its name that no other has. `rows` run earliest first."""
    if asked.lower() == WHOLE_STATE:
        return District("Illinois")
    pairs = pd.DataFrame({"code": district_code(rows["school_id"]), "name": rows["district"]})
    pairs = pairs.drop_duplicates(keep="last")
    coded = pairs[pairs["code"] != ""]
    pairs = pd.concat([pairs[~pairs["name"].isin(coded["name"])], coded])
    pairs.loc[pairs["name"] == CHICAGO_NAME, "code"] = CHICAGO_CODE
    pairs["key"] = pairs["code"].where(pairs["code"] != "", pairs["name"])
    found = _matching(asked or "chicago", pairs)
    if found["key"].nunique() != 1:
        raise _not_one(asked or "Chicago", found, pairs)
    same = pairs[pairs["key"] == found["key"].iloc[0]]
    code, name = same["code"].iloc[-1], same["name"].iloc[-1]
    return District("Chicago" if code == CHICAGO_CODE else name, code, frozenset(same["name"]))


def _matching(asked: str, pairs: pd.DataFrame) -> pd.DataFrame:
    asked = " ".join(asked.lower().split())
    digits = CHICAGO_CODE if asked == "chicago" else asked.replace("-", "")
    if digits.isdigit() and len(digits) >= len(CHICAGO_CODE):
        return pairs[pairs["code"] == digits[: len(CHICAGO_CODE)]]
    names = pairs["name"].str.lower()
    return pairs[
        names == asked if (names == asked).any() else names.str.contains(asked, regex=False)
    ]


def _not_one(asked: str, found: pd.DataFrame, pairs: pd.DataFrame) -> UserError:
    if found.empty:
        return UserError(
            f"The files have no district {quoted(asked)}.{did_you_mean(asked, pairs['name'])}"
            " Give --district its name in the District column, or its RCDTS."
        )
    choices = sorted(found["name"] + found["code"].map(lambda code: code and f" ({code})"))
    more = "; ..." if len(choices) > SHOWN else ""
    return UserError(
        f"{quoted(asked)} could be {'; '.join(choices[:SHOWN])}{more}."
        " Give --district the whole name, or the code."
    )
