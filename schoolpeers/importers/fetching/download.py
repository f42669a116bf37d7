"""Download one file, with progress and retries, and refuse what is not the file."""

import logging
from http import HTTPStatus
from pathlib import Path
from zipfile import is_zipfile

import pooch
import requests
from requests.adapters import HTTPAdapter
from rich.progress import Progress
from urllib3 import BaseHTTPResponse, Retry
from urllib3.exceptions import InvalidHeader

from schoolpeers.folder.limits import MAX_FILE_BYTES

RETRIES = 3
TIMEOUT_SECONDS = 60
LONGEST_WAIT_SECONDS = 300
CHUNK_BYTES = 1 << 16
BUSY = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS, *range(500, 600))


class DownloadError(Exception):
    """Why a file could not be had. pooch retries other errors, but not this one."""


class _LimitedWait(Retry):
    """Waits as long as a busy server asks, unless that is too long to keep someone waiting."""

    def get_retry_after(self, response: BaseHTTPResponse) -> float | None:
        try:
            seconds = super().get_retry_after(response)
        except InvalidHeader:
            return None
        if seconds and seconds > LONGEST_WAIT_SECONDS:
            raise DownloadError(f"the server is busy, and asks to wait {seconds / 60:,.0f} minutes")
        return seconds


def download(url: str, to: Path, progress: Progress) -> None:
    """urllib3 asks a busy server again, and pooch starts again when the connection breaks."""
    unconfirmed: set[str] = set()

    def attempt(url: str, part: str, _: object) -> None:
        # If only a closed connection marks the end, a cut file looks whole: two tries must agree.
        is_whole = _save(url, Path(part), to.name, progress)
        if not is_whole and (sha256 := pooch.file_hash(part)) not in unconfirmed:
            unconfirmed.add(sha256)
            raise requests.ConnectionError

    files = pooch.Pooch(
        to.parent, "", registry={to.name: None}, urls={to.name: url}, retry_if_failed=RETRIES
    )
    pooch.get_logger().setLevel(logging.WARNING)
    try:
        files.fetch(to.name, downloader=attempt)
    except (requests.RequestException, ValueError) as error:
        raise DownloadError(f"the connection failed or ended early {RETRIES + 1} times") from error
    check_content(to)


def _save(url: str, to: Path, name: str, progress: Progress) -> bool:
    """Whether the server marked the file's end, by its length or by a last chunk."""
    retry = _LimitedWait(
        RETRIES, connect=0, read=0, status_forcelist=BUSY, backoff_factor=1, raise_on_status=False
    )
    task = progress.add_task(name, total=None)
    try:
        with requests.Session() as session, to.open("wb") as file:
            for scheme in ("http://", "https://"):
                session.mount(scheme, HTTPAdapter(max_retries=retry))
            with session.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
                _check_status(response.status_code)
                length = int(response.headers.get("content-length", 0))
                _check_size(length)
                for chunk in response.iter_content(CHUNK_BYTES):
                    file.write(chunk)
                    _check_size(file.tell())
                    progress.update(task, total=length or None, completed=file.tell())
    finally:
        progress.remove_task(task)
    chunked = "chunked" in response.headers.get("transfer-encoding", "").lower()
    return chunked or "content-length" in response.headers


def check_content(path: Path) -> None:
    """A publisher that has moved a file often answers with a page that says so, and no error."""
    with path.open("rb") as file:
        start = file.read(1000).lstrip(b"\xef\xbb\xbf \t\r\n")
    if start.startswith(b"<"):
        raise DownloadError("a web page came in place of the file, which has probably moved")
    zipped = path.suffix.lower() in (".xlsx", ".zip")
    json_for_table = path.suffix.lower() == ".csv" and start.startswith(b"{")
    if not start or json_for_table or (zipped and not is_zipfile(path)):
        raise DownloadError(f"what came is not a whole {path.suffix} file")


def _check_status(status: int) -> None:
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        raise DownloadError(f"the file has moved (the server answered {status})")
    if status in BUSY:
        raise DownloadError(f"the server kept answering {status}")
    if status >= HTTPStatus.BAD_REQUEST:
        raise DownloadError(f"the server would not give it (it answered {status})")


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise DownloadError(f"it is over the limit of {MAX_FILE_BYTES / 1e6:,.0f} MB a file")
