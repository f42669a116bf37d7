from analysis.decile import need_decile
from tests.measures.paper import row, schools


def test_ranks_are_averaged_rather_than_shares():
    # Ranks: a 4+1+1, b 1+2+2, c 2+3+3, d 3+4+4. So b, a, c, d at positions 0 to 3 of 4.
    needs = {"a": (99, 1, 1), "b": (10, 2, 2), "c": (11, 3, 3), "d": (12, 4, 4)}
    rows = [row(k, poverty=p, english_learners=e, disabilities=d) for k, (p, e, d) in needs.items()]
    assert need_decile(schools(rows)).tolist() == [3, 1, 6, 8]


def test_tied_shares_take_their_mean_rank():
    # Poverty ranks 2, 2, 2, 4. With the lowest rank shared, c would fall below d.
    needs = {"a": (5, 2), "b": (5, 3), "c": (5, 4), "d": (9, 1)}
    rows = [row(k, poverty=p, english_learners=e) for k, (p, e) in needs.items()]
    assert need_decile(schools(rows)).tolist() == [1, 3, 8, 6]


def test_tied_schools_are_ordered_by_id():
    rows = [row(f"{n:02}") for n in reversed(range(20))]
    assert need_decile(schools(rows)).tolist() == [n // 2 + 1 for n in range(20)]
