"""The data page, and every table of many schools or areas that it offers."""

from functools import cache, partial

from schoolpeers.pages.downloads import areas, page, preview, schools, workbook
from schoolpeers.pages.downloads.bulk import BulkFile
from schoolpeers.pages.site import Pages, Site

PATH = "data/index.html"


def pages(site: Site) -> Pages:
    # The workbook has the public tables too, so only they are kept in memory.
    public = [BulkFile(f.key, cache(f.table)) for f in (*schools.files(site), *areas.files(site))]
    every = [*public, *preview.files(site)]
    return {
        PATH: partial(page.data_page, site, [file.key for file in every]),
        workbook.PATH: partial(workbook.workbook, site, public),
        **{file.key.path: file.csv for file in every},
    }
