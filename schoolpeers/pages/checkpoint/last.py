"""The last sign-off, and what has changed since."""

from schoolpeers.pages.checkpoint.evidence import named
from schoolpeers.pages.site import Site
from schoolpeers.release.changes import Changes
from schoolpeers.release.checkpoint import goes_out_by_default
from schoolpeers.release.status import SignOffStatus
from schoolpeers.views.checkpoint import Changed, LastSigned, Stray


def last_signed(site: Site, status: SignOffStatus) -> LastSigned | None:
    if (signed := status.last.checkpoint) is None:
        return None
    added = {
        name: [id_ for id_, entry in rows.schools.items() if not goes_out_by_default(entry)]
        for name, rows in signed.lists.items()
    }
    return LastSigned(
        by=signed.signed_by,
        on=str(signed.signed_on),
        race=signed.uses_race,
        lists=list(signed.lists),
        added={name: named(site, ids) for name, ids in added.items() if ids},
        changed=[_changed(site, name, changes) for name, changes in status.changes.items()],
        lacks_figures=signed.lacks_figures,
    )


def strays(site: Site, status: SignOffStatus) -> list[Stray]:
    return [
        Stray(
            stray.code,
            named(site, [stray.school_id])[0] if stray.school_id else None,
            named(site, stray.namesakes),
        )
        for stray in status.strays
    ]


def _changed(site: Site, name: str, changes: Changes) -> Changed:
    differences = [
        "; ".join(
            f"{key.replace('_', ' ')}: {_printed(then)} → {_printed(now)}"
            for key, (then, now) in figures.items()
        )
        for figures in changes.moved.values()
    ]
    return Changed(
        list_name=name,
        came=named(site, changes.came),
        went=named(site, changes.went),
        held_went=len(changes.held_went),
        names_in_doubt=changes.names_in_doubt,
        moved=list(zip(named(site, changes.moved), differences, strict=True)),
    )


def _printed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value in (None, "") else str(value)
