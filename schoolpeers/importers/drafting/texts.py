"""Guessing a sheet's columns of text: ids, names, year, group and grade; and its rows of totals."""

import re

from schoolpeers.folder import cells
from schoolpeers.importers import years
from schoolpeers.importers.drafting import lexicon
from schoolpeers.importers.drafting.sample import Guess, Sample, question
from schoolpeers.importers.grade_spans import span

_COUNTY = "county|co|cnty"
_DISTRICT = "district|dist|dstrct|lea|system|sys|corp|corporation|division|div|agency"
_SCHOOL = r"school|sch|schl|building|bldg|campus|institution\w*|instn|inst|org|organization|entity"
_ID = "id|code|cd|number|num|no|nbr|key|irn|identifier"
_NAME = "name|nm|desc"
_IDLE = "attending|state|current|reporting|local|official"
_WHOLE_ID = r"(?:county district school|cds|rcdts|dbn|beds|irn|cdn|ncessch)(?: code| id)?|id|code"
_DETAILS = {
    "latitude": "lat|latitude",
    "longitude": "lon|lng|long|longitude",
    "address": "(?:street |physical )?address",
    "phone": "(?:tele)?phone(?: number)?",
}
_LEVELS = {
    "state": r"t|sea|state.*",
    "district": r"d|lea|system|(?:\w+ )?district\b.*|district ?wide",
    "school": r"s|(?:.* )?(?:school|building|campus)\b.*",
}
_TOTALS = {
    "state": r"state(?: ?wide)?(?: totals?| level| results)?|all districts",
    "district": r"district(?: ?wide)?(?: totals?| level| results)?|totals?"
    r"|all (?:schools|buildings)",
}
FEW_VALUES = 12
MOST_GROUPS = 200


def guess_texts(sample: Sample) -> None:
    _places(sample)
    _year(sample)
    for key, pattern in _DETAILS.items():
        _take(sample, key, [h for h in sample.free_headers() if lexicon.says(h, pattern)])
    _fill_down(sample)
    _grades(sample)
    _group(sample)


def _take(sample: Sample, key: str, headers: list[str], why: str = "") -> None:
    if headers:
        sample.columns[key] = headers[0]
        sample.table[key] = Guess(headers[0], why)


def _places(sample: Sample) -> None:
    """A bare `School` is an id or a name, by whether its values have digits and no spaces."""
    found: dict[str, list[str]] = {}
    for header in sample.rows.columns:
        if lexicon.says(header, _WHOLE_ID):
            found.setdefault("whole_id", []).append(header)
        elif lexicon.only(header, _COUNTY, _DISTRICT, _SCHOOL, _ID, _NAME, _IDLE):
            kinds = (("region", _COUNTY), ("district", _DISTRICT), ("school", f"{_SCHOOL}|name"))
            place = next((place for place, said in kinds if lexicon.has(header, said)), "")
            codes = [bool(re.fullmatch(r"\S*\d\S*", value)) for value in sample.values(header)]
            is_id = sum(codes) > len(codes) / 2
            found.setdefault(f"{place}_id" if is_id else place, []).append(header)
    # Beside a "School Code", an "Organization Code" is the district's.
    found.get("school_id", []).sort(key=lambda header: lexicon.has(header, "org|organization"))
    _take(sample, "school_id", found.get("school_id") or found.get("whole_id", []))
    _take(sample, "name", found.get("school", []))
    for key in ("district_id", "district", "region"):
        _take(sample, key, found.get(key, []))
    if "region_id" in found:
        sample.columns["region_id"] = found["region_id"][0]


def _year(sample: Sample) -> None:
    dated = [
        header
        for header in sample.free_headers()
        if lexicon.has(header, "year|yr|sy|fy|ay|schoolyear")
        and len(lexicon.words(header).split()) <= 3
        and sample.values(header)
        and all(years.year_in(value, "spring") for value in sample.values(header))
    ]
    _take(sample, "year", dated)


def ask_about_year(sample: Sample, in_headers: list[str]) -> None:
    """`in_headers` are the years in the headers of the columns that are read."""
    texts = sample.values(sample.columns["year"]) if "year" in sample.columns else in_headers
    if not texts and any(len(years.spans(name)) == 1 for name in sample.names):
        return
    texts = texts or [name for name in sample.names if years.year_in(name, "spring")][:1]
    if lone := next(filter(years.needs_lone_year, texts), ""):
        spring, autumn = (years.year_in(lone, end) for end in ("spring", "autumn"))
        sample.table["lone_year"] = question(
            f"Is {lone[:40]} the year {spring} (write spring) or {autumn} (write autumn)?"
        )
    elif not texts:
        asked = question("Which school year is this file of? Write it like 2024-25.").value
        sample.table["year_of"] = Guess({sample.path.stem: asked})


def _fill_down(sample: Sample) -> None:
    """An id that is written once, over a run of rows."""
    keys = ("district", "district_id", "name", "school_id", "region")
    headers = [sample.columns[key] for key in keys if key in sample.columns]
    sparse = [
        header
        for header in headers
        if sample.rows[header].iloc[0] and (sample.rows[header] == "").mean() > 0.5
    ]
    if sparse:
        sample.table["fill_down"] = Guess(sparse, "Most of their cells are blank, under a value.")
        filled = sample.rows[sparse].mask(sample.rows[sparse] == "").ffill()
        sample.rows = sample.rows.assign(**{header: filled[header] for header in sparse})


def _grades(sample: Sample) -> None:
    headers = [h for h in sample.free_headers() if lexicon.has(h, r"gr|grd|grades?|gs\w+")]
    low = [header for header in headers if lexicon.has(header, "low|lowest|lo|from|min|begin")]
    high = [header for header in headers if lexicon.has(header, "high|highest|hi|to|max|end")]
    if low and high:
        sample.columns |= {"low_grade": low[0], "high_grade": high[0]}
        sample.table["grades"] = Guess(f"{low[0]} + {high[0]}")
        return
    for header in headers:
        values = sample.values(header)
        if not values or lexicon.has(header, rf"\d+|{lexicon.PERCENT}|k|pk|kg"):
            continue
        spans = sum(" to " in span(value) for value in values)
        singles = sum(cells.grade(value) != "" for value in values)
        if spans > len(values) / 3 and not any(cells.grade(v) == "all" for v in values):
            _take(sample, "grades", [header])
        elif singles and not cells.grade(header) and len(values) <= 2 * FEW_VALUES:
            _take(sample, "grade", [header])


def _group(sample: Sample) -> None:
    def known(header: str) -> int:
        values = sample.values(header)
        return len(set(map(lexicon.group_named, values)) - {""}) * (len(values) <= MOST_GROUPS)

    headers = sorted(sample.free_headers(), key=known, reverse=True)
    named = [h for h in headers if lexicon.has(h, "(?:sub)?group|grp|category|subpopulation")]
    found = [header for header in headers[:1] if known(header) >= 2]
    _take(sample, "group", found or [h for h in named if 1 < len(sample.values(h)) <= MOST_GROUPS])


def guess_levels(sample: Sample) -> None:
    """Tell the rows of districts and the state from the schools', and keep only those."""
    if _by_level_column(sample):
        return
    _by_name_or_id(sample, "state", ("district", "name"), "district_id")
    if "school_id" not in sample.columns:
        sample.table["district_rows"] = Guess(True, "It has districts, and no school ids.")
    elif "district" in sample.columns:
        _by_name_or_id(sample, "district", ("name",), "school_id")


def _by_level_column(sample: Sample) -> bool:
    for header in sample.free_headers():
        values = sample.values(header)
        if len(values) > FEW_VALUES or not lexicon.has(header, r"type|level|lvl|aggregat\w+"):
            continue
        levels: dict[str, list[str]] = {}
        for value in sorted(values):
            level = next((key for key, said in _LEVELS.items() if lexicon.says(value, said)), "")
            levels.setdefault(level, []).append(value)
        if "school" not in levels or not levels.keys() & {"district", "state"}:
            continue
        sample.columns["level"] = header
        for level in ("school", "district", "state"):
            if level in levels:
                sample.table[f"{level}_rows"] = Guess({header: levels[level]})
        skipped = [{header: levels[""]}] if "" in levels else []
        totals = sample.rows[sample.rows[header].isin(levels.get("district", []))]
        for other in sample.free_headers():
            kinds = set(totals[other].unique())
            if kinds == {"All", "Yes", "No"}:  # totals are given again for kinds of school
                areas = levels["district"] + levels.get("state", [])
                skipped.append({header: areas, other: ["No", "Yes"]})
        if skipped:
            sample.table["skip"] = Guess(skipped, "Neither schools nor their districts' totals.")
        sample.rows = sample.rows[sample.rows[header].isin(levels["school"])]
        return True
    return False


def _by_name_or_id(sample: Sample, level: str, names: tuple[str, ...], code: str) -> None:
    for key, said in {code: "0+|9{3,}|all|", **dict.fromkeys(names, _TOTALS[level])}.items():
        header = sample.columns.get(key, "")
        values = sample.rows[header].unique() if header else []
        found = [value for value in values if lexicon.says(value, said)]
        if found := [value for value in found if not _is_one_school(sample, header, value)]:
            why = f"These look like the {level}'s totals."
            sample.table[f"{level}_rows"] = Guess({header: found}, why)
            sample.rows = sample.rows[~sample.rows[header].isin(found)]
            return


def _is_one_school(sample: Sample, header: str, value: str) -> bool:
    """999 stands for a total where many districts have it. In one, it is only the next number."""
    districts = sample.rows[sample.columns.get("district", header)]
    return value.startswith("9") and districts[sample.rows[header] == value].nunique() < 2
