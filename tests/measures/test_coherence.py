import pandas as pd
import pytest

from analysis.breaks import Break
from analysis.coherence import coherence, transitions
from tests.measures.paper import METHOD, YEARS, row, tables


def cohort(key, change, grades=("K", "1"), years=("2021-22", "2022-23"), sizes=(50, 50), **more):
    steps = zip(years, grades, sizes, (30, 30 + change), strict=True)
    return [row(key, y, grade=g, students=n, rate=r, **more) for y, g, n, r in steps]


def moves(*cohorts):
    return transitions(tables([each for rows in cohorts for each in rows]), YEARS, METHOD)


def test_a_change_is_net_of_the_median_among_district_schools():
    found = moves(
        cohort("a", -9), cohort("b", -4), cohort("c", 6), cohort("z", 50, sector="charter")
    )
    assert found["net"].tolist() == [-5, 0, 10]


@pytest.mark.parametrize(
    ("values", "count"),
    [
        ({"sizes": (30, 30)}, 1),
        ({"sizes": (29, 30)}, 0),
        ({"sizes": (30, 29)}, 0),
        ({"grades": ("PK", "K")}, 0),
        ({"grades": ("9", "10")}, 1),
        ({"grades": ("3", "3")}, 0),
        ({"years": ("2020-21", "2021-22")}, 0),
        ({"years": ("2021-22", "2023-24")}, 0),
    ],
)
def test_which_cohorts_are_followed(values, count):
    assert len(moves(cohort("a", 1, **values))) == count


def test_a_cohort_is_flagged_when_its_size_changed_by_over_a_fifth():
    found = moves(*(cohort(str(size), 1, sizes=(50, size)) for size in (39, 40, 60, 61)))
    assert found["churned"].tolist() == [True, False, False, True]


def score(signs):
    nets = [{"+": 1.0, "-": -1.0, "0": 0.0}[sign] for sign in signs]
    table = pd.DataFrame({"school_id": "a", "year": "2022-23", "net": nets, "churned": False})
    return coherence(table, METHOD)[["coherence", "direction", "high"]].to_numpy().tolist()


@pytest.mark.parametrize(
    ("signs", "result"),
    [
        ("+++", []),
        ("++++", [[1, "higher", True]]),
        ("---0", [[0.75, "lower", False]]),
        ("++--", [[0.5, "", False]]),
        ("0000", [[0, "", False]]),
        ("++++-", [[4 / 5, "higher", False]]),
        ("+++++-", [[5 / 6, "higher", False]]),
        ("------+", [[6 / 7, "lower", True]]),
        ("+++++++-", [[7 / 8, "higher", True]]),
        ("++++++--", [[6 / 8, "higher", False]]),
    ],
)
def test_coherence_on_paper(signs, result):
    assert score(signs) == result


def test_a_school_at_exactly_0_or_100_is_not_followed():
    whole = [row("a", "2022-23", rate=0), row("b", "2022-23", rate=100), row("c", "2022-23")]
    found = moves(cohort("a", -30), cohort("b", 70), cohort("c", -30), whole)
    assert found["school_id"].tolist() == ["c"]


def test_no_cohort_is_followed_across_a_break_or_sways_the_typical_change():
    years = YEARS.with_breaks([Break("absence", "2022-23", frozenset("a"))])
    found = transitions(tables(cohort("a", 40) + cohort("b", 2)), years, METHOD)
    assert found[["school_id", "typical"]].to_numpy().tolist() == [["b", 2]]
