"""Style sheets, scripts and the newsroom's logo, copied as they are."""

import re
from pathlib import Path

from schoolpeers.errors import UserError
from schoolpeers.pages.site import Pages, Site
from schoolpeers.render.template_files import ASSETS, built_in_folder, files_under

# A file gets a new revision when the pages no longer work with its last one.
REVISION = re.compile(rb"Revision \d+\.")


def pages(site: Site) -> Pages:
    return {path: file.read_bytes for path, file in asset_files(site).items()}


def asset_files(site: Site) -> dict[str, Path]:
    """By path in the site. The newsroom's own take the place of ours."""
    folder = site.shown.dataset.folder
    ours = files_under(built_in_folder("templates") / ASSETS)
    own = files_under(folder / "templates" / ASSETS)
    for name in sorted(own.keys() & ours.keys()):
        _stop_if_outdated(own[name], ours[name])
    files = {f"{ASSETS}/{name}": file for name, file in (ours | own).items()}
    return files | ({site.logo: folder / site.config.site.logo} if site.logo else {})


def _stop_if_outdated(copy: Path, ours: Path) -> None:
    revision = REVISION.search(ours.read_bytes())
    if revision and revision[0] not in copy.read_bytes():
        raise UserError(
            f"{copy} takes the place of a file that has changed, so the pages would not work with"
            f" it. Delete it, or redo your edits in a copy of {ours}."
        )
