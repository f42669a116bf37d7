import pandas as pd

from schoolpeers.pages.table_csv import table_csv


def test_text_stays_text_and_numbers_stay_numbers():
    table = pd.DataFrame(
        {"name": ["=1+1", "@a, b", "-x"], "gap": [-1.5, None, 3.0], "flag": [True, None, False]}
    )
    assert table_csv(table) == "name,gap,flag\n'=1+1,-1.5,true\n\"'@a, b\",,\n'-x,3,false\n"
