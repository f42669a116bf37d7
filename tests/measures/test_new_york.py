"""The figures that an independent reading of the method gives for New York."""

import pytest

from analysis.arithmetic import by_year


@pytest.fixture(scope="module")
def results(nyc_preview):
    return nyc_preview.shown.preview.results


def year_to_year(table, column, years, digits):
    return by_year(table, column, years).corr().to_numpy().diagonal(1).round(digits).tolist()


def test_adjusted_schools(results):
    assert [len(rows) for rows in results.facts.adjusted.values()] == [1471, 1476, 1471, 1479]


def test_the_raw_rate(results):
    facts = results.facts
    assert year_to_year(facts.standing, "rate", facts.years.fitted, 3) == [0.892, 0.925, 0.934]
    for year in facts.years.scored:
        schools = facts.adjusted[year]
        assert 0.53 <= round(schools["rate"].corr(schools["pct_poverty"]), 2) <= 0.58
        assert -0.32 <= round(schools["rate"].corr(schools["enrollment"]), 2) <= -0.27


def test_r_squared(results):
    scored = results.facts.years.scored
    for race, span in {True: (0.61, 0.62), False: (0.57, 0.60)}.items():
        fits = [round(results.models[race].fits[year].r_squared, 2) for year in scored]
        assert (min(fits), max(fits)) == span


def test_stability(results):
    scored, model = results.facts.years.scored, results.models[True]
    assert year_to_year(results.facts.standing, "peer_percentile", scored, 2) == [0.82, 0.85]
    assert year_to_year(model.scores, "z", scored, 2) == [0.82, 0.84]
    assert year_to_year(model.lagged, "z", scored, 2) == [0, -0.1]


def test_the_gate(results):
    def sides(table):
        return table["side"].value_counts().sort_index().tolist()

    race, no_race = results.verdicts[True].status, results.verdicts[False].status
    assert (sides(race), sides(no_race)) == ([26, 51], [24, 47])
    assert sides(race[race["side"] == no_race["side"].reindex(race.index)]) == [18, 39]
    assert sides(race[race["confirmed"]]) == [9, 22]
    assert sides(no_race[no_race["confirmed"]]) == [10, 22]


def test_recovery(results):
    gap = results.facts.recovery.query("adjusted_sector")["gap"]
    assert (len(gap), round(gap.median(), 1), (gap <= 0).sum()) == (1450, 7.9, 240)


def test_composition(results):
    facts = results.facts
    assert (facts.stable.sum(), len(facts.stable)) == (199, 1458)
    assert (facts.steadiness_from_baseline != "changed").sum() == 56


def test_coherence(results):
    scores = results.facts.latest_coherence["coherence"]
    assert (results.facts.coherence_year, len(scores), (scores == 1).sum()) == ("2022-23", 768, 204)


@pytest.mark.parametrize(
    ("key", "curved", "counts", "next_year"),
    [
        ("absence", False, [344, 697, 151, 287], (95.0, 71, 0.8, 1216)),
        ("ela", True, [189, 567, 137, 221], (93.3, 63, 0.9, 771)),
        ("math", True, [198, 500, 130, 247], (95.1, 67, 0.3, 775)),
        ("graduation", True, [53, 289, 17, 45], (87.4, 48, 0.6, 174)),
    ],
)
def test_the_readings_and_their_track_record(results, key, curved, counts, next_year):
    own = results.outcome(key, race=False)
    record = own.track_record
    assert (own.curved, list(own.reading_counts("2024-25").values())) == (curved, counts)
    shares = round(record.same_side, 1), round(record.same_reading), round(record.reversed, 1)
    assert (*shares, record.cases) == next_year
    assert own.coverage["met"].all()


def test_the_official_comparison_loose_matches_and_nearby_schools(results):
    absence = results.outcome("absence", race=False)
    assert round(absence.official_agreement.same_side) == 97
    assert results.facts.standing.query("year == '2024-25'")["loose"].sum() == 295
    assert (round(absence.nearby.before, 2), round(absence.nearby.after, 2)) == (9.35, 8.74)
    school = absence.standing.query("school_id == '02M116'").iloc[-1]
    assert (school["loose"], school["widest_share"]) == (True, "pct_temp_housing")
    assert (round(school["widest_own"]), round(school["widest_peers"])) == (44, 12)
