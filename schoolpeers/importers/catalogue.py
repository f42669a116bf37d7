"""What the first argument of `import` names: a publisher that is built in, or a recipe's file."""

from pathlib import Path

from schoolpeers.errors import UserError
from schoolpeers.importers import BUILT_IN
from schoolpeers.importers.illinois.choose import choose
from schoolpeers.importers.nyc.assemble import read_new_york
from schoolpeers.importers.recipes.reading import recipe_source
from schoolpeers.importers.recipes.recipe_file import read_recipe
from schoolpeers.importers.source import HERE, Source, packaged


def find_source(name: str) -> Source:
    match name.lower():
        case "nyc":
            return Source("nyc", packaged("nyc", "dataset.toml"), read_new_york)
        case "illinois":
            return recipe_source(read_recipe(HERE / "illinois" / "illinois.toml"), choose)
        case state if state in BUILT_IN:
            return recipe_source(read_recipe(HERE / "recipes" / f"{state}.toml"))
    if not Path(name).is_file():
        raise UserError(
            f"{name} is neither a recipe's file nor one of {', '.join(BUILT_IN)}."
            " `schoolpeers recipe FILES` drafts a recipe."
        )
    return recipe_source(read_recipe(Path(name)))
