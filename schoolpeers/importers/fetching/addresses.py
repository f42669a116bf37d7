"""Where a publisher's files are: the package's list, with a newsroom's own laid over it."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator

from analysis.settings_base import Settings
from schoolpeers.folder.toml_files import read_settings
from schoolpeers.importers.nyc.scan import SUFFIXES
from schoolpeers.importers.source import packaged

NAME = "addresses.toml"


def _file_name(name: str) -> str:
    if name.startswith(".") or set(name) & set('/\\:*?"<>|') or not name.lower().endswith(SUFFIXES):
        raise ValueError(f"give a plain file name that ends in one of {', '.join(SUFFIXES)}")
    return name


def _web_address(url: str) -> str:
    if url and not url.startswith(("https://", "http://")):
        raise ValueError("an address starts with https:// or http://")
    return url


class Address(Settings):
    url: Annotated[str, AfterValidator(_web_address)]
    """Empty, to do without the file."""
    page: str = ""
    """The publisher's page that links to the file."""


class Addresses(Settings):
    format: Literal[1] = 1
    defaults: bool = True
    """Whether the package's addresses count too."""
    files: dict[Annotated[str, AfterValidator(_file_name)], Address] = {}


def default_addresses(city: str) -> dict[str, Address]:
    return Addresses.model_validate(tomllib.loads(packaged(city, NAME))).files


def addresses(city: str, overrides: Path) -> dict[str, Address]:
    """By the name under which each file is kept."""
    theirs = read_settings(overrides, Addresses) if overrides.exists() else Addresses()
    files = dict(default_addresses(city)) if theirs.defaults else {}
    for name, address in theirs.files.items():
        page = address.page or (files[name].page if name in files else "")
        files[name] = Address(url=address.url, page=page)
    return {name: address for name, address in files.items() if address.url}
