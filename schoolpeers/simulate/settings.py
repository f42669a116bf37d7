"""The simulated city's dataset.toml."""

from collections.abc import Collection
from typing import Any

from schoolpeers.simulate.grids import YEARS
from schoolpeers.simulate.outcomes import NEW_TEST_YEAR
from schoolpeers.simulate.roles import Cases

CITY_NAME = "Port Larkspur"
PUBLISHER = f"{CITY_NAME} Public Schools (fictional)"


OUTCOME_SETTINGS = {
    "ela": {"comparable_since": YEARS[0]},
    "math": {"comparable_since": NEW_TEST_YEAR},
    "suspensions": {"noun": "the suspension rate", "phrase": "were suspended at least once"},
}


def dataset_settings(cases: Cases, schools: int, outcomes: Collection[str]) -> dict[str, Any]:
    baseline, closure, remote, reopening, *scored = YEARS
    return {
        "format": 1,
        "name": CITY_NAME,
        "fictional": True,
        "labels": {
            "school_id": "School code",
            "district": "District",
            "region": "Borough",
            "special": "Special education",
        },
        "years": {
            "baseline": baseline,
            "excluded": [closure, remote],
            "robustness": [reopening],
            "scored": scored,
            "composition_start": remote,
            "benchmark": scored[:1],
        },
        # In a small city the fortieth-nearest school is seldom a close match.
        "method": {"peers": 15} if schools < 1000 else {},
        "sources": {
            "attendance": {
                "title": "Simulated attendance records",
                "publisher": PUBLISHER,
                "note": "Counts everyone who was on the register during the year, pre-K included.",
            },
            "quality": {
                "title": "Simulated school reports",
                "publisher": PUBLISHER,
                "note": "Gives rates without counts of absent students.",
            },
            "demographics": {"title": "Simulated enrollment census", "publisher": PUBLISHER},
            "outcomes": {"title": "Simulated test and graduation results", "publisher": PUBLISHER},
            "suspensions": {"title": "Simulated discipline records", "publisher": PUBLISHER},
            "groups": {"title": "Simulated attendance by student group", "publisher": PUBLISHER},
            "group_totals": {"title": "Simulated totals by student group", "publisher": PUBLISHER},
        },
        "outcomes": {key: own for key, own in OUTCOME_SETTINGS.items() if key in outcomes},
        "notes": _notes(cases, closure, remote),
    }


def _notes(cases: Cases, closure: str, remote: str) -> list[dict[str, Any]]:
    notes: list[dict[str, Any]] = [
        {"years": [closure], "text": f"Schools closed in March of {closure}, so it is short."},
        {"years": [remote], "text": f"Most of {remote} was remote, and was counted differently."},
        {"sectors": ["charter"], "text": "Charter schools report their own rates, unaudited."},
        {
            "sectors": ["transfer"],
            "text": "Transfer schools are in the city's totals, but have no rates of their own.",
        },
        {
            "years": [YEARS[-1]],
            "grade_bands": ["middle"],
            "sectors": ["district"],
            "text": f"Middle schools moved to a new attendance system in {YEARS[-1]}.",
        },
        {
            "school_ids": list(cases.loose_match),
            "text": "Nearly all of this school's students are new to the country.",
        },
        {
            "kind": "response",
            "public": True,
            "school_ids": list(cases.plain),
            "text": "We now call home on the first day that a student is out.",
        },
    ]
    # A note with no ids would match every school.
    return [note for note in notes if note.get("school_ids") != []]
