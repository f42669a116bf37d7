import re
from pathlib import Path

from analysis.settings import Years
from schoolpeers.folder.config import Config, Newsroom, Note, Source
from schoolpeers.folder.layout import LAYOUTS, MEASURES

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_reference_has_every_column_and_key():
    text = (DOCS / "data-folder.md").read_text(encoding="utf-8")
    documented = set(re.findall(r"`\[*(\w+)(?:\.KEY)?\]*`", text))
    columns = {column for layout in LAYOUTS for column in layout.columns}
    keys = {key for model in (Config, Years, Newsroom, Source, Note) for key in model.model_fields}
    assert {*columns, *keys, *MEASURES} - documented == set()


def test_the_walk_through_s_tables_read_and_its_errors_are_the_real_ones(folder):
    folder.write(
        "dataset.toml", "\n".join(["format = 1\nname = 'R'", *blocks("data-folder.md", "toml")])
    )
    for layout, table in zip(LAYOUTS, blocks("your-own-data.md", "csv"), strict=False):
        folder.write(f"{layout.name}.csv", table)
    assert folder.read().config.years.scored == ("2024-25",)
    folder.edit("attendance.csv", "0042,", "42,")
    folder.edit("attendance.csv", "0107,2024-25", "0107,2025")
    (shown,) = blocks("your-own-data.md", "text")
    assert folder.error().splitlines()[1:] == shown.splitlines()[1:]
