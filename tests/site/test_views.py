"""A template is given plain values, so it cannot reach a result that its page does not show."""

import datetime
from collections.abc import Mapping
from dataclasses import fields, is_dataclass

import pandas as pd
from pydantic import BaseModel

from schoolpeers.pages.sections import site_map
from schoolpeers.views.page import Page


def not_plain(value, seen):
    """The types of whatever, at any depth, is neither a plain value nor a frozen record."""
    if type(value) in (float, int, bool, bytes, range, datetime.date, type(None)):
        return set()
    if isinstance(value, str) or id(value) in seen:
        return set()
    seen[id(value)] = value
    if is_dataclass(value) and value.__dataclass_params__.frozen:
        parts = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, Mapping | BaseModel):
        parts = [*dict(value), *dict(value).values()]
    elif isinstance(value, list | tuple | set | frozenset):
        parts = value
    else:
        return {type(value).__name__}
    return set().union(*(not_plain(part, seen) for part in parts))


def test_every_view_holds_plain_values_alone(example_preview):
    seen, found = {}, {}
    for path, make in site_map(example_preview).items():
        if isinstance(page := make(), Page):
            found |= dict.fromkeys(not_plain(page, seen), path)
    assert found == {}


def test_a_table_of_results_would_be_noticed():
    assert not_plain(Page("a.html", {"rows": [pd.DataFrame()]}), {}) == {"DataFrame"}
