"""The preview's bulk tables."""

import io

import pandas as pd
import pytest

from schoolpeers.release.paths import PREVIEW_TABLES
from tests.pages import all_pages


@pytest.fixture(scope="module", params=["example", "nyc", "chicago"])
def preview(request):
    return request.getfixturevalue(f"{request.param}_preview")


@pytest.fixture(scope="module")
def pages(preview):
    return all_pages(preview)


def table(text, index="school_id"):
    rows = pd.read_csv(io.StringIO(text), dtype={"school_id": str})
    return rows.set_index(index)


def test_measures_csv_has_a_row_per_adjusted_school_and_year_at_full_precision(preview, pages):
    results, key = preview.shown.preview.results, ["school_id", "year"]
    rows = table(pages[PREVIEW_TABLES["measures"]](), key)
    assert len(rows) == sum(len(schools) for schools in results.facts.adjusted.values())
    assert {"students", "rate", "decile", "peer_count", "peer_mean", "peer_percentile"} < set(rows)
    for race, suffix in {True: "race", False: "no_race"}.items():
        scores, lagged = (
            t.set_index(key) for t in (results.models[race].scores, results.models[race].lagged)
        )
        for column in ("expected", "z", "range_low", "range_high"):
            assert rows[f"{column}_{suffix}"].dropna().to_dict() == pytest.approx(
                scores[column].to_dict(), rel=1e-12
            )
        assert rows[f"z_lagged_{suffix}"].dropna().to_dict() == pytest.approx(
            lagged["z"].to_dict(), rel=1e-12
        )


def test_schools_csv_gives_new_yorks_known_counts(nyc_preview):
    rows = table(all_pages(nyc_preview)[PREVIEW_TABLES["schools"]]())
    gaps = rows.loc[rows["sector"] == "district", "recovery_gap"]
    assert len(rows) == 1919
    assert rows["outlier_race"].value_counts().to_dict() == {"higher": 26, "lower": 51}
    assert rows["outlier_no_race"].value_counts().to_dict() == {"higher": 24, "lower": 47}
    assert rows["composition_stable"].value_counts().to_dict() == {True: 199, False: 1458 - 199}
    assert (rows["coherence"].count(), (rows["coherence"] == 1).sum()) == (768, 204)
    assert (gaps.count(), (gaps <= 0).sum()) == (1450, 240)
