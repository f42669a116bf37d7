"""Download one file, with progress and retries, and refuse what is not the file."""

import logging
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from zipfile import is_zipfile

import pooch
import requests
from rich.progress import Progress, TaskID

from schoolpeers.folder.limits import MAX_FILE_BYTES

RETRIES = 3
TIMEOUT_SECONDS = 60
CHUNK_BYTES = 1 << 16
WORTH_RETRYING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


class DownloadError(Exception):
    """Why a file could not be had. pooch retries other errors, but not this one."""


@dataclass
class _Bar:
    """A rich progress bar with the methods that pooch calls. It also holds the size limit."""

    progress: Progress
    task: TaskID
    total: int = 0
    received: int = 0

    def update(self, size: int) -> None:
        self.received += size
        _check_size(self.received)
        self.progress.update(self.task, total=self.total or None, completed=self.received)

    def reset(self) -> None:
        self.received = 0

    def close(self) -> None:
        self.progress.update(self.task, visible=False)


def download(url: str, to: Path, progress: Progress) -> None:
    bar = _Bar(progress, progress.add_task(to.name, total=None))

    def check(response: requests.Response, **_: object) -> None:
        bar.reset()
        _check_response(response)

    downloader = pooch.HTTPDownloader(
        progressbar=bar, chunk_size=CHUNK_BYTES, timeout=TIMEOUT_SECONDS, hooks={"response": check}
    )
    files = pooch.Pooch(
        to.parent, "", registry={to.name: None}, urls={to.name: url}, retry_if_failed=RETRIES
    )
    pooch.get_logger().setLevel(logging.WARNING)
    try:
        files.fetch(to.name, downloader=downloader)
    except requests.HTTPError as error:
        raise DownloadError(f"the server kept answering {error.response.status_code}") from error
    except (requests.RequestException, ValueError) as error:
        raise DownloadError(f"the connection failed {RETRIES + 1} times") from error
    finally:
        bar.close()
    check_content(to)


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


def _check_response(response: requests.Response) -> None:
    status = response.status_code
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        raise DownloadError(f"the file has moved (the server answered {status})")
    if 400 <= status < 500 and status not in WORTH_RETRYING:
        raise DownloadError(f"the server would not give it (it answered {status})")
    _check_size(int(response.headers.get("content-length", 0)))


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise DownloadError(f"it is over the limit of {MAX_FILE_BYTES / 1e6:,.0f} MB a file")
