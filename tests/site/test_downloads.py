"""The files that hold many schools: with nothing gated in them."""

from dataclasses import replace

import pandas as pd

from schoolpeers.pages import city, directory, search
from schoolpeers.pages.site import Site
from schoolpeers.publish.build import load_site
from tests.pages import all_pages


def rendered(site, *sections):
    return {path: render() for path, render in all_pages(site, *sections).items()}


def test_a_name_stays_text_in_every_page(town):
    schools = pd.read_csv(town / "schools.csv", dtype=str)
    schools.loc[0, ["name", "district"]] = ["=1+1 <b>Academy</b>", "<i>North"]
    schools.to_csv(town / "schools.csv", index=False)
    files = rendered(load_site(town, draft=False), city, directory)
    for path, html in files.items():
        assert not path.endswith(".html") or ("<b>Academy" not in html and "<i>North" not in html)


def test_no_file_of_many_schools_depends_on_an_adjusted_measure(example_site):
    shown = example_site.shown
    without = replace(
        shown,
        facts=replace(
            shown.facts,
            standing=shown.facts.standing[["school_id", "year", "rate", "decile"]],
            peers={},
            official=None,
        ),
        model=replace(shown.model, scores=None, lagged=None, trend=None),
    )
    sections = (city, directory, search)
    assert rendered(Site(without), *sections) == rendered(example_site, *sections)
