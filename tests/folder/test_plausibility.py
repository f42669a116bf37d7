"""Figures that cannot be what they claim stop a build, until they are mended or accepted."""

import re
import tomllib

import numpy as np
import pandas as pd
import pytest

from analysis.breaks import Break
from analysis.panel import build_panel
from schoolpeers.errors import UserError
from schoolpeers.folder.plausibility import CHECKS
from schoolpeers.folder.read import read_folder
from schoolpeers.folder.total_rows import school_years, total_rows
from schoolpeers.publish.build import load_site
from tests.pages import all_pages

YEARS = ["2017-18", "2018-19", "2021-22", "2022-23", "2023-24", "2024-25"]
COMPARED = YEARS[1:]
RATE = "pct_chronically_absent"


class City:
    """120 schools in eight districts, as one frame with a row for each school and year."""

    def __init__(self, path):
        self.path, draw = path, np.random.default_rng(1)
        self.settings = 'format = 1\nname = "Riverton"\n'
        schools = pd.DataFrame(
            {
                "school_id": [f"S{number}" for number in range(120)],
                "name": [f"School {number}" for number in range(120)],
                "grade_band": "elementary",
                "district": list("ABCDEFGH" * 15),
                "need": draw.uniform(15, 90, 120),
                "own": draw.normal(0, 3, 120),
                "size": draw.integers(200, 900, 120),
            }
        )
        rows = self.rows = schools.merge(pd.DataFrame({"year": YEARS}), how="cross")

        def about(level):
            return (level + draw.normal(0, 1, len(rows))).clip(2, 98).round(1)

        rows["students"] = (rows["size"] * draw.uniform(0.95, 1.05, len(rows))).round()
        rows["enrollment"] = (rows["students"] * draw.uniform(0.9, 1, len(rows))).round()
        rows[RATE] = about(10 + rows["need"] / 4 + rows["own"])
        rows["pct_poverty"] = about(rows["need"])
        rows["pct_english_learners"] = about(5 + rows["need"] / 5)
        rows["graduation"] = rows["ela"] = about(98 - rows["need"] / 2)
        rows["boys"] = about(rows[RATE])

    def change(self, column, how, years=("2024-25",), district=None):
        rows = self.rows["year"].isin(years)
        if district:
            rows &= self.rows["district"] == district
        self.rows.loc[rows, column] = how(self.rows[column])
        return self

    def add_total(self, of, **given):
        parts = self.rows.query(of).assign(absent=lambda rows: rows[RATE] * rows["students"])
        sums = parts.groupby("year", as_index=False)[["students", "enrollment", "absent"]].sum()
        total = sums.assign(school_id="T", grade_band="elementary", pct_poverty=50, **given)
        total[RATE] = (total["absent"] / total["students"]).round(1)
        self.rows = pd.concat([self.rows, total], ignore_index=True)

    def read(self, **options):
        rows, key = self.rows, ["school_id", "year"]
        tables = {
            "schools": rows[["school_id", "name", "grade_band", "district"]].drop_duplicates(),
            "attendance": rows[[*key, "students", RATE]],
            "demographics": rows[[*key, "enrollment", "pct_poverty", "pct_english_learners"]],
            "outcomes": rows.melt(key, ["graduation", "ela"], "measure", "pct"),
            "groups": rows[key].assign(group="male", students=100, **{RATE: rows["boys"]}),
        }
        for name, table in tables.items():
            table.to_csv(self.path / f"{name}.csv", index=False)
        (self.path / "dataset.toml").write_text(self.settings, encoding="utf-8")
        return read_folder(self.path, **options)

    def error(self):
        with pytest.raises(UserError) as stop:
            self.read()
        return stop.value.message

    def to_paste(self):
        return "\n".join(re.findall(r'(?ms)^\[\[accepted\]\].*?^reason = ""', self.error()))

    def findings(self):
        entries = tomllib.loads(self.to_paste())["accepted"]
        return [finding for entry in entries for finding in entry["findings"]]

    def accept(self):
        self.settings += self.to_paste().replace('""', '"We asked."') + "\n"


@pytest.fixture
def city(tmp_path):
    return City(tmp_path)


def opposite(values):
    return 100 - values


def doubled(values):
    return 2 * values


def zero(values):
    return 0 * values


def last_year(values):
    return values.shift()


def last_year_rounded(values):
    return values.shift().round()


def some_zeros(values):
    return values.mask(values.index % 35 < 5, 0)


def sorted_alone(values):
    """Each year's values in order, with the schools left where they were."""
    return values.groupby(values.index % len(YEARS)).transform(np.sort)


def a_row_down(values):
    return values.groupby(values.index % len(YEARS)).transform(np.roll, 1)


def in_any_order(values):
    draw = np.random.default_rng(2)
    return values.groupby(values.index % len(YEARS)).transform(lambda v: draw.permutation(list(v)))


@pytest.mark.parametrize("name", ["nyc", "chicago"])
def test_a_real_city_has_no_finding_and_loses_no_share(real_data, name):
    notices = read_folder(real_data / name).notices
    assert not [each for each in notices if any(advice in each for advice in CHECKS.values())]


def test_a_sound_city_has_no_finding(city):
    assert not [notice for notice in city.read().notices if "schools " in notice]


@pytest.mark.parametrize(
    ("column", "how", "years", "district", "found"),
    [
        (RATE, opposite, ["2024-25"], None, "inverted: absence, {}"),
        (RATE, opposite, ["2021-22"], None, "inverted: absence, {}"),
        (RATE, opposite, COMPARED, None, "inverted: absence, {}"),
        (RATE, opposite, ["2023-24"], "C", "inverted: absence, {}, district C"),
        ("ela", opposite, ["2023-24"], None, "inverted: ela, {}"),
        ("boys", opposite, COMPARED, None, "inverted: group male, {}"),
        (RATE, last_year, ["2023-24"], None, "repeated year: absence, {}"),
        (RATE, last_year, ["2024-25"], "B", "repeated year: absence, {}, district B"),
        ("pct_poverty", last_year, ["2024-25"], None, "repeated year: pct_poverty, {}"),
        ("ela", last_year, ["2024-25"], None, "repeated year: ela, {}"),
        (RATE, last_year_rounded, ["2024-25"], None, "repeated year: absence, {}"),
        (RATE, some_zeros, ["2024-25"], None, "scattered zeros: absence, {}"),
        ("pct_poverty", some_zeros, ["2024-25"], None, "scattered zeros: pct_poverty, {}"),
        ("ela", some_zeros, ["2023-24"], None, "scattered zeros: ela, {}"),
        (RATE, sorted_alone, ["2024-25"], None, "shuffled: absence, {}"),
        (RATE, a_row_down, ["2024-25"], None, "shuffled: absence, {}"),
        (RATE, in_any_order, ["2024-25"], None, "shuffled: absence, {}"),
        ("pct_poverty", sorted_alone, ["2024-25"], None, "shuffled: pct_poverty, {}"),
        ("graduation", in_any_order, ["2024-25"], None, "shuffled: graduation, {}"),
        ("boys", a_row_down, ["2024-25"], None, "shuffled: group male, {}"),
        (RATE, doubled, ["2024-25"], None, "changed definition: absence, {}"),
        (RATE, doubled, ["2024-25"], "A", "changed definition: absence, {}, district A"),
        ("boys", doubled, ["2024-25"], None, "changed definition: group male, {}"),
        ("pct_poverty", lambda v: v / 2, ["2024-25"], None, "changed definition: pct_poverty, {}"),
        ("pct_poverty", opposite, ["2024-25"], None, "changed definition: pct_poverty, {}"),
        ("graduation", lambda v: v / 2, ["2024-25"], None, "changed definition: graduation, {}"),
        (RATE, lambda v: v / 100, COMPARED, "D", "wrong scale: absence, {}, district D"),
        ("ela", lambda v: v / 100, ["2023-24"], "D", "wrong scale: ela, {}, district D"),
        (RATE, zero, ["2018-19"], "D", "zeros: absence, {}, district D"),
        ("pct_poverty", zero, ["2022-23"], "D", "zeros: pct_poverty, {}, district D"),
        ("pct_english_learners", zero, COMPARED, None, "zeros: pct_english_learners, {}"),
        ("enrollment", lambda v: v // 2, COMPARED, None, "group count: enrollment, {}"),
    ],
)
def test_a_fault_is_found_once_in_each_year_that_has_it(city, column, how, years, district, found):
    city.change(column, how, years, district)
    assert city.findings() == [found.format(year) for year in years]


def with_district_of(city, schools):
    """Moves these schools into a district Z."""
    ids = [f"S{number}" for number in schools]
    city.rows.loc[city.rows["school_id"].isin(ids), "district"] = "Z"
    return city


def test_a_small_district_that_falls_to_a_quarter_is_found(city):
    with_district_of(city, range(6)).change(RATE, lambda v: v / 4, district="Z")
    assert city.findings() == ["changed definition: absence, 2024-25, district Z"]


def test_districts_too_small_to_stop_alone_stop_together(city):
    city.rows["district"] = (city.rows.index // (3 * len(YEARS))).astype(str)
    notices = city.change(RATE, lambda v: v / 4, district="0").read().notices
    assert any("2024-25, district 0" in notice for notice in notices)
    for district in "123":
        city.change(RATE, lambda v: v / 4, district=district)
    assert len(city.findings()) == 4


def test_a_small_district_inverted_in_every_year_is_found_outside_the_pandemic(city):
    with_district_of(city, range(6)).change(RATE, opposite, YEARS, "Z")
    years = [year for year in COMPARED if year != "2021-22"]
    assert city.findings() == [f"inverted: absence, {year}, district Z" for year in years]


def test_a_district_of_high_schools_alone_may_truly_be_that_high(city):
    with_district_of(city, range(6)).change(RATE, opposite, YEARS, "Z")
    city.rows.loc[city.rows["district"] == "Z", "grade_band"] = "middle-high"
    city.rows.loc[city.rows["district"] == "A", "grade_band"] = "middle-high"
    assert any("other schools as poor" in notice for notice in city.read().notices)


@pytest.mark.parametrize("seed", range(3))
def test_chance_in_tiny_schools_is_no_finding(city, seed):
    city.rows["district"] = (city.rows.index // (5 * len(YEARS))).astype(str)
    city.rows["students"] = city.rows["enrollment"] = 32
    absent = np.random.default_rng(seed).binomial(32, 0.07, len(city.rows))
    city.rows[RATE] = 100 * absent / 32
    assert not [notice for notice in city.read().notices if notice.startswith("attendance.csv")]


def test_a_folder_of_one_year_is_told_if_absence_does_not_follow_poverty(city):
    city.rows = city.change(RATE, in_any_order).rows.query("year == '2024-25'")
    assert any("sorted alone" in notice for notice in city.read().notices)


def poverty_of(dataset, school_id):
    panel = build_panel(dataset.tables, dataset.config.years, dataset.config.method)
    return panel[panel["school_id"] == school_id].set_index("year")["pct_poverty"]


def test_a_lone_zero_is_read_as_not_reported_unless_it_is_accepted(city):
    with_district_of(city, [7]).change("pct_poverty", zero, district="Z")
    dataset = city.read()
    poverty = poverty_of(dataset, "S7")
    assert poverty["2024-25"] == poverty["2023-24"] > 15
    (notice,) = [notice for notice in dataset.notices if "read as not reported" in notice]
    assert notice.startswith("demographics.csv, pct_poverty, 2024-25, school id S7")
    city.settings += notice[notice.index("[[accepted]]") :].replace('""', '"We asked."')
    assert poverty_of(city.read(), "S7")["2024-25"] == 0


def test_a_small_group_may_fall_to_zero(city):
    with_district_of(city, [7]).change("pct_english_learners", zero, district="Z")
    assert (city.read().tables.demographics["pct_english_learners"] == 0).sum() == 1


def test_zeros_that_are_accepted_together_stay_zeros(city):
    city.change("pct_poverty", some_zeros).accept()
    zeros = (city.read().tables.demographics["pct_poverty"] == 0).sum()
    assert zeros == (city.rows["pct_poverty"] == 0).sum() > 10


def test_the_count_of_a_large_group_is_not_taken_for_enrollment(city):
    city.rows["pct_poverty"] = (city.rows["pct_poverty"] / 2.5 + 60).round(1)
    city.change("enrollment", lambda v: (v * city.rows["pct_poverty"] / 100).round(), YEARS)
    assert city.findings() == [f"group count: enrollment, {year}" for year in COMPARED]


def test_a_publisher_s_totals_of_those_not_absent_are_found(city):
    (city.path / "totals.csv").write_text(f"area,year,{RATE}\nA,2023-24,24\nA,2024-25,76\n")
    assert city.findings() == ["inverted totals: totals, 2024-25"]


@pytest.mark.parametrize(
    ("of", "name", "district"),
    [
        ("district == 'B'", "Bayside Unified", "B"),
        ("district == 'B'", "Bayside Unified", ""),
        ("district != ''", "Riverton", ""),
        ("school_id == 'S1'", "Grand Total", ""),
    ],
)
def test_a_total_among_the_schools_is_named_by_its_row(city, of, name, district):
    city.add_total(of, name=name, district=district)
    assert "schools.csv, row 122, school_id T" in city.error()
    assert city.findings() == ["total row: school id T"]


def test_a_large_school_with_a_rate_of_its_own_is_no_total(city):
    city.add_total("district == 'B'", name="Total Learning Academy", district="B")
    city.rows.loc[city.rows["school_id"] == "T", RATE] -= 10
    assert len(city.read().tables.schools) == 121


@pytest.mark.parametrize(("poorer", "is_total"), [(0, True), (15, False)])
def test_a_school_near_its_district_s_size_and_rate_is_a_total_only_with_its_poverty_too(
    city, poorer, is_total
):
    poverty = city.rows.query("district == 'B'")["pct_poverty"].mean()
    city.add_total("district == 'B'", name="Bayside Online", district="B")
    large = city.rows["school_id"] == "T"
    city.rows.loc[large, "students"] = (city.rows["students"] * 0.9).round()
    city.rows.loc[large, "pct_poverty"] = poverty + poorer
    assert list(total_rows(school_years(city.read(findings_stop=False).tables))) == ["T"] * is_total


def test_dozens_of_grade_bands_are_found(city):
    city.rows["grade_band"] = "span " + (city.rows["size"] % 30).astype(str)
    assert city.findings() == ["grade bands"]


def test_a_fault_in_a_year_that_is_not_compared_is_a_notice(city):
    notices = city.change(RATE, opposite, ["2017-18"]).read().notices
    assert sum(notice.startswith("attendance.csv, 2017-18") for notice in notices) == 1


@pytest.mark.parametrize("years", [["2021-22"], YEARS[2:], YEARS[3:]])
def test_a_jump_in_rates_around_the_pandemic_never_stops(city, years):
    assert city.change(RATE, doubled, years).read().config.years.breaks == ()


@pytest.mark.parametrize(
    ("how", "year"),
    [(doubled, "2018-19"), (doubled, "2021-22"), (some_zeros, "2021-22"), (a_row_down, "2021-22")],
)
def test_a_fault_that_the_pandemic_could_explain_is_a_notice(city, how, year):
    notices = city.change(RATE, how, [year]).read().notices
    assert any(notice.startswith("attendance.csv") and year in notice for notice in notices)


def test_a_test_may_jump_unless_its_level_is_compared(city):
    city.change("ela", lambda values: values / 2).read()
    city.settings += '[outcomes.ela]\ncomparable_since = "2022-23"\n'
    assert city.findings() == ["changed definition: ela, 2024-25"]


def test_the_pasted_lines_need_a_reason(city):
    city.settings += city.change(RATE, doubled).to_paste()
    assert "[[accepted]] number 1, reason: it is empty" in city.error()


def test_an_accepted_odd_year_has_a_break_on_each_side_and_a_note(city):
    city.change(RATE, doubled, ["2023-24"]).accept()
    dataset = city.read()
    assert dataset.config.years.breaks == (Break("absence", "2023-24"), Break("absence", "2024-25"))
    (accepted,) = dataset.accepted
    assert (accepted.reason, accepted.years) == ("We asked.", ("2023-24", "2024-25"))
    assert dataset.config.notes == (accepted.note(),)


def test_an_acceptance_of_one_district_is_of_its_schools_alone(city):
    city.change(RATE, doubled, district="A").accept()
    dataset, ids = city.read(), {f"S{number}" for number in range(0, 120, 8)}
    assert dataset.config.years.breaks == (Break("absence", "2024-25", frozenset(ids)),)
    assert set(dataset.config.notes[0].school_ids) == ids


def test_the_data_page_and_the_schools_concerned_print_the_reason(city):
    city.change(RATE, doubled, district="A").accept()
    city.read()
    pages = all_pages(load_site(city.path, draft=False))
    paths = ["data/index.html", "schools/S8/index.html", "schools/S9/index.html"]
    assert ["We asked." in pages[path]() for path in paths] == [True, True, False]


def test_an_acceptance_covers_only_the_finding_that_it_names(city):
    city.change(RATE, doubled).accept()
    city.change("pct_english_learners", doubled).change(RATE, zero, district="C")
    assert city.findings() == [
        "zeros: absence, 2024-25, district C",
        "changed definition: pct_english_learners, 2024-25",
    ]


def test_an_acceptance_of_nothing_is_ignored_with_a_notice(city):
    city.settings += '[[accepted]]\nfindings = "zeros: absence, 2024-25"\nreason = "Old."\n'
    dataset = city.read()
    assert dataset.accepted == ()
    assert any("there is no finding" in notice for notice in dataset.notices)


def test_an_import_is_told_of_a_finding_and_not_stopped(city):
    notices = city.change(RATE, doubled).read(findings_stop=False).notices
    assert any("changed definition: absence, 2024-25" in notice for notice in notices)
