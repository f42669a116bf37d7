"""Telling apart districts that have one name."""

import pandas as pd


def distinct_districts(schools: pd.DataFrame) -> pd.Series:
    """Each school's district, as `Washington (Adams)` where the name is in several regions."""
    district, region = schools["district"], schools["region"]
    placed = (district != "") & (region != "")
    regions = region.where(placed).groupby(district).transform("nunique")
    return district.mask(placed & (regions > 1), district + " (" + region + ")")
