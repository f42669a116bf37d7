"""The public tables of schools: raw rates and the need decile, and nothing adjusted."""

from functools import partial

import pandas as pd

from analysis.alerts import DOUBTS_THE_RATE
from analysis.changes import is_extreme
from analysis.groups.rates import FEWEST_SHOWN, exact_rate
from analysis.outcome import ABSENCE
from analysis.tables import KEY
from schoolpeers.pages.downloads import bulk, warnings
from schoolpeers.pages.downloads.bulk import DIGITS, NOT_EXACT, YEAR, BulkFile
from schoolpeers.pages.site import Site
from schoolpeers.pages.words import sentences
from schoolpeers.views.download import Download

ABOUT = ["name", "sector", "grade_band", "district", "region"]
SCHOOL_YEAR = {
    "school_id, name": "The school.",
    "sector, grade_band, district, region": "Its kind and place, the same in every year.",
    **YEAR,
}
LAST_COLUMNS = {
    "source": "Where the rate comes from.",
    "notes": "Notes on this school and year, and any published response from the school.",
    "cautions": "Reasons to check the rate, such as few students, a large swing or a rate of 0.",
}
RAW = "A raw rate takes no account of whom a school serves."

DIRECTORY = Download(
    "Directory of schools",
    "data/school-directory.csv",
    "A row per school, with its address and phone number.",
    {
        "school_id, name": "The school.",
        "sector, grade_band, grades, admission": "Its kind, its grades and how it admits students.",
        "district, region, address": "Where it is.",
        "building": "A code shared by schools under one roof.",
        "phone": "Its main number.",
        "latitude, longitude": "In degrees.",
        "notes": "Notes that hold in every year.",
        "cautions": "Says so if this is a preview, or the schools are fictional.",
    },
)
OUTCOMES = Download(
    "Other outcomes by school",
    "data/outcomes-by-school.csv",
    f"A row per school, year and outcome. {RAW}",
    {
        **SCHOOL_YEAR,
        "outcome": "What is measured.",
        "students": "The students behind the rate, where that was published.",
        "pct": "The rate, from 0 to 100.",
        "not_exact": NOT_EXACT,
        **LAST_COLUMNS,
    },
)
GROUPS = Download(
    "Student groups by school",
    "data/groups-by-school.csv",
    "A row per school, year and group. So that no child can be picked out, figures are rounded,"
    f" some are withheld, and groups of under {FEWEST_SHOWN} are left out. So do not add them up.",
    {
        "school_id, name, sector, year": "The school and the year. The directory has its place.",
        "group": "Set it against “all” of the same source, which can differ from the headline.",
        "students": "The group’s size, to the nearest ten.",
        "pct_chronically_absent": "The group’s rate, as a whole percent.",
        "not_exact": NOT_EXACT,
        **LAST_COLUMNS,
    },
)


def files(site: Site) -> list[BulkFile]:
    absence = Download(
        "Absence by school",
        "data/absence-by-school.csv",
        f"A row per school and year. {RAW}",
        {
            **SCHOOL_YEAR,
            "students": "The students counted.",
            "students_is_enrollment": "True where enrollment stands in for a missing count.",
            "chronically_absent": "How many were, where that was published.",
            "pct_chronically_absent": "The percentage of students who"
            f" {site.config.outcomes[ABSENCE].predicate()}.",
            "not_exact": NOT_EXACT,
            "need_decile": "From 1 to 10, the most need. Only for schools compared that year.",
            **LAST_COLUMNS,
        },
    )
    found = [BulkFile(absence, partial(_absence, site))]
    if site.shown.outcomes.keys() - {ABSENCE}:
        found.append(BulkFile(OUTCOMES, partial(_outcomes, site)))
    if len(site.shown.groups.schools):
        found.append(BulkFile(GROUPS, partial(_groups, site)))
    return [*found, BulkFile(DIRECTORY, partial(_directory, site))]


def _absence(site: Site) -> pd.DataFrame:
    deciles = site.shown.facts.standing[[*KEY, "decile"]]
    names = {
        "students_filled": "students_is_enrollment",
        "count": "chronically_absent",
        "pct": "pct_chronically_absent",
        "decile": "need_decile",
    }
    return _history(site, ABSENCE).merge(deciles, on=KEY, how="left").rename(columns=names)


def _outcomes(site: Site) -> pd.DataFrame:
    rows = pd.concat(_history(site, key) for key in site.shown.outcomes if key != ABSENCE)
    rows["students"] = rows["students"].mask(rows["students_filled"])
    return rows.sort_values(KEY, kind="stable", ignore_index=True)


def _history(site: Site, key: str) -> pd.DataFrame:
    rows, outcome = site.shown.outcomes[key].history, site.config.outcomes[key]
    levels = rows[["year"]].assign(is_extreme=is_extreme(rows["rate"], outcome))
    return _described(site, rows, key).assign(
        outcome=key,
        pct=rows["rate"].round(DIGITS),
        not_exact=bulk.not_exact(rows["rate_given"], rows["rate_mark"]),
        cautions=warnings.with_warnings(
            site,
            warnings.level_cautions(site, levels, key),
            warnings.school_cautions(site, rows, key, warnings.OF_RAW_RATES),
        ),
    )


def _groups(site: Site) -> pd.DataFrame:
    rows, doubts = site.shown.groups.schools, warnings.OF_RAW_RATES.intersection(DOUBTS_THE_RATE)
    return _described(site, rows, ABSENCE).assign(
        pct_chronically_absent=exact_rate(rows),
        not_exact=bulk.not_exact(rows["rate"], rows["mark"]),
        cautions=warnings.with_warnings(
            site,
            warnings.level_cautions(site, rows, ABSENCE),
            warnings.school_cautions(site, rows, ABSENCE, doubts, warnings.OF_THE_HEADLINE),
        ),
    )


def _described(site: Site, rows: pd.DataFrame, outcome: str) -> pd.DataFrame:
    schools = site.shown.facts.tables.schools.set_index("school_id")[ABOUT]
    return (
        rows.drop(columns=ABOUT, errors="ignore")
        .join(schools, on="school_id")
        .assign(
            year_use=bulk.year_uses(site, rows["year"]),
            source=bulk.source_titles(site, rows["source"]),
            notes=warnings.school_notes(site, rows, outcome),
        )
    )


def _directory(site: Site) -> pd.DataFrame:
    schools = site.shown.facts.tables.schools
    return schools.assign(
        notes=warnings.school_notes(site, schools), cautions=sentences(*site.warnings())
    )
