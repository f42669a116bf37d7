"""`serve`: see the site in a browser while editing its words, templates or data."""

from contextlib import suppress
from pathlib import Path

import click

from schoolpeers.options import data_option, draft_option


@click.command("serve")
@data_option
@draft_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port on this computer; 0 takes any free one.",
)
def command(data: Path, draft: bool, port: int) -> None:
    """Serve the site to this computer alone. A refresh shows any edit."""
    from schoolpeers.publish.server import SiteServer

    with SiteServer(data, draft, port) as server, suppress(KeyboardInterrupt):
        click.echo(f"Serving {'the preview' if draft else 'the site'} at {server.url}")
        click.echo("The first page waits for the analysis. Press Ctrl+C to stop.")
        server.start_loading()
        server.serve_forever()
