"""Rasters of height and of the kind of ground.

Heights use only +, -, x and /, which every machine rounds alike, so a map is the same everywhere.
"""

import functools
import itertools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from swjax.engine import battle
from swjax.kernels import sight
from swjax.kernels.grid import MAX_COORDINATE
from swjax.scenario import limits, padding
from swjax.scenario.elevation import real_heights_m
from swjax.scenario.errors import Place, PlacedError
from swjax.scenario.landscape import Bridge, Relief, Road, Shape, Terrain

Floats = NDArray[np.float64]

_CELLS_ACROSS_FEATURE = 8  # fewer would shave the crest of a hill or a ridge
_MAX_HEIGHT_M = 20_000
_WAY_CELLS = 256  # along the map's longer side
_CLEARING_M = 30.0  # of trees or buildings, that can be seen through from their edge
_MOST_KINDS = 1 << 14  # of ground, so that the raster fits int16


def steps_per_m(terrain: Terrain) -> float:
    """The finest power of two at which coordinates fit 15 bits."""
    return math.ldexp(1, math.frexp(MAX_COORDINATE / max(terrain.size_m))[1] - 1)


def check_on_map(terrain: Terrain, points_m: Any, place: Place, what: str = "") -> None:
    """Refuse points beyond the edges."""
    points = np.reshape(points_m, (-1, 2))
    outside = ((points < -1e-6) | (points > np.add(terrain.size_m, 1e-6))).any(axis=1)
    if outside.any():
        (x, y), (width, depth) = points[outside][0], terrain.size_m
        raise PlacedError(
            place,
            f"{what}[{x:g}, {y:g}] is off the map, which runs from [0, 0] to"
            f" [{width:g}, {depth:g}]; move it or enlarge terrain.size_m",
        )


def polygon(points_m: list[list[float]], place: Place) -> Any:
    """A valid shapely polygon."""
    shape = shapely.Polygon(points_m)
    if not shape.is_valid:
        raise PlacedError(place, "crosses itself or has no area; list its corners in order")
    return shape


def build_terrain(terrain: Terrain) -> battle.Terrain:
    """The engine's form of a map. Battles share it, so do not change it."""
    return _build(terrain.model_dump_json())


@functools.lru_cache(maxsize=4)  # most edits of a scenario leave its map alone
def _build(as_json: str) -> battle.Terrain:
    terrain = Terrain.model_validate_json(as_json)
    scale, cell_m = steps_per_m(terrain), _cell_m(terrain)
    if terrain.cell_m is None and any(
        e.height_m for e in features(terrain, "areas", "buildings").values()
    ):
        cell_m = min(cell_m, way_cell_m(terrain))
    surface_cell_m, surface, areas = _surface(terrain)
    ground = sight.Ground(
        height_cm=_heights_cm(terrain, cell_m),
        raster_per_step=_float32((1 << sight.CELL_BITS) / (cell_m * scale)),
        walls=_walls(terrain, scale),
        canopy_cm=_canopy_cm(terrain, cell_m),
        clearing=np.asarray(round(max(_CLEARING_M, cell_m) * scale), np.int32),  # type: ignore[arg-type]
    )
    size_steps: Any = np.rint(np.multiply(terrain.size_m, scale)).astype(np.int32)
    width, depth = size_steps
    return battle.Terrain(
        width, depth, ground, surface, _float32(1 / (surface_cell_m * scale)), areas
    )


def _float32(value: float) -> Any:
    return np.asarray(value, np.float32)


def _landforms(terrain: Terrain) -> Iterator[tuple[Place, Any, float, float]]:
    """Each hill and ridge: its place, its crest, the distance to its foot and its height."""
    for name, hill in terrain.hills.items():
        yield ("terrain", "hills", name), shapely.Point(hill.at_m), hill.radius_m, hill.height_m
    for name, ridge in terrain.ridges.items():
        crest = shapely.LineString(ridge.line_m)
        yield ("terrain", "ridges", name), crest, ridge.width_m / 2, ridge.height_m


def _cell_m(terrain: Terrain) -> float:
    extent_m = max(terrain.size_m)
    finest_m = extent_m / limits.RASTER_CELLS
    widths_m = {place: 2 * foot_m for place, _, foot_m, _ in _landforms(terrain)}
    if terrain.relief:
        widths_m["terrain", "relief"] = terrain.relief.wavelength_m
    needed_m = min(widths_m.values(), default=math.inf) / _CELLS_ACROSS_FEATURE
    real_m = terrain.heights.cell_m if terrain.heights else math.inf
    cell_m = terrain.cell_m or max(finest_m, min(extent_m / 32, needed_m / 2, real_m))
    if cell_m < finest_m:
        raise PlacedError(
            ("terrain", "cell_m"),
            f"gives over the limit of {limits.RASTER_CELLS} cells a side; use {finest_m:g} or more",
        )
    if cell_m > needed_m:
        raise PlacedError(
            min(widths_m, key=widths_m.__getitem__),
            f"is too narrow for cells of {cell_m:g} m; make it {cell_m * _CELLS_ACROSS_FEATURE:g} m"
            " across, make it a berm, or use a smaller terrain.cell_m or map",
        )
    return min(cell_m, extent_m)


def _nodes_m(terrain: Terrain, cell_m: float, multiple: int) -> tuple[Floats, Floats]:
    """Raster coordinates east and north, running a little past the map to a padded size."""
    east, north = (
        np.arange(-(-(int(size / cell_m) + 3) // multiple) * multiple, dtype=np.float64) * cell_m
        for size in terrain.size_m
    )
    return east, north


def _window(
    shape: Any, margin_m: float, east: Floats, north: Floats
) -> tuple[tuple[slice, slice], Floats, Floats]:
    """The raster's nodes round a shape: their slices, and their x and y."""
    west_m, south_m, east_m, north_m = shape.bounds
    columns = slice(*np.searchsorted(east, [west_m - margin_m, east_m + margin_m + 1e-6]))
    rows = slice(*np.searchsorted(north, [south_m - margin_m, north_m + margin_m + 1e-6]))
    x, y = np.meshgrid(east[columns], north[rows])
    return (rows, columns), x, y


def _check_touches_map(terrain: Terrain, shape: Any, margin_m: float, place: Place) -> None:
    if shapely.distance(shape, shapely.box(0, 0, *terrain.size_m)) > margin_m:
        raise PlacedError(place, "lies wholly off the map; move it or enlarge terrain.size_m")


def _smooth(share: Floats) -> Floats:
    return share * share * (3 - 2 * share)


def _heights_cm(terrain: Terrain, cell_m: float) -> Any:
    east, north = _nodes_m(terrain, cell_m, 32)
    heights_m = real_heights_m(terrain, east, north)
    if terrain.relief:
        heights_m += _relief_m(terrain.relief, east, north)
    for place, crest, foot_m, height_m in _landforms(terrain):
        _check_touches_map(terrain, crest, foot_m, place)
        window, x, y = _window(crest, foot_m, east, north)
        # Rounded, because the last bits of a distance depend on how GEOS was compiled.
        distance_m = shapely.distance(crest, shapely.points(x, y)).round(4)
        heights_m[window] += height_m * _smooth(np.maximum(1 - distance_m / foot_m, 0))
    if np.abs(heights_m).max() > _MAX_HEIGHT_M:
        raise PlacedError(("terrain",), f"heights add up to over {_MAX_HEIGHT_M:,} m; lower them")
    if terrain.sea_level_m is not None:
        heights_m = np.maximum(heights_m, terrain.sea_level_m)
    return np.rint(100 * heights_m).astype(np.int32)


def _relief_m(relief: Relief, east: Floats, north: Floats) -> Floats:
    """Two octaves of value noise: hashed heights on a lattice, smoothly interpolated."""
    total = np.zeros((len(north), len(east)))
    for octave, weight in enumerate((0.75, 0.25)):
        spacing_m = relief.wavelength_m / (2 << octave)
        (column, across), (line, up) = (np.divmod(at / spacing_m, 1) for at in (east, north))
        for over, above in itertools.product((0, 1), repeat=2):
            height = _lattice_height(relief.seed * 2 + octave, column + over, line + above)
            nearness = np.outer(
                _smooth(up if above else 1 - up), _smooth(across if over else 1 - across)
            )
            total += weight * height * nearness
    return relief.amplitude_m * total


def _lattice_height(stream: int, column: Floats, line: Floats) -> Floats:
    """From -1 to 1, by the finaliser of SplitMix64."""
    word = np.add.outer(line.astype(np.uint64) << 14, column.astype(np.uint64)) + (stream << 28)
    word = (word + 1) * 0x9E3779B97F4A7C15
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        word = (word ^ (word >> shift)) * factor
    return np.asarray((word >> 40) / 2.0**23 - 1)


def _walls(terrain: Terrain, scale: float) -> sight.Walls:
    segments = []
    for name, berm in terrain.berms.items():
        check_on_map(terrain, berm.line_m, ("terrain", "berms", name, "line_m"))
        for start, end in itertools.pairwise(np.rint(np.multiply(berm.line_m, scale))):
            segments.append((*start, *(end - start), round(100 * berm.height_m)))
    if len(segments) > limits.BERM_SEGMENTS:
        raise PlacedError(
            ("terrain", "berms"), f"over the limit of {limits.BERM_SEGMENTS} segments; use fewer"
        )
    rows = padding.table_rows(len(segments))
    columns = np.reshape(segments, (-1, 5)).T
    return sight.Walls(*(padding.column(values, rows, np.int32, 0) for values in columns))


def outline_of(shape: Shape | Road | Bridge, least_width_m: float, place: Place) -> Any:
    """A polygon, or a strip. One thinner than a raster would have gaps to slip through."""
    if polygon_m := getattr(shape, "polygon_m", None):
        return polygon(polygon_m, (*place, "polygon_m"))
    width_m = max(getattr(shape, "width_m", None) or 0, least_width_m)
    return shapely.LineString(shape.line_m).buffer(width_m / 2, cap_style="square")


def nodes_within(outline: Any, east: Floats, north: Floats) -> tuple[tuple[slice, slice], Any]:
    """The window of a raster round a shape, and which of its nodes are inside."""
    if outline.is_empty:
        return (slice(0), slice(0)), np.zeros((0, 0), bool)
    window, x, y = _window(outline, 0, east, north)
    return window, shapely.intersects_xy(shapely.set_precision(outline, 1e-4), x, y)


def features(terrain: Terrain, *kinds: str) -> dict[Place, Any]:
    """Those of some kinds, by their places in the file."""
    return {("terrain", k, name): each for k in kinds for name, each in getattr(terrain, k).items()}


def way_cell_m(terrain: Terrain) -> float:
    """The spacing of the raster on which ways are found: a whole number of steps."""
    scale = steps_per_m(terrain)
    return math.ceil(max(terrain.size_m) * scale / _WAY_CELLS) / scale


def _canopy_cm(terrain: Terrain, cell_m: float) -> Any:
    """On the raster of heights. A shape shows in every cell that it reaches far into."""
    tall = {p: each for p, each in features(terrain, "areas", "buildings").items() if each.height_m}
    if not tall:
        return np.zeros((0, 0), np.int16)
    east, north = _nodes_m(terrain, cell_m, 32)
    canopy_cm = np.zeros((len(north), len(east)), np.int16)
    for place, area in tall.items():
        window, inside = nodes_within(outline_of(area, 0, place).buffer(cell_m / 4), east, north)
        canopy_cm[window][inside] = round(100 * area.height_m)
    return canopy_cm


def _surface(terrain: Terrain) -> tuple[float, Any, battle.Areas]:
    """The raster of kinds of ground: its spacing, its values and the table that they index."""
    layers = features(
        terrain, "areas", "berms", "buildings", "roads", "water", "bridges", "trenches"
    )
    positions = features(terrain, "hull_down")
    widths_m = [
        getattr(each, "width_m", None) or math.inf for each in (layers | positions).values()
    ]
    finest_m = max(terrain.size_m) / limits.RASTER_CELLS
    spacing_m = max(finest_m, min([max(terrain.size_m) / 1000, *(width / 2 for width in widths_m)]))
    east, north = _nodes_m(terrain, spacing_m, 128)
    surface = np.zeros((len(north), len(east)), np.int16)

    def covered(place: Place, shape: Any) -> tuple[tuple[slice, slice], Any]:
        # Units follow a road from cell to cell of the ways, so it has to be as wide as those.
        raster_m = way_cell_m(terrain) if isinstance(shape, Road | Bridge) else spacing_m
        outline = outline_of(shape, 1.5 * raster_m, place)
        _check_touches_map(terrain, outline, 0, place)
        window, inside = nodes_within(outline, east, north)
        if not inside.any() and place[1] in ("buildings", "water"):  # real maps have many such
            window, inside = nodes_within(outline.buffer(0.75 * spacing_m), east, north)
        if not inside.any():
            raise PlacedError(
                place, f"is too small to show; make it {spacing_m:g} m across or more"
            )
        return window, inside

    open_ground = {"cover": 0.0, "concealment": 0.0, "going": 1.0, "trench": False}
    kinds: list[dict[str, Any]] = [open_ground]
    for place, feature in layers.items():
        window, inside = covered(place, feature)
        if place[1] in ("berms", "trenches"):  # otherwise the ground that they stand on
            beneath, which = np.unique(surface[window][inside] // 2, return_inverse=True)
            slowing, dug = getattr(feature, "going", 1.0), place[1] == "trenches"
            added = [
                kinds[at] | {"going": kinds[at]["going"] * slowing, "trench": dug} for at in beneath
            ]
        else:
            added, which = (
                [open_ground | feature.model_dump(include=set(open_ground))],
                np.zeros(1, int),
            )
        if len(kinds) + len(added) > _MOST_KINDS:
            raise PlacedError(place, "too many berms and trenches cross too many areas; use fewer")
        surface[window][inside] = 2 * (len(kinds) + which)
        kinds += added
    for place, shape in positions.items():
        window, inside = covered(place, shape)
        surface[window][inside] |= 1

    rows = padding.table_rows(len(kinds), least=16)
    table = {
        key: padding.column(
            [kind[key] for kind in kinds], rows, bool if key == "trench" else np.float32, usual
        )
        for key, usual in open_ground.items()
    }
    return spacing_m, surface, battle.Areas(**table)
