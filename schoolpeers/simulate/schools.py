"""Which schools there are: their kind, place, size, role and years."""

import numpy as np
import pandas as pd

from schoolpeers.simulate.geography import on_globe, place_schools
from schoolpeers.simulate.grids import YEARS, Random
from schoolpeers.simulate.names import name_schools
from schoolpeers.simulate.roles import TRUTHS, cast_roles

KINDS = pd.DataFrame(
    [
        ("district", "elementary", "open", 94),
        ("district", "elementary-middle", "open", 20),
        ("district", "middle", "open", 46),
        ("district", "middle", "screened", 3),
        ("district", "middle-high", "open", 6),
        ("district", "middle-high", "screened", 2),
        ("district", "high", "open", 64),
        ("district", "high", "screened", 12),
        ("district", "high", "newcomer", 4),
        ("district", "high", "specialized", 3),
        ("charter", "elementary", "", 11),
        ("charter", "elementary-middle", "", 9),
        ("charter", "middle", "", 3),
        ("charter", "high", "", 6),
        ("special", "elementary-middle", "", 3),
        ("special", "middle-high", "", 7),
        ("transfer", "high", "", 7),
    ],
    columns=["sector", "grade_band", "admission", "per_300"],
)

# Grades are numbered with pre-K as -1 and kindergarten as 0.
BANDS = pd.DataFrame(
    [
        ("elementary", "PK to 5", -1, 5, 450),
        ("elementary-middle", "K to 8", 0, 8, 560),
        ("middle", "6 to 8", 6, 8, 340),
        ("middle-high", "6 to 12", 6, 12, 560),
        ("high", "9 to 12", 9, 12, 480),
    ],
    columns=["grade_band", "grades", "first_grade", "last_grade", "usual_size"],
).set_index("grade_band")

TOPICS = ["Humanities", "Science & Math", "Technology", "Health", "Performing Arts", "Law"]
PLANTED_SIZE = 750  # large enough that sampling noise does not hide what was planted
TINY_SIZE = 26


def draw_schools(count: int, random: Random) -> pd.DataFrame:
    """A row per school, in order of id, with hidden columns beside the published ones."""
    # Evenly spaced draws keep the mix of kinds the same at every size.
    quantiles = (random.permutation(count) + 0.5) / count
    kind = np.searchsorted(KINDS["per_300"].cumsum() / KINDS["per_300"].sum(), quantiles)
    schools = KINDS.iloc[kind].reset_index(drop=True).join(BANDS, on="grade_band")
    schools = schools.join(place_schools(count, random))
    schools["role"] = role = cast_roles(schools)

    size = schools["usual_size"] * random.lognormal(0, 0.5, count)
    size = size.mask(role.isin(TRUTHS), size.clip(lower=PLANTED_SIZE))
    schools["size"] = size.clip(lower=80).mask(role == "tiny", TINY_SIZE)
    last = len(YEARS) - 1
    schools["opened"] = np.select([role == "new", role == "tiny"], [last - 1, last], 0)
    schools["closed"] = np.where(role == "closed", last - 2, last)
    schools["topics"] = _topics(schools, random)
    schools.loc[role.isin(["blank_admission", "closed"]), "admission"] = ""

    schools = schools.join(name_schools(schools, random))
    _share_buildings(schools)
    schools["longitude"], schools["latitude"] = on_globe(
        schools["x"].to_numpy(), schools["y"].to_numpy()
    )
    schools.loc[role.isin(["no_coordinates", "closed"]), ["longitude", "latitude"]] = np.nan
    schools.loc[role == "closed", ["grades", "address", "building", "phone"]] = ""
    return schools.sort_values("school_id", ignore_index=True)


def _topics(schools: pd.DataFrame, random: Random) -> pd.Series:
    first, second = (pd.Series(random.choice(TOPICS, len(schools))) for _ in range(2))
    has_two = (first < second) & (random.random(len(schools)) < 0.6)
    has_any = (schools["last_grade"] == 12) & (schools["sector"] == "district")
    return first.mask(has_two, first + "; " + second).where(has_any, "")


def _share_buildings(schools: pd.DataFrame) -> None:
    """Move every eighth school of a district in with the school before it."""
    site = ["x", "y", "address", "building"]
    by_district = schools.groupby("district")
    is_guest = by_district.cumcount() % 8 == 1
    schools.loc[is_guest, site] = by_district[site].shift()[is_guest]
