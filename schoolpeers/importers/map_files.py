"""The table inside a map file: a GeoJSON file's properties, or a zipped shapefile's records."""

import json
import struct
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import pandas as pd

from schoolpeers.errors import UserError
from schoolpeers.folder.limits import check_unpacked
from schoolpeers.folder.sheets import header_key, read_text

MAP_SUFFIXES = (".geojson", ".json", ".zip")


def map_table(path: Path) -> pd.DataFrame:
    """A row of text for each feature; empty if the file is no map. `geometry` holds JSON."""
    try:
        records = _shapefile(path) if path.suffix.lower() == ".zip" else _geojson(path)
    except (BadZipFile, ValueError, KeyError, TypeError, struct.error, RuntimeError) as error:
        raise UserError(f"{path.name} is damaged ({error}). Download it again.") from error
    table = pd.DataFrame(records, index=range(1, len(records) + 1), dtype=object)
    return table.fillna("").rename(columns=header_key)


def _geojson(path: Path) -> list[dict[str, str]]:
    content = json.loads(read_text(path))
    features = content.get("features", []) if isinstance(content, dict) else []
    return [
        {name: str(value or "") for name, value in dict(feature["properties"] or {}).items()}
        | {"geometry": json.dumps(feature["geometry"])}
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
    """A header, 32 bytes for each field's name and width, then rows of fixed width."""
    count, start, width = struct.unpack_from("<4xIHH", data)
    if not width or start + count * width > len(data):
        raise ValueError("its table is cut short")
    fields = [struct.unpack_from("11s5xB", data, at) for at in range(32, start - 32, 32)]
    names = [name.split(b"\0")[0].decode("latin-1") for name, _ in fields]
    layout = struct.Struct("c" + "".join(f"{size}s" for _, size in fields))
    rows = (layout.unpack_from(data, start + row * width) for row in range(count))
    return [
        {
            name: value.decode("utf-8", "replace").strip()
            for name, value in zip(names, values, strict=True)
        }
        for deleted, *values in rows
        if deleted != b"*"
    ]
