"""Ids, names and addresses, invented from trees and places: never a person's name."""

import numpy as np
import pandas as pd

from schoolpeers.simulate.grids import Random

TREES = [
    *("Acacia", "Aspen", "Balsam", "Banyan", "Basswood", "Beech", "Birch", "Buckeye", "Catalpa"),
    *("Cedar", "Chestnut", "Cottonwood", "Cypress", "Dogwood", "Elm", "Fir", "Ginkgo", "Hemlock"),
    *("Hickory", "Hornbeam", "Ironwood", "Juniper", "Larch", "Linden", "Magnolia", "Maple"),
    *("Mulberry", "Oak", "Pawpaw", "Pecan", "Persimmon", "Pine", "Poplar", "Quince", "Redbud"),
    *("Sassafras", "Sequoia", "Spruce", "Sumac", "Sycamore", "Tamarack", "Walnut", "Yew"),
]
PLACES = [
    *("Bay", "Bluff", "Bridge", "Canal", "Commons", "Cove", "Creek", "Crossing", "Ferry", "Gate"),
    *("Gardens", "Harbor", "Heights", "Hollow", "Island", "Landing", "Meadow", "Mill", "Orchard"),
    *("Point", "Pond", "Ridge", "Springs", "Square", "Station", "Terrace", "Valley", "Wharf"),
]
PREFIXES = {"elementary": "P.S.", "elementary-middle": "P.S./M.S.", "middle": "M.S."}
BAND_ENDINGS = {
    "elementary": "School",
    "elementary-middle": "Community School",
    "middle": "Middle School",
    "middle-high": "Secondary School",
    "high": "High School",
}
SECTOR_ENDINGS = {
    "charter": "Charter School",
    "special": "Learning Center",
    "transfer": "Transfer High School",
}
PLAIN_NUMBER = 15
ROLE_NAMES = {
    "plain": f"P.S. {PLAIN_NUMBER} Alder Street",
    "accented_name": "Cañada del Álamo School",
    "shared_name": "Lighthouse School",
    "loose_match": "Harbor Lights Academy for New Arrivals",
}


def name_schools(schools: pd.DataFrame, random: Random) -> pd.DataFrame:
    """Numbers start again in each region, so that several schools are "P.S. 7"."""
    count = len(schools)
    number = schools.groupby("region").cumcount() + 1
    number = (number + (number >= PLAIN_NUMBER)).mask(schools["role"] == "plain", PLAIN_NUMBER)
    building = schools["region"].str[0] + number.astype(str).str.zfill(3)

    spots = np.array([f"{tree} {place}" for tree in TREES for place in PLACES])
    spot = pd.Series(spots[random.permutation(max(count, len(spots)))[:count] % len(spots)])
    ending = schools["sector"].map(SECTOR_ENDINGS).fillna(schools["grade_band"].map(BAND_ENDINGS))
    name = spot + " " + ending
    is_themed = (schools["topics"] != "") & (random.random(count) < 0.4)
    name = name.mask(is_themed, name + " for " + schools["topics"].str.replace("; ", " and "))
    prefix = schools["grade_band"].map(PREFIXES).where(schools["sector"] == "district")
    is_numbered = prefix.notna() & (random.random(count) < 0.7)
    name = name.mask(is_numbered, prefix + " " + number.astype(str) + " " + spot)

    house = pd.Series(random.randint(1, 900, count)).astype(str)
    return pd.DataFrame(
        {
            "school_id": schools["district"].astype(str).str.zfill(2) + building,
            "name": schools["role"].map(ROLE_NAMES).fillna(name),
            "address": house + " " + spot + " Road, " + schools["region"],
            "building": building,
            # 555-0100 to 555-0199 are kept for fiction.
            "phone": "555-01" + (number % 100).astype(str).str.zfill(2),
        }
    )
