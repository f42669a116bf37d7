"""What the words in a column of codes mean. They are the same in every file."""

from schoolpeers.formats import upper_first
from schoolpeers.pages.site import Site

YEAR_USES = {
    "scored": "Scored: the findings rest on it",
    "baseline": "The baseline for recovery",
    "robustness": "Worked out as a check, but not scored",
    "excluded": "Shown, but not comparable",
    "history": "Background only",
}
SECTORS = {
    "district": "Regular public schools, run by a school district",
    "charter": "Charter schools: public, but run independently",
    "special": "Schools for students with disabilities",
    "transfer": "High schools for students who have fallen behind or dropped out",
    "alternative": "Schools for students whom a regular school has not served",
    "virtual": "Schools that teach online",
    "pre-k": "Centers that teach only pre-K",
}
ADMISSIONS = {
    "open": "Admits most of its students by zone, choice or lottery",
    "screened": "Chooses most of its students by grades, test or audition",
    "specialized": "Admits by an entrance exam or audition of its own",
    "newcomer": "Admits only recent immigrants who are learning English",
}


def codes(site: Site) -> dict[str, dict[str, str]]:
    """By column, the codes that this folder uses."""
    schools, groups, label = site.shown.facts.tables.schools, site.shown.groups, site.label

    def used(column: str) -> list[str]:
        return [word for word in schools[column].value_counts().index if word]

    found = {
        "sector": {sector: _sector(site, sector) for sector in used("sector")},
        "grade_band": {band: f"{label(band)} school grades" for band in used("grade_band")},
        "admission": {
            word: ADMISSIONS.get(word, f"The data’s own kind of admission: {label(word)}")
            for word in used("admission")
        },
        "year_use": YEAR_USES,
        "outcome": {
            key: f"The percentage of {own.outcome.who} who {own.outcome.predicate()}"
            for key, own in site.shown.outcomes.items()
        },
        "group": {
            group: label.group(group)
            for group in sorted({*groups.schools["group"].unique(), *groups.areas["group"]})
        },
    }
    return {
        column: {code: f"{upper_first(meaning)}." for code, meaning in own.items()}
        for column, own in found.items()
        if own
    }


def _sector(site: Site, sector: str) -> str:
    meaning = SECTORS.get(sector, f"{site.label.sector(sector)} schools")
    if sector in SECTORS and sector != "district" and sector in site.config.labels:
        meaning += f", called {site.label.sector(sector)} here"
    is_compared = sector in site.config.method.adjusted_sectors
    return f"{meaning}. They get {'an' if is_compared else 'no'} expected rate"
