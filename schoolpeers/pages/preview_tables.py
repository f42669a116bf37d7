"""The preview's bulk tables, at full precision."""

import pandas as pd

from analysis.results import Results
from analysis.tables import KEY
from schoolpeers.pages.site import Pages, Site
from schoolpeers.pages.table_csv import table_csv
from schoolpeers.release.paths import PREVIEW_TABLES

MODELS = {True: "race", False: "no_race"}
STANDING = ["students", "rate", "decile", "peer_count", "peer_mean", "peer_percentile", "loose"]
SCORES = ["expected", "gap", "z", "range_low", "range_high"]


def pages(site: Site) -> Pages:
    if site.shown.preview is None:
        return {}
    results, caveats = site.shown.preview.results, " ".join(site.warnings())
    return {
        PREVIEW_TABLES["measures"]: lambda: table_csv(_measures(results).assign(caveats=caveats)),
        PREVIEW_TABLES["schools"]: lambda: table_csv(_schools(results).assign(caveats=caveats)),
    }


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
