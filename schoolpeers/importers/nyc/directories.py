"""The admissions directories: how a school chooses its students, and what it specialises in.

A school is one row, with a numbered set of columns for each of its programmes.
"""

import re

import pandas as pd

from schoolpeers.importers.grade_spans import span
from schoolpeers.importers.numbers import number
from schoolpeers.importers.nyc import dbn
from schoolpeers.importers.nyc.editions import Parts
from schoolpeers.importers.nyc.extract import Extract, FileKind

PROGRAMMES = range(1, 21)
SCREENED = r"screened|audition|test|talent test|citywide g&t"
ZONED = r"zone"
BY_LANGUAGE = r"language criteria|screened: language$"
FOR_IMMIGRANTS = r"newcomer|new americans"
"""Dual-language schools admit by language too. Only high schools have a column that tells."""
SAME_TOPIC = {
    "Computer Science": "Computer Science & Technology",
    "Visual Arts": "Visual Art & Design",
}
SET_APART = r"asd|d75"
"""Small programmes for students with disabilities, which say nothing of how the rest get in."""


def read(sheet: Extract) -> dict[str, pd.DataFrame]:
    # The elementary file lists a school again for 3-K and pre-K, among thousands of day cares.
    sheet = dbn.schools_only(sheet.where(~sheet.plain("process").isin(["3k", "pk"])))
    sheet = sheet.where(~sheet.rows.duplicated())
    cells = sheet.rows.replace(".", "")  # a full stop means no value
    school = pd.DataFrame(
        {
            "school_id": cells["dbn"],
            "year": sheet.named_year("spring"),
            "name": cells["name"].str.replace(r"\s*\(\d\d[A-Z]\d{3}\)$", "", regex=True),
            "grades": cells["grades"].map(span),
            **cells[["address", "phone", "building", "specialized", "transfer"]],
        }
    )
    if "process" not in sheet.headers and "international" not in sheet.headers:
        # In the fall 2025 middle school directory, nearly every number is another school's.
        school["phone"] = ""
    named_so = school["name"].str.contains(FOR_IMMIGRANTS, case=False)
    programmes = pd.concat(
        school[["school_id", "year"]].assign(
            for_immigrants=named_so | (cells["international"] == "1"),
            method=cells[f"method {n}"].str.lower(),
            seats=number(cells[f"seats {n}"]),
            topic=cells[f"topic {n}"],
        )
        for n in PROGRAMMES
    )
    return {"directory": school, "programmes": programmes[programmes["method"] != ""]}


def admissions(parts: Parts) -> pd.DataFrame:
    """Each school's admission and topics, by school_id, from its latest directory entries."""
    rows = parts.every_row("programmes")
    if rows.empty:
        return pd.DataFrame(columns=["admission", "topics"], dtype=object)
    rows = rows[rows["year"] == rows.groupby("school_id")["year"].transform("max")]
    schools = {
        school: (_admission(programmes), _topics(programmes))
        for school, programmes in rows.groupby("school_id")
    }
    return pd.DataFrame.from_dict(schools, orient="index", columns=["admission", "topics"])


def _topics(programmes: pd.DataFrame) -> str:
    topics = {topic.strip() for topic in ";".join(programmes["topic"]).split(";")}
    return "; ".join(sorted({SAME_TOPIC.get(topic, topic) for topic in topics} - {"", "Zoned"}))


def _admission(programmes: pd.DataFrame) -> str:
    seats = [
        (method, count)
        for method, count in zip(programmes["method"], programmes["seats"].fillna(0), strict=True)
        if not re.match(SET_APART, method)
    ]
    by_language = seats and all(re.match(BY_LANGUAGE, method) for method, _ in seats)
    if by_language and programmes["for_immigrants"].any():
        return "newcomer"
    if any(re.match(ZONED, method) for method, _ in seats):
        return "open"
    if not any(count for _, count in seats):  # a new school has no figures yet
        seats = [(method, 1) for method, _ in seats]
    screened = sum(count for method, count in seats if re.match(SCREENED, method))
    return "screened" if screened > sum(count for _, count in seats) / 2 else "open"


def _kind(title: str, school: dict[str, str], method: str, seats: str) -> FileKind:
    numbered = {"method": method, "seats": seats, "topic": "interest"}
    columns = school | {"method 1": f"{method}1", "seats 1": f"{seats}1"}
    optional = {
        "process": "admission_process",
        "grades": "gradespan finalgrades",
        "address": "address primary_address_line_1",
        "phone": "telephone phone_number",
        "building": "building_code",
        "specialized": "specialized",
        "transfer": "transfer",
        "international": "international",
        **{f"{name} {n}": f"{stem}{n}" for name, stem in numbered.items() for n in PROGRAMMES},
    }
    optional = {name: pattern for name, pattern in optional.items() if name not in columns}
    return FileKind(title, columns, read, optional, skip_later=".*")


HIGH = _kind(
    "the high school directory", {"dbn": "dbn", "name": "school_name"}, "method", "seats9ge"
)
ELEMENTARY_MIDDLE = _kind(
    "an elementary or middle school directory",
    {"dbn": "schooldbn", "name": "name"},
    "admissionsmethod_prog",
    "geseats_prog",
)
