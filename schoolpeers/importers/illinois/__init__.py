"""The Illinois Report Card: a recipe, with code for `--district` and for ids that are ruined."""
