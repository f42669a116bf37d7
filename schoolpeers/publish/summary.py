"""What a build says when it is done. It names no school: a log may be public."""

from collections.abc import Collection, Iterator
from pathlib import Path

from schoolpeers.folder.contents import who_is_compared
from schoolpeers.folder.possible_analyses import allowed_analyses
from schoolpeers.formats import count, listed
from schoolpeers.pages.site import Site
from schoolpeers.release.archive import ZIP
from schoolpeers.release.gate import Shown
from schoolpeers.release.list_names import names_of
from schoolpeers.release.paths import LEADS, PACKET
from schoolpeers.release.status import sign_off_status
from schoolpeers.views.links import HOME, school_path


def summary(site: Site, paths: Collection[str], out: Path, zipped: bool) -> Iterator[str]:
    shown = site.shown
    schools = sum(school_path(id_) in paths for id_ in shown.facts.tables.schools["school_id"])
    what = "the preview" if shown.preview else "the public site"
    yield (
        f"Made {what} of {site.config.name} in {out}: {count(schools, 'school page')},"
        f" {count(len(paths), 'file')} in all."
    )
    yield from _sign_off(shown)
    yield f"Compared in {who_is_compared(shown.facts)[-1]}."
    analyses = allowed_analyses(shown.facts, shown.model, shown.studies().clusters)
    lacking = [f"{a.name}: {a.why_not}" for a in analyses if not a.extent]
    if left_out := [*_gated(shown), *lacking]:
        yield "Not in this build:"
        yield from (f"- {line}" for line in left_out)
    yield f"Open {out / HOME}"
    if shown.preview:
        yield f"What stands out this year is in {out / LEADS}"
        yield f"The editors' checkpoint packet is {out / PACKET}"
        yield f"Send them {out / ZIP}" if zipped else "Add --zip for one file to send them."


def _sign_off(shown: Shown) -> Iterator[str]:
    if release := shown.release:
        sizes = [f"{name} ({len(rows):,})" for name, rows in shown.lists.items()]
        yield (
            f"As signed on {release.signed_on}: the expected rate is"
            f" {'with' if shown.model.race else 'without'} race."
            f" Lists released: {listed(sizes) or 'none'}."
        )
    if shown.last_sign_off and shown.preview:
        yield from sign_off_status(shown.last_sign_off, shown.preview.results).summary()
    if withheld := shown.responses_withheld:
        yield (
            f"Withheld from the public site: {count(withheld, 'response')} from schools that are on"
            " no released list of that outcome. To publish one anyway, give its note"
            " `public = true`."
        )


def _gated(shown: Shown) -> Iterator[str]:
    if shown.preview:
        return
    if shown.release is None:
        yield "Lists that name schools: the editors have not signed off (see --draft)"
    elif unreleased := [name for name in names_of(shown.outcomes) if name not in shown.lists]:
        yield f"Lists that the editors did not release: {listed(unreleased)}"
