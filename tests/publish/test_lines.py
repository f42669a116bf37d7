from itertools import pairwise

from schoolpeers.figures.lines import BOTTOM, TOP, Band, Lines, Series
from schoolpeers.figures.palette import Palette
from schoolpeers.figures.scale import Scale
from schoolpeers.folder.config import Newsroom

YEARS = ["2020-21", "2021-22", "2022-23", "2023-24", "2024-25"]


def line_of(rates, **options):
    return Lines(YEARS, [Series("Here", rates)], **options).layout().lines[0]


def test_a_dot_is_as_high_as_its_rate():
    dots = line_of({"2020-21": 0, "2021-22": 25, "2022-23": 50}).dots
    assert [y for _, y, _ in dots] == [BOTTOM, (TOP + BOTTOM) / 2, TOP]


def test_no_line_crosses_a_missing_year_or_a_break_and_a_year_set_apart_is_dotted():
    rates = dict.fromkeys(YEARS, 20)
    assert line_of(rates).solid.count("L") == 4
    assert line_of(rates, breaks=["2023-24"]).solid.count("L") == 3
    assert line_of({year: 20 for year in YEARS if year != "2022-23"}).solid.count("L") == 2
    apart = line_of(rates, set_apart=["2020-21"])
    assert (apart.solid.count("L"), apart.dotted.count("L")) == (3, 1)
    assert [hollow for *_, hollow in apart.dots] == [True, False, False, False, False]


def test_the_axis_holds_the_bands_too():
    chart = Lines(YEARS, [Series("Here", {"2024-25": 8})], [Band({"2024-25": (5, 37)}, 0.1)])
    assert [tick for _, tick in chart.layout().ticks] == [0, 10, 20, 30, 40]


def test_names_of_lines_that_end_together_do_not_overlap():
    series = [Series(name, {"2024-25": 0}, "muted") for name in ("One", "Two", "A longer name")]
    heights = sorted(name.y for name in Lines(YEARS, series).layout().names)
    assert min(b - a for a, b in pairwise(heights)) >= 13
    assert heights[-1] < BOTTOM + 5


def test_an_axis_starts_at_zero_unless_every_rate_is_high():
    assert Scale.holding([31, 58], 0, 1).ticks[0] == 0
    assert list(Scale.holding([91, 96], 0, 1).ticks) == [90, 92, 94, 96]


def test_a_rust_or_black_accent_still_gives_two_colours_that_differ():
    assert Palette.of(Newsroom(accent="#a83c0a")) == Palette("#a83c0a", "#14508c")
    assert Palette.of(Newsroom(accent="#000000")) == Palette.of(Newsroom())
    assert Palette.of(Newsroom(accent="#14508c", second="#1a5a9a")).second == Newsroom().second


def test_a_dashed_twin_is_on_the_axis_and_stops_at_a_break():
    twin = Series("Here", {"2024-25": 8}, dashed=dict.fromkeys(YEARS, 50))
    at = Lines(YEARS, [twin], breaks=["2023-24"], subject=None).layout()
    assert (at.lines[0].dashed.count("L"), at.lines[0].dashed.count(f" {TOP}")) == (3, 5)
    assert at.rates == []


def test_a_break_in_one_line_leaves_the_other_whole():
    rates = {"2022-23": 30.0, "2023-24": 28.0, "2024-25": 40.0}
    series = [Series("Official", rates), Series("Sum", rates, "second", breaks={"2024-25"})]
    summed, official = Lines(list(rates), series).layout().lines
    assert (official.solid.count("L"), summed.solid.count("L")) == (2, 1)
