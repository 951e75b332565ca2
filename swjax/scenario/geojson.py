"""A GeoJSON file as properties and shapely geometry, in the file's own coordinates."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import shapely

from swjax.scenario import limits
from swjax.scenario.errors import PlacedError, quoted
from swjax.scenario.projection import LONGITUDE_LATITUDE

AXIS_ORDER = "GeoJSON gives longitude first, then latitude, in degrees"
_MALFORMED = (
    ValueError, TypeError, LookupError, ArithmeticError, RecursionError,
    shapely.errors.ShapelyError,
)  # fmt: skip


class Feature(NamedTuple):
    number: int  # in the file, from 1
    properties: dict[str, Any]  # those that have a value, by their keys in lower case
    parts: list[Any]  # single points, lines and polygons

    def __str__(self) -> str:
        name = self.properties.get("name")
        return f"feature {self.number}" + ("" if name is None else f" ({quoted(name)})")


def fault(problem: str) -> PlacedError:
    """Something wrong in the features file."""
    return PlacedError(("terrain", "features_file"), problem)


def read_features(path: Path) -> tuple[list[Feature], str]:
    """A file's features, and their coordinate system."""
    if path.stat().st_size > limits.FEATURES_FILE_BYTES:
        raise fault(f"is over the limit of {limits.FEATURES_FILE_BYTES:,} bytes; export less")
    try:
        root = json.loads(path.read_bytes())
    except json.JSONDecodeError as error:
        raise fault(
            f"is not JSON, at line {error.lineno}, column {error.colno}: {error.msg};"
            " correct it, or export it again as GeoJSON"
        ) from None
    except (ValueError, RecursionError):
        raise fault("is not JSON text; export it as GeoJSON, in UTF-8") from None
    form = root.get("type") if isinstance(root, dict) else None
    listed = [root] if form == "Feature" else form == "FeatureCollection" and root.get("features")
    if not isinstance(listed, list):
        raise fault('should have the "type" FeatureCollection, with "features", or Feature')
    crs = _crs(root.get("crs"))
    return [_feature(number, each, crs) for number, each in enumerate(listed, start=1)], crs


def _crs(member: Any) -> str:
    """Only a code is taken, because GDAL would follow a link or a file's name."""
    match member:
        case None:
            return LONGITUDE_LATITUDE
        case {"type": "name", "properties": {"name": str(name)}}:
            if name.upper().endswith("CRS84"):
                return LONGITUDE_LATITUDE
            if code := re.search(r"EPSG[:/](?:[\d.]*[:/])?(\d{4,6})$", name.upper(), re.ASCII):
                return f"EPSG:{code[1]}"
    raise fault(f"its crs, {quoted(member)}, names no EPSG code; export it in WGS 84 (EPSG:4326)")


def _feature(number: int, written: Any, crs: str) -> Feature:
    if not isinstance(written, dict) or "geometry" not in written:
        raise fault(f'feature {number} should be an object with "geometry" and "properties"')
    given = written.get("properties") or {}
    if not isinstance(given, dict):
        raise fault(f"feature {number}: its properties should hold keys and values")
    if isinstance(given.get("tags"), dict):  # as some OpenStreetMap exports nest them
        given = given["tags"] | given
    properties = {
        key.strip().lower(): value.strip() if isinstance(value, str) else value
        for key, value in given.items()
        if value is not None and str(value).strip()
    }
    feature, geometry = Feature(number, properties, []), written["geometry"]
    for each in (written, geometry):
        if isinstance(each, dict) and each.get("crs") and _crs(each["crs"]) != crs:
            raise fault(f"{feature} has a crs of its own; give one crs, at the top of the file")
    try:
        with np.errstate(invalid="raise"):
            parts = [] if geometry is None else _parts(geometry)
    except _MALFORMED:
        raise fault(
            f"{feature} has a malformed geometry; it needs a type such as LineString or Polygon,"
            " and 2 or more positions of two numbers for a line, or 3 or more for a ring"
        ) from None
    reach = np.abs(shapely.get_coordinates(parts)).max(axis=0, initial=0)
    if not (reach <= ((360, 90) if crs == LONGITUDE_LATITUDE else 1e9)).all():
        raise fault(f"{feature} is not on the Earth; {AXIS_ORDER}, unless the file has a crs")
    return feature._replace(parts=parts)


def _parts(geometry: Any) -> list[Any]:
    if geometry["type"] == "GeometryCollection":
        return [part for each in geometry["geometries"] for part in _parts(each)]
    flat = {
        "type": str(geometry["type"]),
        "coordinates": _without_altitude(geometry["coordinates"]),
    }
    return [part for part in shapely.get_parts(shapely.geometry.shape(flat)) if not part.is_empty]


def _without_altitude(coordinates: Any) -> list[Any]:
    if not isinstance(coordinates, list):
        raise TypeError
    if not coordinates or isinstance(coordinates[0], list):
        return list(map(_without_altitude, coordinates))
    return [float(coordinates[0]), float(coordinates[1])]
