"""The lists that name schools: all of them in a preview, and in public only as released."""

from functools import partial
from itertools import groupby

from schoolpeers.pages.lists.columns import columns
from schoolpeers.pages.lists.download import list_csv
from schoolpeers.pages.lists.rows import TITLES, ModelLists, lists_by_race
from schoolpeers.pages.site import Pages, Site
from schoolpeers.release import paths
from schoolpeers.release.list_names import LISTS, ListName


def pages(site: Site) -> Pages:
    by_race = lists_by_race(site)
    if not by_race:
        return {}
    found: Pages = {paths.LISTS_INDEX: partial(_index, site, by_race[site.shown.model.race])}
    for race, lists in by_race.items():
        for name in _shown(site):
            found[page_of(site, name, race)] = partial(_list, lists, name, len(by_race) > 1)
            found[_download(site, name, race)] = partial(list_csv, lists, name)
    return found


def page_of(site: Site, name: ListName, race: bool) -> str:
    return paths.list_path(name, None if race == site.shown.model.race else race)


def _download(site: Site, name: ListName, race: bool) -> str:
    return paths.list_csv_path(name, None if race == site.shown.model.race else race)


def _shown(site: Site) -> list[ListName]:
    release = site.shown.release
    return [name for name in LISTS if release is None or name in release.lists]


def _index(site: Site, lists: ModelLists) -> str:
    return site.render(
        "lists/index.html",
        paths.LISTS_INDEX,
        words=site.words("lists/index.md", paths.LISTS_INDEX, release=site.shown.release),
        lists={name: lists.rows[name] for name in _shown(site)},
        titles=TITLES,
        impossible=lists.impossible,
        release=site.shown.release,
        failures=site.shown.residual_failures,
        paths=paths,
    )


def _list(lists: ModelLists, name: ListName, has_other_model: bool) -> str:
    site, race, rows = lists.site, lists.model.race, lists.rows[name]
    path, release = page_of(site, name, race), site.shown.release
    groups = groupby(rows, key=lambda row: (row.confirmed, row.entry["side"]))
    cohort_year = site.shown.facts.coherence_year
    return site.render(
        "lists/list.html",
        path,
        name=name,
        title=TITLES[name],
        words=site.words(f"lists/{name}.md", path, cohort_year=cohort_year),
        rows=rows,
        impossible=lists.impossible,
        groups=[(*key, list(members)) for key, members in groups],
        columns=columns(lists, name),
        cohort_year=cohort_year if any("cohorts" in row.entry for row in rows) else None,
        notes=list(dict.fromkeys(note for row in rows for note in row.notes)),
        race=race,
        other_model=page_of(site, name, not race) if has_other_model else None,
        download=_download(site, name, race),
        release=release,
        withheld=release.lists[name] if release else None,
        failures=site.shown.residual_failures if name in ("status", "trend") else (),
    )
