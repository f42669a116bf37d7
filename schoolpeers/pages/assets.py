"""Style sheets, scripts and the newsroom's logo, copied as they are."""

from schoolpeers.publish.site import EarlySite, Pages
from schoolpeers.publish.template_files import search_path


def pages(site: EarlySite) -> Pages:
    folder = site.edition.dataset.folder
    assets: Pages = {
        file.relative_to(templates).as_posix(): file.read_bytes
        for templates in reversed(search_path(folder, "templates"))
        for file in sorted((templates / "assets").rglob("[!.]*"))
        if file.is_file()
    }
    if site.logo:
        assets[site.logo] = (folder / site.config.site.logo).read_bytes
    return assets
