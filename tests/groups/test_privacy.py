"""A reader who knows every size tries to work out the absence of a few children."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import LinearConstraint, milp

from tests.groups.towns import area, by_group, school, study

RATE = "pct_chronically_absent"
SPLITS = (
    ("black", "hispanic", "asian", "white"),
    ("female", "male", "nonbinary"),
    ("poverty", "not_poverty"),
)
GROUPS = [group for split in SPLITS for group in split]


def public_rates(tmp_path, **groups):
    return by_group(study(tmp_path, school("A", **groups)).public().schools)


def test_public_figures_are_rounded_and_hold_nothing_of_a_group_under_ten(tmp_path):
    town = school("A", all=(504, 131), black=(200, 57), asian=(14, 5), white=(9, 3))
    rows = study(tmp_path, town).public().schools
    assert by_group(rows) == {"all": 26, "asian": 36, "black": 29, "not_black": 24}
    assert list(rows["students"]) == [500, 10, 200, 300]
    assert "absent" not in rows


@pytest.mark.parametrize(
    ("cells", "rate", "mark"),
    [
        ((12, 0), 15, "below"),
        ((12, 1), 15, "below"),
        ((12, 2), 17, ""),
        ((12, 12), 85, "above"),
        ((150, 1), 1, "below"),
        ((12, "<5"), 42, "below"),
        ({"students": 12, RATE: "<5"}, 15, "below"),
    ],
)
def test_none_and_all_are_printed_as_bounds_that_leave_doubt(tmp_path, cells, rate, mark):
    rows = study(tmp_path, school("A", all=(500, 150), asian=cells)).public().schools
    assert (by_group(rows)["asian"], by_group(rows, "mark")["asian"]) == (rate, mark)


@pytest.mark.parametrize(
    ("groups", "withheld"),
    [
        ({"all": (90, 30), "poverty": (85, 28)}, "poverty"),
        ({"headline": (90, 30), "poverty": (85, 28)}, "poverty"),
        ({"headline": (90, 30), "all": (85, 28)}, "all"),
        ({"all": (90, 30), "female": (40, 12), "male": (49, 17)}, "female"),
        ({"all": (90, 30), "girls": (40, 12), "boys": (49, 17)}, "girls"),
        ({"all": (90, 30), "somali": (20, 8), "white": (67, 21)}, "somali"),
        ({"all": (90, 30), "temp_housing": (70, 30)}, "temp_housing"),
    ],
)
def test_a_group_that_would_give_others_away_is_withheld(tmp_path, groups, withheld):
    rates = public_rates(tmp_path, **groups)
    assert [group for group, rate in rates.items() if rate is None and "not_" not in group] == [
        withheld
    ]


def test_nothing_is_withheld_where_rounding_leaves_doubt(tmp_path):
    rates = public_rates(tmp_path, all=(900, 300), female=(400, 120), male=(497, 179))
    assert None not in rates.values()


def test_an_area_of_one_school_does_not_print_what_the_school_withholds(tmp_path):
    groups = {"all": (90, 30), "poverty": (85, 28)}
    areas = study(tmp_path, school("A", **groups), area("East", **groups)).public().areas
    assert areas.loc[areas["group"] == "poverty", "rate"].isna().all()


def test_the_rate_of_a_few_students_at_peers_is_not_printed(tmp_path):
    peers = (school(f"P{n}", all=(500, 100), black=(12, 4)) for n in range(10))
    groups = study(tmp_path, school("A", all=(500, 100), black=(40, 9)), *peers)
    assert by_group(groups.table(), "peer_rate", school_id="A")["black"] == pytest.approx(100 / 3)
    assert by_group(groups.public().schools, "peer_rate", school_id="A")["black"] is None


@dataclass
class District:
    """Grids with a row per school and a column for each of GROUPS."""

    name: str
    students: np.ndarray
    absent: np.ndarray

    def cells(self, schools, group):
        """Which cells make up a group at these schools."""
        chosen = np.zeros(self.students.shape, bool)
        for name, split in ((name, own) for own in SPLITS for name in own):
            is_rest = group == f"not_{name}" and group not in GROUPS
            if is_rest:
                chosen[np.ix_(schools, [GROUPS.index(g) for g in split if g != name])] = True
            elif name == group or (group == "all" and split == SPLITS[0]):
                chosen[schools, GROUPS.index(name)] = True
        return chosen

    def counts(self, schools):
        chosen = {group: self.cells(schools, group) for group in ["all", *GROUPS]}
        return {g: (self.students[at].sum(), self.absent[at].sum()) for g, at in chosen.items()}

    def parts(self):
        schools = list(range(len(self.students)))
        rows = [school(f"{self.name}-{n}", self.name, **self.counts([n])) for n in schools]
        return [*rows, area(self.name, **self.counts(schools))]


def draw_district(name, random):
    """Mostly of few schools, with lopsided splits and rates near the ends."""
    students, absent = [], []
    for size in random.choice([35, 60, 90, 130, 220, 450], random.choice([1, 2, 2, 3, 3, 5])):
        is_absent = random.random(size) < random.choice([0.06, 0.3, 0.5, 0.92])
        mixes = ([1.5, 1.5, 0.2, 0.1], [20, 20, 0.4], [3, 0.4])
        drawn = [random.choice(len(mix), size, p=random.dirichlet(mix)) for mix in mixes]
        inside = [
            own == at for own, mix in zip(drawn, mixes, strict=True) for at in range(len(mix))
        ]
        students.append([group.sum() for group in inside])
        absent.append([(group & is_absent).sum() for group in inside])
    return District(name, np.array(students), np.array(absent))


def printed_figures(district, public):
    """Each as (cells, least, most), the percentages that a reader takes it to lie between."""
    schools = list(range(len(district.students)))
    found = [
        ([n], row, 0.5)
        for n in schools
        for row in public.schools[
            public.schools["school_id"] == f"{district.name}-{n}"
        ].itertuples()
    ]
    for row in public.areas[public.areas["name"] == district.name].itertuples():
        named = row.group if row.group in GROUPS else row.group.removeprefix("not_")
        listed = [n for n in schools if district.students[district.cells([n], named)].sum() >= 10]
        half = 0.5 / 10**row.decimals
        found.append((listed if row.basis == "sum" else schools, row, half))
    for at, row, half in found:
        if not pd.isna(row.rate):
            limits = {"below": (0, row.rate - 1e-4), "above": (row.rate + 1e-4, 100)}
            near = (row.rate - half, row.rate + half - 1e-4)
            yield district.cells(at, row.group), *limits.get(row.mark, near)


def worked_out(district, figures):
    """The secrets that integer programming gets from the figures and the exact headline counts."""
    students, absent = district.students, district.absent
    schools = range(len(students))
    known = []
    secrets = []
    for n in schools:
        for split in SPLITS:
            whole = sum(district.cells([n], group) for group in split).astype(bool)
            known.append((whole, absent[whole].sum(), absent[whole].sum()))
            small = whole & (students < 10)
            # A headline of 0% or 100% is itself the disclosure.
            if 0 < absent[whole].sum() < students[whole].sum():
                secrets += [small, *(district.cells([n], group) for group in split)]
    for cells, least, most in figures:
        size = students[cells].sum()
        known.append(
            (cells, np.ceil(least * size / 100 - 1e-9), np.floor(most * size / 100 + 1e-9))
        )
    rows, low, high = zip(*known, strict=True)
    sums = np.array([cells.ravel() for cells in rows], float)
    assert (low <= sums @ absent.ravel()).all() and (sums @ absent.ravel() <= high).all()

    def can_differ(cells, sign):
        found = milp(
            sign * cells.ravel().astype(float),
            constraints=LinearConstraint(sums, low, high),
            integrality=1,
            bounds=(0, students.ravel()),
        )
        return round(sign * found.fun) != absent[cells].sum()

    return [
        cells
        for cells in {cells.tobytes(): cells for cells in secrets}.values()
        if (size := students[cells].sum())
        if size < 10 or absent[cells].sum() in (0, size)
        if not (can_differ(cells, -1) or can_differ(cells, 1))
    ]


@pytest.mark.parametrize("seed", [1, 2])
def test_no_subtraction_gives_a_small_group_or_each_child_of_a_group(tmp_path, seed):
    random = np.random.default_rng(seed)
    districts = [draw_district(f"D{n}", random) for n in range(30)]
    groups = study(tmp_path, *(part for district in districts for part in district.parts()))
    public = groups.public()
    assert [d.name for d in districts if worked_out(d, printed_figures(d, public))] == []
    # These schools were drawn to be hard, and still most figures are shown.
    assert public.schools["rate"].notna().mean() > 0.6


def test_whole_percents_alone_would_not_stop_that_reader():
    students = np.array([[50, 37, 3, 0, 45, 45, 0, 60, 30]])
    absent = np.array([[20, 9, 1, 0, 15, 15, 0, 20, 10]])
    district = District("D", students, absent)
    figures = [
        (district.cells([0], "black"), 39.5, 40.5),
        (district.cells([0], "hispanic"), 23.5, 24.5),
    ]
    assert {absent[cells].sum() for cells in worked_out(district, figures)} == {1}


def test_a_public_build_holds_the_groups_in_their_public_form_alone(example_site):
    shown = example_site.shown
    for tables in (shown.dataset.tables, shown.facts.tables):
        assert tables.groups.empty and tables.group_totals.empty
    assert shown.exact_groups is None
    rows = shown.groups.schools
    assert set(rows["students"] % 10) == set(rows["rate"].dropna() % 1) == {0}


def test_a_year_at_a_time_gives_the_same_public_form(example_preview, monkeypatch):
    shown = example_preview.shown
    at_once = shown.groups
    monkeypatch.setattr("analysis.groups.public.ROWS_AT_ONCE", 3000)
    in_batches = shown.exact_groups.public()
    pd.testing.assert_frame_equal(in_batches.schools, at_once.schools)
    pd.testing.assert_frame_equal(in_batches.areas, at_once.areas)


def test_a_citys_rate_for_a_huge_group_is_printed_though_it_comes_without_a_size(nyc_preview):
    rows = nyc_preview.shown.groups.areas.query("kind == 'city' and basis == 'publisher'")
    rates = rows.set_index("group")["rate"]
    assert (rates["black"], rates["hispanic"]) == (40.4, 39.8)
