"""The preview's bulk tables."""

import io

import pandas as pd
import pytest

from schoolpeers.pages import downloads
from schoolpeers.release.paths import PRELIMINARY, PREVIEW_TABLES
from tests.pages import all_pages


@pytest.fixture(scope="module", params=["example", "nyc", "chicago"])
def preview(request):
    return request.getfixturevalue(f"{request.param}_preview")


@pytest.fixture(scope="module")
def pages(preview):
    return all_pages(preview, downloads)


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
    rows = table(all_pages(nyc_preview, downloads)[PREVIEW_TABLES["schools"]]())
    gaps = rows.loc[rows["sector"] == "district", "recovery_gap"]
    assert len(rows) == 1919
    assert rows["outlier_race"].value_counts().to_dict() == {"higher": 26, "lower": 51}
    assert rows["outlier_no_race"].value_counts().to_dict() == {"higher": 24, "lower": 47}
    assert rows["composition_stable"].value_counts().to_dict() == {True: 199, False: 1458 - 199}
    assert (rows["coherence"].count(), (rows["coherence"] == 1).sum()) == (768, 204)
    assert (gaps.count(), (gaps <= 0).sum()) == (1450, 240)


def test_readings_csv_gives_new_yorks_known_readings(nyc_preview, read):
    rows = read(nyc_preview, "readings")
    assert " ".join(rows) == (
        "school_id year outcome students rate expected peer_count peer_mean loose nearby_gap"
        " reading caveats"
    )
    latest = rows.query("year == '2024-25' and outcome == 'absence'")
    counts = {"lower": 344, "no_clear_difference": 697, "mixed": 151, "higher": 287}
    assert latest["reading"].value_counts().to_dict() == counts
    assert latest["caveats"].str.contains("loose match").equals(latest["loose"] == "true")


def test_groups_csv_is_exact_but_has_no_rate_for_a_group_under_ten(town_preview, read):
    rows = read(town_preview, "groups")
    assert " ".join(rows) == "school_id year group students rate peer_count peer_rate caveats"
    rows = rows.set_index("group")
    assert rows.loc["poverty", "students"] == "84"
    assert float(rows.loc["poverty", "rate"]) == pytest.approx(100 * 19 / 84)
    assert rows.loc["asian", "rate"] == ""


def test_a_row_has_its_own_outcomes_notes_after_the_preliminary_mark(town_preview, read):
    caveats = read(town_preview, "readings", "school_id", "year", "outcome")["caveats"]
    assert caveats.str.startswith(PRELIMINARY).all()
    for text, outcome in {"On math.": "math", "Half days count.": "absence"}.items():
        assert {key[2] for key in caveats.index[caveats.str.contains(text)]} == {outcome}
