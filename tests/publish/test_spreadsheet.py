import csv
import io

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from schoolpeers.pages.table_csv import table_csv


def test_text_stays_text_and_numbers_stay_numbers():
    table = pd.DataFrame(
        {"name": ["=1+1", "@a, b", "-x"], "gap": [-1.5, None, 3.0], "flag": [True, None, False]}
    )
    assert table_csv(table) == b"name,gap,flag\n'=1+1,-1.5,true\n\"'@a, b\",,\n'-x,3,false\n"


@given(st.lists(st.text('a é,"\r\n'), min_size=1))
def test_any_text_is_read_back_as_it_was(texts):
    rows = [["name", "note"], *(["x", f"a{text}"] for text in texts)]
    saved = table_csv(pd.DataFrame(rows[1:], columns=rows[0]))
    assert list(csv.reader(io.StringIO(saved.decode("utf-8-sig"), newline=""))) == rows
