"""A GeoJSON file as named entries of the terrain's sections."""

import collections
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import shapely
from pydantic import ValidationError

from swjax.scenario import feature_shapes, limits
from swjax.scenario.errors import dotted, quoted
from swjax.scenario.feature_kinds import GEOMETRY_KEYS, KINDS, Keys, meanings, stated_kind
from swjax.scenario.geojson import AXIS_ORDER, Feature, fault, read_features
from swjax.scenario.projection import MapFrame, gdal_errors, require_rasterio
from swjax.scenario.validation import explain

_OBSTACLES = ("minefields", "wire", "ditches", "bridges")  # their names must differ between them
_NAME_LENGTH = 72  # which leaves room for a number


class Piece(NamedTuple):
    """A feature, or a part of one, as an entry of a section."""

    feature: str  # for messages
    kind: str
    stem: str  # its name, but for the number that tells it from others of that name
    keys: Keys
    checked: Any  # the validated entry, or None if the scenario must complete it


Sections = dict[str, dict[str, Piece]]


def cut_features(path: Path, frame: MapFrame) -> Sections:
    """By section and name, in the file's order, whatever lies on a map."""
    features, crs = read_features(path)
    with require_rasterio().Env():
        try:
            clipper = feature_shapes.Clipper(frame, crs)
            on_map = [
                each._replace(parts=[cut for part in each.parts for cut in clipper.on_map(part)])
                for each in features
            ]
        except gdal_errors():
            raise fault(
                f"its crs, {crs}, is unknown or does not reach the map; export it in WGS 84"
            ) from None
    for feature in features:
        if not feature.parts and stated_kind(feature) not in (None, "ignore"):
            raise fault(f"{feature} has no geometry; draw it, or give it the kind ignore")
    if not any(each.parts for each in on_map):
        points = shapely.get_coordinates([part for each in features for part in each.parts])
        first = f"the file starts at {points[0].tolist()}" if len(points) else "the file has none"
        raise fault(
            f"no feature touches the map, whose centre is at {frame.describe(frame.centre_m)};"
            f" {first}; {AXIS_ORDER}"
        )
    wanted = (each for each in on_map if stated_kind(each) != "ignore")
    return _within_limits(_named([piece for each in wanted for piece in _pieces(each, frame)]))


def _pieces(feature: Feature, frame: MapFrame) -> Iterator[Piece]:
    if feature.parts and stated_kind(feature) and not shapely.get_dimensions(feature.parts).any():
        raise fault(f"{feature} is a point; draw a line or a polygon, or give it the kind ignore")
    for form, key in (("LineString", "line_m"), ("Polygon", "polygon_m")):
        if not (parts := [part for part in feature.parts if part.geom_type == form]):
            continue
        if not (found := meanings(feature, is_line=key == "line_m")):
            raise fault(
                f"{feature} has no kind and no known OpenStreetMap tag among"
                f" {quoted(feature.properties)}; give it the property kind, as one of:"
                f" {', '.join(KINDS)}, ignore"
            )
        for kind, keys in found.items():
            if kind == "route":
                shapes_m = [feature_shapes.route_m(parts, frame)]
            else:
                cut = feature_shapes.lines_m if key == "line_m" else feature_shapes.polygons_m
                shapes_m = [each for part in parts for each in cut(part, frame)]
            for points_m in shapes_m:
                entry = keys | {key: points_m}
                yield Piece(str(feature), kind, _stem(feature, kind), entry, _checked(kind, entry))


def _checked(kind: str, keys: Keys) -> Any:
    """Validated once here, so that each edit of the scenario need not do it again."""
    schema = KINDS[kind][1]
    try:
        return schema.model_validate(keys) if schema else keys["line_m"]
    except ValidationError:
        return None


def entry_of(piece: Piece, own_keys: Keys) -> Any:
    """A piece, with the scenario's own keys laid over it."""
    if piece.checked is not None and not own_keys:
        return piece.checked
    schema, keys = KINDS[piece.kind][1], piece.keys
    assert schema is not None
    if own_keys.keys() & GEOMETRY_KEYS:
        replaced = (*GEOMETRY_KEYS, *(["width_m"] if "polygon_m" in own_keys else []))
        keys = {key: value for key, value in keys.items() if key not in replaced}
    try:
        return schema.model_validate(keys | own_keys)
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "extra_forbidden" or own_keys.keys() & first["loc"][:1]:
            return keys | own_keys  # the fault is the scenario's, and is reported with its line
        problem = explain(first)
        raise fault(f"{piece.feature}: {dotted(problem.place)}: {problem}") from None


def _stem(feature: Feature, kind: str) -> str:
    written = unicodedata.normalize("NFC", str(feature.properties.get("name", "")))
    words = "".join(each if each.isprintable() and each != "." else " " for each in written)
    return " ".join(words.split())[:_NAME_LENGTH].strip() or f"{kind} {feature.number}"


def _named(pieces: list[Piece]) -> Sections:
    """Where several share a name, all are numbered, so that no path picks one by surprise."""
    sections: Sections = collections.defaultdict(dict)
    homes = [KINDS[each.kind][0] for each in pieces]
    stems = [
        ("obstacles" if home in _OBSTACLES else home, each.stem)
        for home, each in zip(homes, pieces, strict=True)
    ]
    counts = collections.Counter(stems)
    numbers: collections.Counter[tuple[str, str]] = collections.Counter()
    for piece, home, (family, stem) in zip(pieces, homes, stems, strict=True):
        name = stem
        while counts[family, stem] > 1 and (family, name) in counts:
            numbers[family, stem] += 1
            name = f"{stem} {numbers[family, stem]}"
        sections[home][name] = piece
    return dict(sections)


def _within_limits(sections: Sections) -> Sections:
    advice = "merge or remove some, or shrink terrain.size_m"
    for section, pieces in sections.items():
        if len(pieces) > limits.TERRAIN_FEATURES:
            raise fault(
                f"puts {len(pieces):,} pieces in {section}, over the limit of"
                f" {limits.TERRAIN_FEATURES}; {advice}"
            )
    entries = [piece.keys for pieces in sections.values() for piece in pieces.values()]
    points = sum(len(each.get(key, ())) for each in entries for key in GEOMETRY_KEYS)
    if points > limits.IMPORTED_POINTS:
        raise fault(
            f"its shapes have {points:,} points on the map once simplified, over the limit of"
            f" {limits.IMPORTED_POINTS:,}; {advice}"
        )
    return sections
