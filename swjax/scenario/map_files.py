"""Putting plain data in place of the files that a terrain names."""

import functools
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from swjax.scenario import paths
from swjax.scenario.elevation_file import cut_heights
from swjax.scenario.errors import PlacedError, quoted, unknown
from swjax.scenario.feature_kinds import GEOMETRY_KEYS, KINDS
from swjax.scenario.features_file import Piece, cut_features, entry_of
from swjax.scenario.landscape import Terrain
from swjax.scenario.projection import MapFrame
from swjax.scenario.reading import Document

# It heads a saved scenario, whose map must then stay where it is.
CUT_NOTE = "# The map was cut from files, and is stored here in full.\n"

_FILE_KEYS = ("elevation_file", "features_file")
_CUT_KEYS = ("size_m", "latitude_deg", "longitude_deg", "cell_m", *_FILE_KEYS)
_CUT_PATHS = tuple(f"terrain.{key}" for key in _CUT_KEYS)
_SECTIONS = tuple(section for section, _ in KINDS.values())


def resolved(data: Any, folder: Path | None) -> Any:
    """A scenario's data, with what its files hold in place of their names."""
    if not _names_files(data):
        return data
    written = data["terrain"]
    if written.get("elevation_file") is not None and written.get("heights") is not None:
        raise PlacedError(
            ("terrain", "heights"), "comes from elevation_file; change that, or terrain.cell_m"
        )
    try:
        cut = Terrain.model_validate({key: written[key] for key in _CUT_KEYS if key in written})
    except ValidationError:
        return data  # validating the whole scenario finds the same fault, and explains it
    frame, terrain = MapFrame.of(cut), {k: v for k, v in written.items() if k not in _FILE_KEYS}
    if cut.elevation_file is not None:
        terrain["heights"] = _read(cut_heights, folder, cut, "elevation_file", frame, cut.cell_m)
    if cut.features_file is not None:
        imported = _read(cut_features, folder, cut, "features_file", frame)
        for section in _SECTIONS:
            if isinstance(own := written.get(section, {}), dict):
                terrain[section] = _merged(section, imported.get(section, {}), own)
    return data | {"terrain": terrain}


def _names_files(data: Any) -> bool:
    terrain = data.get("terrain") if isinstance(data, dict) else None
    return isinstance(terrain, dict) and any(terrain.get(key) is not None for key in _FILE_KEYS)


def _read(
    reader: Callable[..., Any], folder: Path | None, terrain: Terrain, key: str, *cut: Any
) -> Any:
    place, name = ("terrain", key), getattr(terrain, key)
    if folder is None:
        raise PlacedError(place, "saved results read no files; load the scenario's own file")
    path = folder / name
    if "://" in name or os.path.normpath(path).startswith("/vsi"):  # GDAL's virtual files
        raise PlacedError(place, f"{quoted(name)} is not a local file; download it first")
    try:
        if not path.is_file():
            raise PlacedError(
                place, f"there is no file {str(path)!r}; give a path from the scenario's folder"
            )
        status = path.stat()
        return _cached(reader, path, (status.st_mtime_ns, status.st_size, status.st_ino), *cut)
    except OSError as error:
        raise PlacedError(place, f"{quoted(name)} cannot be read: {error.strerror}") from None


@functools.lru_cache(maxsize=32)  # a sweep validates its scenario again for every point
def _cached(reader: Callable[..., Any], path: Path, _version: object, *cut: Any) -> Any:
    return reader(path, *cut)


def _merged(section: str, imported: dict[str, Piece], own: dict[str, Any]) -> dict[str, Any]:
    """The imported entries under the scenario's keys, then the scenario's other entries."""
    entries = {}
    for name, piece in imported.items():
        layers = [own[each] for each in (piece.stem, name) if each in own]
        if layers and (section == "routes" or not all(isinstance(e, dict) for e in layers)):
            entries[name] = layers[-1]
        else:
            entries[name] = entry_of(piece, {k: v for each in layers for k, v in each.items()})
    names = {*imported, *(piece.stem for piece in imported.values())}
    for name, entry in own.items():
        if name not in names:
            if isinstance(entry, dict) and not entry.keys() & GEOMETRY_KEYS:
                raise PlacedError(
                    ("terrain", section, name),
                    "has no polygon_m or line_m, and features_file puts none of that name on the"
                    f" map: {unknown('name', name, names)}",
                )
            entries[name] = entry
    return entries


def is_cut(document: Document) -> bool:
    """Whether a scenario's map comes, or came, from files."""
    return document.is_cut or _names_files(document.data)


def check_changes(document: Document, changes: Mapping[str, Any]) -> None:
    """Refuse changes that a map from files would not follow."""
    for path, value in changes.items():
        place = tuple(paths.split(path))
        if document.is_cut and path != "terrain" and paths.meets(path, _CUT_PATHS):
            raise PlacedError(
                place,
                "would cut the map again, but saved results read no files;"
                " load the scenario's own file, and set it there",
            )
        is_feature = place[0] == "terrain" and len(place) > 1 and place[1] in _SECTIONS
        if value is None and is_feature and document.data["terrain"].get("features_file"):
            try:
                paths.value_at(document.data, path)
            except PlacedError:
                raise PlacedError(
                    place, "is not in the scenario's own file; remove it from features_file"
                ) from None


def check_uncertain(document: Document, terrain: Terrain, uncertain: Sequence[str]) -> None:
    """Refuse uncertain inputs that saved results could not draw again."""
    for path in uncertain if is_cut(document) else ():
        place = tuple(paths.split(path))
        if paths.meets(path, _CUT_PATHS):
            raise PlacedError(place, "cannot be uncertain on a map cut from files; give one value")
        is_feature = place[0] == "terrain" and place[1] in _SECTIONS
        if is_feature and place[2] not in getattr(terrain, place[1]):
            raise PlacedError(
                place, f"is shared by several pieces; name one, such as '{place[2]} 1'"
            )
