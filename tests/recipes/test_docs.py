"""The walk-through works as it is written, and the reference names every key."""

import tomllib

from schoolpeers.importers.recipes.model import Recipe
from tests.whole.test_docs import REFERENCE, blocks, keys_in, settings_under


def test_the_walk_through_drafts_and_imports_what_it_shows(kitchen):
    absence, enrollment, demographics = blocks("your-own-data.md", "csv")
    (recipe,), (question,) = (blocks("your-own-data.md", kind) for kind in ("toml", "text"))
    (kitchen.files / "absence_2025.csv").write_text(absence)
    (kitchen.files / "enrollment_2024-25.csv").write_text(enrollment)

    draft = kitchen.draft()
    assert question in draft
    answered = tomllib.loads(draft) | {"name": "Riverton"}
    answered["tables"][0]["lone_year"] = "spring"
    answered["dataset"]["sources"]["attendance"]["publisher"] = "Department of Education"
    assert answered == tomllib.loads(recipe)

    kitchen.cooks(recipe, top="")
    assert (kitchen.folder / "demographics.csv").read_text() == demographics
    assert kitchen.row("totals", area="Riverton")["chronically_absent"] == "520"
    kitchen.run("init", kitchen.folder)
    kitchen.run("check", kitchen.folder)


def test_the_references_examples_are_sound_and_it_names_every_key():
    table = 'name = "R"\n[[tables]]\nschool_id = "Id"\n'
    examples = blocks("reference/recipes.md", "toml")
    recipe = Recipe.model_validate(tomllib.loads("".join([table, *examples])))
    assert list(recipe.sectors) == ["virtual", "alternative", "charter"]
    named = keys_in([REFERENCE / "recipes.md", REFERENCE / "data-folder.md"])
    assert set(settings_under(Recipe)) - named == set()
