"""Style sheets, scripts and the newsroom's logo, copied as they are."""

from pathlib import Path

from schoolpeers.pages.site import Pages, Site
from schoolpeers.render.template_files import ASSETS, built_in_folder, files_under


def pages(site: Site) -> Pages:
    return {path: file.read_bytes for path, file in asset_files(site).items()}


def asset_files(site: Site) -> dict[str, Path]:
    """By path in the site. The newsroom's own take the place of ours."""
    folder = site.shown.dataset.folder
    files = {
        f"{ASSETS}/{name}": file
        for templates in (built_in_folder("templates"), folder / "templates")
        for name, file in files_under(templates / ASSETS).items()
    }
    return files | ({site.logo: folder / site.config.site.logo} if site.logo else {})
