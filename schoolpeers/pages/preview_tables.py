"""The preview's bulk tables, at full precision."""

from functools import partial

import pandas as pd

from analysis.outcome_results import readings_table
from analysis.results import Results
from analysis.tables import KEY
from schoolpeers.pages.site import Pages, Site
from schoolpeers.pages.table_csv import table_csv
from schoolpeers.release.paths import PREVIEW_TABLES

MODELS = {True: "race", False: "no_race"}
STANDING = ["students", "rate", "decile", "peer_count", "peer_mean", "peer_percentile", "loose"]
SCORES = ["expected", "gap", "z", "range_low", "range_high"]


def pages(site: Site) -> Pages:
    preview, exact_groups = site.shown.preview, site.shown.exact_groups
    if preview is None or exact_groups is None:
        return {}
    tables = {
        "measures": lambda: _measures(preview.results),
        "schools": lambda: _schools(preview.results),
        "readings": lambda: readings_table(site.shown.outcomes.values()),
        "groups": lambda: exact_groups().table(),
    }

    def marked(name: str) -> str:
        return table_csv(tables[name]().assign(caveats=" ".join(site.warnings())))

    return {PREVIEW_TABLES[name]: partial(marked, name) for name in tables}


def _measures(results: Results) -> pd.DataFrame:
    table = results.facts.standing.set_index(KEY)[STANDING]
    for race, name in MODELS.items():
        model = results.models[race]
        table = table.join(model.scores.set_index(KEY)[SCORES].add_suffix(f"_{name}"))
        table = table.join(model.lagged.set_index(KEY)["z"].rename(f"z_lagged_{name}"))
    return table.sort_index().reset_index()


def _schools(results: Results) -> pd.DataFrame:
    facts = results.facts
    columns: dict[str, pd.Series] = {
        "recovery_gap": facts.recovery["gap"],
        "recovery_fraction": facts.recovery["fraction"],
        "composition_stable": facts.stable,
        "coherence": facts.latest_coherence["coherence"],
        "coherence_direction": facts.latest_coherence["direction"],
    }
    for race, name in MODELS.items():
        verdicts = results.verdicts[race]
        columns[f"outlier_{name}"] = verdicts.status["side"]
        columns[f"confirmed_{name}"] = verdicts.status["confirmed"]
        columns[f"unusual_trend_{name}"] = verdicts.trend["side"]
    columns["recovery_outlier"] = results.verdicts[False].recovery["side"]
    schools = facts.tables.schools.set_index("school_id")[["name", "sector", "grade_band"]]
    aligned = {name: column.reindex(schools.index) for name, column in columns.items()}
    return schools.assign(**aligned).reset_index()
