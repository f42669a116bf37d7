"""The web server behind `serve`. It may hold a preview, so it answers this computer alone."""

import mimetypes
import sys
import traceback
from contextlib import suppress
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import quote, unquote

import click

from schoolpeers.errors import UserError
from schoolpeers.publish.live import LiveSite
from schoolpeers.views.links import HOME

LOOPBACK = "127.0.0.1"
# The built-in table alone: Windows' registry can misname scripts and style sheets.
TYPES = mimetypes.MimeTypes()
# No template draws this page, since a template may be what is broken.
ERROR_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>This page could not be made</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<main style="max-width: 50rem; margin: 2rem auto; padding: 1rem; font: 1.1rem/1.5 system-ui">
<h1>This page could not be made</h1>
<pre style="white-space: pre-wrap; overflow-wrap: anywhere">{}</pre>
<p>Mend it, save, and refresh. The server is still running.</p></main></html>"""


class SiteServer(ThreadingHTTPServer):
    # On Windows it would share a port in use, and a forgotten preview could answer for the site.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, data: Path, draft: bool, port: int) -> None:
        try:
            super().__init__((LOOPBACK, port), _Handler)
        except OSError as error:
            message = f"Port {port} cannot be used: {error.strerror}. Choose another with --port."
            raise UserError(message) from error
        self.url = f"http://{LOOPBACK}:{self.server_port}/"
        self.site = LiveSite(data, draft, self.url)

    def start_loading(self) -> None:
        """Analyse while the user opens a browser."""
        Thread(target=self.answer, args=(HOME,), daemon=True).start()

    def answer(self, path: str) -> tuple[HTTPStatus, str | bytes]:
        try:
            if (body := self.site.render(path)) is not None:
                return HTTPStatus.OK, body
            if self.site.render(f"{path}/{HOME}") is not None:
                return HTTPStatus.FOUND, ""
            return HTTPStatus.NOT_FOUND, self.site.render("404.html") or ""
        except click.ClickException as error:
            message = error.format_message()
        except Exception:
            message = traceback.format_exc()
        click.echo(f"Error: {message}", err=True)
        return HTTPStatus.INTERNAL_SERVER_ERROR, ERROR_PAGE.format(escape(message))


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        # Another name for this address means that some web page has pointed its own at it.
        if self.headers.get("Host", "").lower().partition(":")[0] not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, explain=f"Open {self.server.url} instead")
            return
        address, mark, query = self.path.partition("?")
        path = unquote(address).removeprefix("/")
        if not path or path.endswith("/"):
            path += HOME
        status, body = self.server.answer(path)
        kind = TYPES.guess_type(path if status is HTTPStatus.OK else HOME)[0] or "text/plain"
        content = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        if status is HTTPStatus.FOUND:
            self.send_header("Location", f"/{quote(path)}/{mark}{query}")
        self.send_header("Content-Type", f"{kind}; charset=utf-8" if "text/" in kind else kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        # Else any page open in the browser could load a preview's data as a script.
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        # A browser may leave before a slow page is ready.
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """Only errors are printed, by `SiteServer.answer`."""
