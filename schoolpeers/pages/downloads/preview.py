"""The preview's tables of adjusted measures, at full precision."""

from functools import partial

import pandas as pd

from analysis.alerts import DOUBTS_THE_RATE, Alert
from analysis.groups.rates import FEWEST_COMPARED, FEWEST_SHOWN
from analysis.groups.study import Groups
from analysis.jumps import Jump
from analysis.outcome import ABSENCE
from analysis.outcome_results import readings_table
from analysis.results import Results
from analysis.tables import KEY
from schoolpeers.pages.downloads import warnings
from schoolpeers.pages.downloads.bulk import BulkFile
from schoolpeers.pages.notes import notes_for
from schoolpeers.pages.site import Site
from schoolpeers.pages.warnings import cautions
from schoolpeers.pages.words import OFTEN_CHANGES, sentences
from schoolpeers.release.paths import PREVIEW_TABLES
from schoolpeers.views.download import Download

SUFFIXES = {True: "race", False: "no_race"}
SCORES = ["expected", "gap", "z", "range_low", "range_high"]
NO_CAUSE = "A gap describes a school, and does not show what caused it."

SCHOOL_YEAR = {"school_id, year": "The school and the school year."}
PEERS = {"peer_count, peer_mean": "How many similar schools have a rate, and their average."}
LOOSE = {"loose": "True where those schools are a loose match."}
CAVEATS = {"caveats": "That this is preliminary, and what the school’s page warns of."}


def _under_each_model(columns: dict[str, str]) -> dict[str, str]:
    return {
        f"{column}_{name}": meaning if race else "The same, from the regression without race."
        for race, name in SUFFIXES.items()
        for column, meaning in columns.items()
    }


def _key(name: str, title: str, about: str, columns: dict[str, str]) -> Download:
    return Download(title, PREVIEW_TABLES[name], about, columns | CAVEATS, gated=True)


READINGS = _key(
    "readings",
    "Readings",
    f"A row per compared school, scored year and outcome, under the model in use. {NO_CAUSE}",
    {
        **SCHOOL_YEAR,
        "outcome": "What is measured.",
        "students": "Those behind the rate. Enrollment, or a part of it, stands in for no count.",
        "rate, expected": "The rate and the expected rate, from 0 to 100.",
        **PEERS,
        **LOOSE,
        "nearby_gap": "The average of rate minus expected at the nearest schools, in points.",
        "reading": "higher or lower: the rate is on that side, whichever way is welcome. mixed:"
        " the expected rate and the similar schools disagree. Otherwise no_clear_difference.",
    },
)
GROUPS = _key(
    "groups",
    "Student groups, exact",
    "A row per school, year and group. Exact figures can give away a child, so never publish them.",
    {
        **SCHOOL_YEAR,
        "group, students": "The group and its size.",
        "rate": f"Its chronic absence. Empty for a bound, or under {FEWEST_SHOWN} students.",
        "peer_count": f"Similar schools with a rate for it, from {FEWEST_COMPARED} students up.",
        "peer_rate": "The same group’s rate at those schools together, where they are enough.",
    },
)
MEASURES = _key(
    "measures",
    "Measures of absence by year",
    f"A row per compared school and year, robustness years included. {NO_CAUSE}",
    {
        **SCHOOL_YEAR,
        "students, rate": "The students counted, or else enrolled, and their chronic absence.",
        "decile": "The need decile, from 1 to 10, the most need.",
        **PEERS,
        "peer_percentile": "The share of them with a higher rate, so 100 is the least absence.",
        **LOOSE,
        **_under_each_model(
            {
                "expected": "The expected rate, from the regression with race.",
                "gap": "The rate minus that, in points. Above zero is more absence than expected.",
                "z": "The gap on a common scale.",
                "range_low": "The lower end of the usual range.",
                "range_high": "Its upper end.",
                "z_lagged": "z, from a regression that also knows the year before’s rate.",
            }
        ),
    },
)
SCHOOLS = _key(
    "schools",
    "Measures of absence by school",
    "A row per school. A side is “higher” for more absence, “lower”, or empty if it is not listed."
    f" Recovery is of raw rates, and schools that start high tend to fall most. {NO_CAUSE}",
    {
        "school_id, name, sector, grade_band": "The school and its kind.",
        "recovery_gap": "Its average for the last two scored years minus its baseline, in points.",
        "recovery_fraction": "How much of the rise to its peak is undone: 1 is all, 0 is none.",
        "composition_stable": "True where its size and mix of students held steady.",
        "coherence, coherence_direction": "The share of its grades, up to 1, that moved the same"
        " way in the latest pair of years with grade figures, and on which side of typical.",
        **_under_each_model(
            {
                "outlier": "Its side, if it is a persistent outlier in the regression with race.",
                "confirmed": "True where such an outlier was as often outside its usual range.",
                "unusual_trend": "Its side, if its gap changed unusually.",
            }
        ),
        "recovery_outlier": "Its side, if its recovery gap is extreme for its grade band.",
    },
)


def files(site: Site) -> list[BulkFile]:
    preview, exact_groups = site.shown.preview, site.shown.exact_groups
    if preview is None or exact_groups is None:
        return []
    return [
        BulkFile(READINGS, partial(_readings, site)),
        BulkFile(GROUPS, partial(_groups, site, exact_groups)),
        BulkFile(MEASURES, partial(_measures, site, preview.results)),
        BulkFile(SCHOOLS, partial(_schools, site, preview.results)),
    ]


def _readings(site: Site) -> pd.DataFrame:
    rows = readings_table(site.shown.outcomes.values())
    for key, own in rows.groupby("outcome"):
        record = site.shown.outcomes[str(key)].track_record
        unsteady = f" {OFTEN_CHANGES}" if record and record.often_changes else ""
        rows.loc[own.index, "caveats"] = _caveats(site, own, str(key)) + unsteady
    return rows.reindex(columns=READINGS.names)


def _groups(site: Site, groups: Groups) -> pd.DataFrame:
    rows = groups.table()
    loose = warnings.school_cautions(site, rows, ABSENCE, ("loose", "provisional"))
    caveats = warnings.with_warnings(
        site,
        warnings.level_cautions(site, rows, ABSENCE),
        warnings.school_notes(site, rows),
        warnings.school_cautions(site, rows, ABSENCE, DOUBTS_THE_RATE, warnings.OF_THE_HEADLINE),
        loose.where(rows["peer_rate"].notna(), ""),
    )
    return rows.assign(caveats=caveats)


def _measures(site: Site, results: Results) -> pd.DataFrame:
    table = results.facts.standing.set_index(KEY)
    for race, name in SUFFIXES.items():
        model = results.models[race]
        table = table.join(model.scores.set_index(KEY)[SCORES].add_suffix(f"_{name}"))
        table = table.join(model.lagged.set_index(KEY)["z"].rename(f"z_lagged_{name}"))
    table = table.sort_index().reset_index()
    return table.assign(caveats=_caveats(site, table, ABSENCE))


def _caveats(site: Site, rows: pd.DataFrame, outcome: str) -> pd.Series:
    return warnings.with_warnings(
        site,
        warnings.school_notes(site, rows, outcome),
        warnings.level_cautions(site, rows, outcome),
        warnings.school_cautions(site, rows, outcome, {*Alert, *Jump, "loose", "provisional"}),
    )


def _schools(site: Site, results: Results) -> pd.DataFrame:
    facts = results.facts
    columns: dict[str, pd.Series] = {
        "recovery_gap": facts.recovery["gap"],
        "recovery_fraction": facts.recovery["fraction"],
        "composition_stable": facts.stable,
        "coherence": facts.latest_coherence["coherence"],
        "coherence_direction": facts.latest_coherence["direction"],
    }
    for race, name in SUFFIXES.items():
        verdicts = results.verdicts[race]
        columns[f"outlier_{name}"] = verdicts.status["side"]
        columns[f"confirmed_{name}"] = verdicts.status["confirmed"]
        columns[f"unusual_trend_{name}"] = verdicts.trend["side"]
    columns["recovery_outlier"] = results.verdicts[False].recovery["side"]
    schools = facts.tables.schools.set_index("school_id")[["name", "sector", "grade_band"]]
    aligned = {name: column.reindex(schools.index) for name, column in columns.items()}
    kinds = schools[["sector", "grade_band"]].itertuples()
    caveats = [_caveats_of_all_years(site, *school) for school in kinds]
    return schools.assign(**aligned, caveats=caveats).reset_index()


def _caveats_of_all_years(site: Site, school_id: str, sector: str, band: str) -> str:
    years = [*filter(None, [site.config.years.baseline]), *site.config.years.fitted]
    found, wanted = cautions(site, ABSENCE), (*DOUBTS_THE_RATE, Alert.SMALL, *Jump, "provisional")
    raised = [each for year in years for each in found.get((school_id, year), [])]
    return sentences(
        *site.warnings(),
        *warnings.note_texts(notes_for(site.config.notes, school_id, sector, band, years)),
        *(each.text for each in raised if each.kind in wanted),
    )
