import pytest

from schoolpeers.importers.grade_spans import band, span
from schoolpeers.importers.names import tidy_name


@pytest.mark.parametrize(
    ("published", "printed"),
    [
        ("P.S. 007  Ada Example", "P.S. 7 Ada Example"),
        ("PS/MS 020 Example", "P.S./M.S. 20 Example"),
        ("I. S. 100", "I.S. 100"),
        ("J.H.S. 008 The Harbor School", "J.H.S. 8 The Harbor School"),
        ("Example School, The", "The Example School"),
        ("Example School, The: A School Of The Arts", "The Example School: A School of the Arts"),
        (
            "MCEXAMPLE STEM ACADEMY OF WOMEN'S HISTORY II",
            "McExample STEM Academy of Women's History II",
        ),
        ("Women\ufffds School \ufffd Upper", "Women’s School - Upper"),
        ("Peña PREP Academy", "Peña PREP Academy"),
        ("Pen\u0303a\x07 School", "Peña School"),
        ("=1+1 School", "1+1 School"),
    ],
)
def test_a_name_comes_out_fit_to_print_and_stays_so(published, printed):
    assert tidy_name(published) == printed
    assert tidy_name(printed) == printed


@pytest.mark.parametrize(
    ("published", "grades", "its_band"),
    [
        ("PK,0K,01,02,SE", "PK to 2", "elementary"),
        ("K-6", "K to 6", "elementary"),
        ("Pre-K - 8", "PK to 8", "elementary-middle"),
        ("5 to 8", "5 to 8", "middle"),
        ("06", "6", "middle"),
        (" 7 8 9 10 11 12", "7 to 12", "middle-high"),
        ("K to 12", "K to 12", "middle-high"),
        ("3K to PK", "3K to PK", "pre-k"),
        ("6 to 14", "6 to 12", "middle-high"),
        ("12-Sep", "9 to 12", "high"),
        ("Jun-08", "6 to 8", "middle"),
        ("2025-09-12", "9 to 12", "high"),
        ("9/12/2025", "9 to 12", "high"),
        ("SE", "", "unknown"),
    ],
)
def test_a_grade_span_gives_its_band_even_after_a_spreadsheet_made_it_a_date(
    published, grades, its_band
):
    assert (span(published), band(span(published))) == (grades, its_band)
