import re
import tomllib
from pathlib import Path

from schoolpeers.folder.config import Config

REFERENCE = Path(__file__).parents[2] / "docs" / "data-folder.md"


def test_the_references_settings_can_be_read():
    blocks = re.findall(r"```toml\n(.*?)```", REFERENCE.read_text(encoding="utf-8"), re.DOTALL)
    settings = tomllib.loads(
        "\n".join(["format = 1\nname = 'R'\nyears.scored = '2024-25'", *blocks])
    )
    assert Config.model_validate(settings).notes[0].school_ids == ("0042",)
