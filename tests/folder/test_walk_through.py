import re
from pathlib import Path

from schoolpeers.folder.layout import LAYOUTS

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_walk_through_s_tables_read_and_its_errors_are_the_real_ones(folder):
    folder.write(
        "dataset.toml", "\n".join(["format = 1\nname = 'R'", *blocks("data-folder.md", "toml")])
    )
    for layout, table in zip(LAYOUTS, blocks("your-own-data.md", "csv"), strict=False):
        folder.write(f"{layout.name}.csv", table)
    assert folder.read().config.years.scored == ("2024-25",)
    folder.edit("attendance.csv", "0042,", "0024,")
    folder.edit("attendance.csv", "0107,2024-25", "0107,2025")
    (shown,) = blocks("your-own-data.md", "text")
    assert folder.error().splitlines()[1:] == shown.splitlines()[1:]
