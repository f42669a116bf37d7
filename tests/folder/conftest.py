"""A small, clean data folder for tests to spoil."""

import csv
import io

import pandas as pd
import pytest
import xlsxwriter

from schoolpeers.errors import UserError
from schoolpeers.folder.read import read_folder

FILES = {
    "dataset.toml": """format = 1
name = "Riverton"

[years]
scored = ["2023-24", "2024-25"]

[sources.state]
title = "State attendance file"
""",
    "schools.csv": """school_id,name,grade_band,sector,grades,region,latitude,longitude
007,Peña Elementary,elementary,district,K to 5,North,40.5,-73.25
008,"Adams, John",middle,district,6 to 8,North,40.625,-73.5
A9,O’Neil High,high,charter,9 to 12,South,,
""",
    "attendance.csv": """school_id,year,grade,students,chronically_absent,source
007,2023-24,all,200,50,state
007,2024-25,all,250,50,state
008,2023-24,all,1204,301,state
008,2024-25,all,1000,125,state
A9,2023-24,all,400,100,state
A9,2024-25,all,s,s,state
""",
    "demographics.csv": """school_id,year,enrollment,pct_poverty,pct_english_learners
007,2023-24,190,80.5,12.5
007,2024-25,240,>95,14
008,2023-24,1150,45,<5
008,2024-25,990,47.25,0.5
A9,2023-24,390,60,7
A9,2024-25,380,61,
""",
}


class Folder:
    def __init__(self, path):
        self.path = path
        path.mkdir()
        for name, text in FILES.items():
            self.write(name, text)

    def text(self, name):
        return (self.path / name).read_text(encoding="utf-8")

    def rows(self, name):
        return list(csv.reader(io.StringIO(self.text(name))))

    def write(self, name, text, encoding="utf-8"):
        (self.path / name).write_bytes(text.encode(encoding))

    def write_rows(self, name, rows, separator=","):
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(rows)
        self.write(name, text.getvalue())

    def write_workbook(self, table, sheets):
        """Replace a table's CSV. A cell given as (value, format) gets that number format."""
        (self.path / f"{table}.csv").unlink(missing_ok=True)
        with xlsxwriter.Workbook(self.path / f"{table}.xlsx") as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for r, row in enumerate(rows):
                    for c, cell in enumerate(row):
                        value, shown = cell if isinstance(cell, tuple) else (cell, "General")
                        sheet.write(r, c, value, book.add_format({"num_format": shown}))

    def edit(self, name, old, new):
        assert old in self.text(name)
        self.write(name, self.text(name).replace(old, new))

    def append(self, name, text):
        self.write(name, f"{self.text(name)}{text}\n")

    def read(self):
        return read_folder(self.path)

    def notices(self):
        return "\n".join(self.read().notices)

    def error(self):
        with pytest.raises(UserError) as refusal:
            self.read()
        return refusal.value.message

    def only_error(self):
        message = self.error()
        assert "has 1 problem:" in message
        return message

    def assert_reads_as(self, clean):
        for name, table in vars(self.read().tables).items():
            pd.testing.assert_frame_equal(table, getattr(clean.tables, name), check_exact=True)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "riverton")


@pytest.fixture(scope="session")
def clean(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("clean") / "riverton").read()
