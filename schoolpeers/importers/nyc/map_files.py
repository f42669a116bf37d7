"""The table inside a map file: a GeoJSON file's properties, or a zipped shapefile's records."""

import json
import struct
import warnings
import zlib
from functools import cached_property
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import shapefile

from schoolpeers.errors import UserError
from schoolpeers.folder.limits import check_unpacked
from schoolpeers.folder.sheets import Sheet, read_text
from schoolpeers.folder.workbooks import Rows

MAP_SUFFIXES = (".geojson", ".json", ".zip")
DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError),
    *(shapefile.ShapefileException, struct.error, ValueError, KeyError, TypeError),
)


class MapSheet(Sheet):
    """A row for each feature; none if the file is no map. The column `geometry` holds JSON."""

    @cached_property
    def top(self) -> list[list[str]]:
        return super().top[:1]

    @cached_property
    def _loaded(self) -> tuple[Rows, str]:
        path = self.path
        try:
            records = _shapefile(path) if path.suffix.lower() == ".zip" else _geojson(path)
        except DAMAGE as error:
            raise UserError(f"{path.name} is damaged ({error}). Download it again.") from error
        header = list(dict.fromkeys(name for record in records for name in record))
        rows = [header, *([record.get(name, "") for name in header] for record in records)]
        return lambda: iter(rows), ""


def _geojson(path: Path) -> list[dict[str, str]]:
    content = json.loads(read_text(path))
    features = content.get("features", []) if isinstance(content, dict) else []
    return [
        _as_text(dict(feature["properties"] or {})) | {"geometry": json.dumps(feature["geometry"])}
        for feature in features
    ]


def _shapefile(path: Path) -> list[dict[str, str]]:
    with ZipFile(path) as archive:
        for member in archive.infolist():
            if member.filename.lower().endswith(".dbf") and "__MACOSX" not in member.filename:
                check_unpacked(path, archive)
                return _dbase(archive.read(member))
    return []


def _dbase(data: bytes) -> list[dict[str, str]]:
    # A table that is cut short raises an error too, and one with bytes to spare is whole.
    with warnings.catch_warnings(action="ignore", category=shapefile.PossiblyCorruptFileHeader):
        reader = shapefile.Reader(dbf=BytesIO(data), encodingErrors="replace")
        return [_as_text(record.as_dict()) for record in reader.records()]


def _as_text(properties: dict[str, object]) -> dict[str, str]:
    return {name: str(value or "") for name, value in properties.items()}
