"""Where each school is: Open Data's School Locations table, or its School Point Locations map.

The table also says which are transfer schools, for students who are behind in credits.
"""

import pandas as pd

from schoolpeers.folder import cells
from schoolpeers.importers.grade_spans import span
from schoolpeers.importers.nyc import dbn
from schoolpeers.importers.nyc.extract import Extract, FileKind

LATITUDES, LONGITUDES = (40.4, 41.0), (-74.3, -73.6)
CURRENT = "current"
"""The map has no year. This sorts after every year, so the map wins."""


def read(sheet: Extract) -> dict[str, pd.DataFrame]:
    sheet = dbn.schools_only(sheet)
    text = sheet.rows.replace("NULL", "")
    latitude, longitude = (cells.numbers(text[axis])["value"] for axis in ("latitude", "longitude"))
    # A school that was never placed on the map is at 0, 0.
    in_city = latitude.between(*LATITUDES) & longitude.between(*LONGITUDES)
    rows = text[["name", "address", "building", "phone"]].assign(
        school_id=text["dbn"],
        edition=text["fiscal_year"].replace("", CURRENT),
        district=text["district"].map(lambda code: dbn.district(code.split(".")[0].zfill(2))),
        grades=text["grades"].map(span),
        transfer=sheet.plain("type").map({"transfer school": "1"}).fillna(""),
        latitude=latitude.map("{:.6f}".format).where(in_city, ""),
        longitude=longitude.map("{:.6f}".format).where(in_city, ""),
    )
    # A number that was reused is listed for the closed school too.
    is_open = sheet.plain("status") == "open"
    return {"locations": rows[is_open | ~rows["school_id"].isin(rows["school_id"][is_open])]}


KIND = FileKind(
    "school locations",
    columns={"dbn": "system_code ats ats_code", "latitude": "latitude", "longitude": "longitude"},
    optional={
        "fiscal_year": "fiscal_year",
        "name": "location_name name",
        "type": "location_type_description",
        "status": "status_descriptions",
        "grades": "grades_final_text grades_text",
        "address": "primary_address_line_1",
        "building": "primary_building_code building_c",
        "phone": "principal_phone_number",
        "district": "geographical_district_code geographic",
    },
    read=read,
)
