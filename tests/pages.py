"""A site's views and files, without writing them."""

from functools import partial

from schoolpeers.pages.sections import site_map
from schoolpeers.render.renderer import Renderer


def all_pages(site, *sections):
    """By path, a function that renders the file. With `sections`, only theirs."""
    made = [page for each in sections for page in each.pages(site).items()] or site_map(
        site
    ).items()
    renderer = Renderer(site.view())

    def render(path, make):
        body = renderer.render(path, make())
        return body.decode() if isinstance(body, bytes) and path.endswith(".csv") else body

    return {path: partial(render, path, make) for path, make in made}


def view_of(site, section, path):
    return section.pages(site)[path]().view
