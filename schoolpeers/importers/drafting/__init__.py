"""Drafting a recipe from the headers and values of a publisher's files."""
