"""Every outcome's readings against a second implementation, with other libraries and loops."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.metrics.pairwise import haversine_distances

from analysis.outcome_results import readings_table
from tests.bakeoff.test_regression import NEED, by_hand


def angle(rates):
    return np.arccos(1 - np.asarray(rates) / 50) / 2


def compared(facts, key, year):
    schools = facts.adjusted[year]
    if key == "absence":
        return schools
    rows = facts.tables.outcomes.query("measure == @key and year == @year and pct_mark == ''")
    rows = schools.drop(columns="students").merge(rows[["school_id", "pct", "students"]])
    stand_in = rows["enrollment_given"] / (4 if key in ("graduation", "college") else 1)
    return rows.assign(rate=rows["pct"], students=rows["students"].fillna(stand_in)).query(
        "students >= 30"
    )


def with_neighbours(facts, year, schools):
    places = facts.tables.schools.set_index("school_id").loc[schools["school_id"]]
    unknown = places["latitude"].isna().to_numpy()
    apart = haversine_distances(np.radians(places[["latitude", "longitude"]].fillna(0))).round(12)
    apart[:, unknown] = np.inf
    np.fill_diagonal(apart, np.inf)
    gaps = (schools["rate"] - schools["expected"]).to_numpy()
    nearby = gaps[apart.argsort(kind="stable")[:, :20]].mean(axis=1)
    ids, rates = facts.adjusted[year]["school_id"].tolist(), {}
    own = dict(zip(schools["school_id"], schools["rate"], strict=True))
    for school, peer in facts.peers[year][["row", "peer_row"]].to_numpy():
        rates.setdefault(ids[school], []).extend([own[ids[peer]]] if ids[peer] in own else [])
    loose = facts.standing.query("year == @year").set_index("school_id")["loose"]
    return schools.assign(
        nearby_gap=np.where(unknown, np.nan, nearby),
        peers=[rates.get(key, []) for key in own],
        loose=loose[list(own)].to_numpy(),
    )


def reading(school, low, high, fewest_for_a_mean):
    rate, expected, peers = school.rate, school.expected, school.peers
    p = min(rate, expected, key=lambda value: abs(value - 50))
    limit = 2 * (p * (100 - p) / school.students) ** 0.5
    model = 0
    if school.u >= high and rate - expected > limit:
        model = 1
    if school.u <= low and expected - rate > limit:
        model = -1
    usable = len(peers) >= 10 and not school.loose
    halves = sum(2 * (peer < rate) + (peer == rate) for peer in peers)
    if not model:
        at_an_end = usable and abs(halves - len(peers)) * 10 >= 8 * len(peers)
        return "mixed" if at_an_end else "no_clear_difference"
    if usable and 3 * model * (halves - len(peers)) <= len(peers):
        return "mixed"
    if len(peers) >= fewest_for_a_mean and model * (rate - np.mean(peers)) <= 0:
        return "mixed"
    return "higher" if model > 0 else "lower"


def readings_by_hand(facts, key):
    years = {year: compared(facts, key, year) for year in facts.years.scored}
    line = np.concatenate([by_hand(schools, NEED, False)[0] for schools in years.values()])
    curved = line.min() < 3 or line.max() > 97
    rows = pd.concat(
        with_neighbours(facts, year, schools.assign(expected=by_hand(schools, NEED, curved)[0]))
        for year, schools in years.items()
    )
    r = angle(rows["rate"]) - angle(rows["expected"])
    terms = np.column_stack(
        [np.log(rows["students"]), rows["expected"], pd.get_dummies(rows["grade_band"])]
    )
    gamma = sm.families.Gamma(sm.families.links.Log())
    squares = sm.GLM(np.maximum(r**2, 1e-12), terms, gamma).fit(tol=1e-12).fittedvalues
    rows["u"] = r / np.sqrt(squares)
    low, high = np.percentile(rows["u"], [25, 75])
    fewest = 1 if key == "absence" else 10
    rows["reading"] = [reading(school, low, high, fewest) for school in rows.itertuples()]
    return rows.sort_values(["school_id", "year"])


@pytest.mark.parametrize(
    ("city", "key"),
    [
        *(("example", key) for key in ("absence", "math")),
        *(("chicago", key) for key in ("absence", "graduation", "attendance")),
    ],
)
def test_the_table_of_readings_agrees_with_an_independent_calculation(request, city, key):
    shown = request.getfixturevalue(f"{city}_preview").shown
    ours = readings_table(shown.outcomes.values()).query("outcome == @key")
    theirs = readings_by_hand(shown.facts, key)
    assert ours["reading"].nunique() == 4
    for column in ("school_id", "year", "reading"):
        assert ours[column].tolist() == theirs[column].tolist()
    for column in ("students", "expected", "nearby_gap"):
        np.testing.assert_allclose(ours[column], theirs[column], atol=1e-6)
    assert ours["peer_count"].tolist() == theirs["peers"].map(len).tolist()
