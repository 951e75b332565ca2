"""What a GeoJSON feature is: by its `kind`, or else by its OpenStreetMap tags.

Every default figure here is model-estimated.
"""

import re
from typing import Any

from swjax.scenario.errors import unknown
from swjax.scenario.fields import Section
from swjax.scenario.geojson import Feature, fault
from swjax.scenario.landscape import Area, Berm, Bridge, Building, Minefield, Obstacle, Road, Shape

Keys = dict[str, Any]

# By kind, its section of the terrain and the schema of an entry. A route is a bare line.
KINDS: dict[str, tuple[str, type[Section] | None]] = {
    "area": ("areas", Area),
    "building": ("buildings", Building),
    "trench": ("trenches", Shape),
    "water": ("water", Shape),
    "road": ("roads", Road),
    "bridge": ("bridges", Bridge),
    "minefield": ("minefields", Minefield),
    "wire": ("wire", Obstacle),
    "ditch": ("ditches", Obstacle),
    "route": ("routes", None),
    "berm": ("berms", Berm),
    "hull_down": ("hull_down", Shape),
}
GEOMETRY_KEYS = ("polygon_m", "line_m")

_LINE_WIDTHS_M = {"trench": 2, "wire": 5, "ditch": 5, "water": 20}
_WOOD = {"cover": 0.3, "concealment": 0.7, "going": 0.4, "height_m": 15}
_SCRUB = {"cover": 0.05, "concealment": 0.4, "going": 0.7}
_TOWN = {"cover": 0.4, "concealment": 0.5, "going": 0.6, "height_m": 7}
_STREAM = {"going": 0.3, "width_m": 3}  # it can be forded, as water cannot
_TRACKS = ("track", "path", "footway", "bridleway", "cycleway", "steps")

# A tag, the values that match or None for any, the kind and its keys. The first match holds.
_TAGS: list[tuple[str, tuple[str, ...] | None, str, Keys]] = [
    ("building", None, "building", {}),
    ("highway", _TRACKS, "road", {"going": 1.1}),
    ("highway", None, "road", {}),
    ("waterway", ("river", "canal", "riverbank", "dock"), "water", {}),
    ("waterway", ("stream", "ditch", "drain"), "area", _STREAM),
    ("natural", ("water",), "water", {}),
    ("landuse", ("reservoir", "basin"), "water", {}),
    ("natural", ("wood",), "area", _WOOD),
    ("landuse", ("forest",), "area", _WOOD),
    ("natural", ("scrub", "heath"), "area", _SCRUB),
    ("landuse", ("orchard", "vineyard"), "area", _SCRUB),
    ("natural", ("wetland",), "area", {"concealment": 0.2, "going": 0.25}),
    ("landuse", ("residential", "commercial", "industrial", "retail"), "area", _TOWN),
    ("natural", ("grassland",), "area", {}),
    ("landuse", ("farmland", "meadow", "grass"), "area", {}),
]


def stated_kind(feature: Feature) -> str | None:
    """Its `kind`, as `hull_down` for `Hull-down`."""
    written = feature.properties.get("kind")
    return None if written is None else re.sub(r"[ -]", "_", str(written).lower())


def meanings(feature: Feature, is_line: bool) -> dict[str, Keys]:
    """By kind, the keys that a feature's lines or polygons take. A road may be a bridge too."""
    kind = stated_kind(feature)
    if kind is not None and kind not in KINDS:
        raise fault(f"{feature}: {unknown('kind', kind, [*KINDS, 'ignore'])}")
    found = {kind: {}} if kind else _tagged(feature.properties, is_line)
    return {kind: _keys(feature, kind, defaults, is_line) for kind, defaults in found.items()}


def _tagged(properties: Keys, is_line: bool) -> dict[str, Keys]:
    tags = {key: str(value).lower() for key, value in properties.items()}
    tags = {key: value for key, value in tags.items() if value not in ("no", "false")}
    found: dict[str, Keys] = {"bridge": {}} if is_line and "bridge" in tags else {}
    for tag, values, kind, keys in _TAGS:
        if tag in tags and (values is None or tags[tag] in values):
            if kind == "road" and not is_line:  # a square or a yard
                return {"area": {"going": Road.model_fields["going"].default} | keys}
            size = "height" if kind == "building" else "width" if tag == "waterway" else None
            written = re.fullmatch(r"(\d+(?:\.\d+)?) ?m?", tags.get(size, "") if size else "")
            if written and float(written[1]) > 0:
                keys = keys | {f"{size}_m": float(written[1])}
            return {kind: keys} | found
    return found


def _keys(feature: Feature, kind: str, defaults: Keys, is_line: bool) -> Keys:
    schema = KINDS[kind][1]
    allowed = schema.model_fields if schema else {}
    if not is_line and "polygon_m" not in allowed:
        raise fault(f"{feature} is a polygon, but a {kind} is a line; draw it as a LineString")
    keys: Keys = ({"width_m": _LINE_WIDTHS_M[kind]} if kind in _LINE_WIDTHS_M else {}) | defaults
    if not is_line:
        keys.pop("width_m", None)
    keys |= {
        key: value
        for key, value in feature.properties.items()
        if key in allowed and key not in GEOMETRY_KEYS
    }
    if isinstance(keys.get("closed_to"), str):  # a table of attributes has no lists
        keys["closed_to"] = re.split(r"[,; ]+", keys["closed_to"])
    return keys
