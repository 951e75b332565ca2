"""The map as cells that each kind of traffic can or cannot enter, with their obstacles.

A cell is closed to land traffic if water reaches into it, and to ships if land does.
"""

import functools
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import ndimage

from swjax.engine.battle import FINE_BITS
from swjax.engine.system_tables import MINE_BITS, Layer, Obstacles, Traffic
from swjax.kernels.sight import CELL_BITS
from swjax.scenario import padding
from swjax.scenario.landscape import Bridge, Minefield, Terrain
from swjax.scenario.terrain import (
    Floats,
    build_terrain,
    features,
    nodes_within,
    outline_of,
    steps_per_m,
    way_cell_m,
)

Mask = NDArray[np.bool_]

STEEPEST_GRADE = 0.6  # that a vehicle can climb
_HALF_DIAGONAL = 0.71  # of a cell: a shape within this of its centre may reach into it
_LAYERS = {
    "minefields": Layer.MINES,
    "wire": Layer.WIRE,
    "ditches": Layer.GAPS,
    "bridges": Layer.GAPS,
}


class Cells(NamedTuple):
    """Rasters by [north, east]. Battles share them, so do not change them."""

    cell_m: float
    passable: Mask  # by Traffic first
    shore: Mask  # neither wholly land nor wholly water, and with no bridge
    obstacle: NDArray[np.int32]  # by Layer first
    obstacles: Obstacles
    going: Floats
    height_m: Floats


def cells_of(terrain: Terrain) -> Cells:
    """They cover the map, with its northern and eastern edges."""
    return _cells(terrain.model_dump_json())


@functools.lru_cache(maxsize=4)
def _cells(as_json: str) -> Cells:
    terrain = Terrain.model_validate_json(as_json)
    cell_m, built, scale = way_cell_m(terrain), build_terrain(terrain), steps_per_m(terrain)
    east, north = (
        (np.arange(round(size * scale) // (cell_m * scale) + 1) + 0.5) * cell_m
        for size in terrain.size_m
    )

    def painted(outline: Any, margin: float) -> Mask:
        mask = np.zeros((len(north), len(east)), bool)
        window, inside = nodes_within(outline.buffer(margin * cell_m), east, north)
        mask[window] = inside
        return mask

    def united(shapes: dict[Any, Any]) -> Any:
        return shapely.union_all([outline_of(each, 0.01, place) for place, each in shapes.items()])

    def sampled(raster: Any, per_m: float, order: int, shift: tuple[float, float] = (0, 0)) -> Any:
        lines = [
            (at + by * cell_m).clip(0, size) * per_m
            for at, by, size in zip((east, north), shift, terrain.size_m, strict=True)
        ]
        return ndimage.map_coordinates(
            raster, np.meshgrid(*lines)[::-1], order=order, mode="nearest"
        )

    nodes_per_m = float(built.ground.raster_per_step) * scale / (1 << CELL_BITS)
    heights_cm = [
        sampled(np.asarray(built.ground.height_cm), nodes_per_m, 1, shift)
        for shift in ((0, 0), (-0.5, -0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5))
    ]
    sea_cm = -np.inf if terrain.sea_level_m is None else round(100 * terrain.sea_level_m)
    water, is_sea = united(features(terrain, "water")), np.less_equal(heights_cm, sea_cm)
    wet = painted(water, _HALF_DIAGONAL) | is_sea.any(0)
    deep = painted(water, -_HALF_DIAGONAL) | is_sea.all(0) | (painted(water, 0) & is_sea.any(0))

    obstacle = np.zeros((len(Layer), *wet.shape), np.int32)
    bridged, mines_per_m2 = np.zeros_like(wet), [0.0]
    for row, (name, (kind, each)) in enumerate(terrain.obstacles.items(), start=1):
        outline = outline_of(each, 0.01, ("terrain", kind, name))
        mask = painted(outline, _HALF_DIAGONAL)
        if isinstance(each, Bridge):  # with a cell's ramp at either end
            mask = painted(_lengthened(each.line_m, 1.5 * cell_m), _HALF_DIAGONAL) & wet
            bridged |= mask
        obstacle[_LAYERS[kind]][mask] = row
        # The cells cover more ground than the field, and hold the same number of mines.
        mines = getattr(each, "mines_per_m2", 0) * round(
            (outline & shapely.box(0, 0, *terrain.size_m)).area, 2
        )
        mines_per_m2.append(mines / (max(mask.sum(), 1) * cell_m**2))

    height_m = heights_cm[0] / 100
    rise_m = np.ptp(heights_cm, axis=0) / 100
    roads = painted(united(features(terrain, "roads")), _HALF_DIAGONAL)
    areas = features(terrain, "areas", "buildings")
    passable = np.stack([~wet | bridged, ~wet | bridged, deep])
    for traffic in (Traffic.INFANTRY, Traffic.VEHICLES):
        closed = {
            p: each for p, each in areas.items() if traffic.name.lower() in (each.closed_to or ())
        }
        steep = (rise_m > STEEPEST_GRADE * 2 * _HALF_DIAGONAL * cell_m) & (
            traffic == Traffic.VEHICLES
        )
        passable[traffic] &= ~(painted(united(closed), _HALF_DIAGONAL) | steep) | roads | bridged
    surface = sampled(np.asarray(built.surface), float(built.surface_cells_per_step) * scale, 0)
    going = np.asarray(built.areas.going, float)[surface >> 1]
    table = _table(terrain, mines_per_m2, scale * (1 << FINE_BITS))
    return Cells(cell_m, passable, wet & ~deep & ~bridged, obstacle, table, going, height_m)


def _lengthened(line_m: list[list[float]], by_m: float) -> Any:
    points = np.array(line_m)
    for end, inner in ((0, 1), (-1, -2)):
        run = points[end] - points[inner]
        points[end] += run * by_m / max(np.sqrt(run @ run), 0.01)
    return shapely.LineString(points)


def no_obstacles() -> Obstacles:
    """The table of a map that has none."""
    return _table(Terrain(size_m=[10, 10]), [0.0], 1)


def _table(terrain: Terrain, mines_per_m2: list[float], fine_per_m: float) -> Obstacles:
    listed = [each for _, each in terrain.obstacles.values()]
    rows, is_bridge = padding.table_rows(len(listed) + 1), [isinstance(e, Bridge) for e in listed]
    return Obstacles(
        padding.column(
            [1, *(max(round(3600 * e.work_man_h), 1) for e in listed)], rows, np.int32, 1
        ),
        padding.column(
            [False, *(not getattr(e, "standing", False) for e in listed)], rows, bool, False
        ),
        padding.column([False, *is_bridge], rows, bool, False),
        padding.column(
            np.multiply(mines_per_m2, (1 << MINE_BITS) / fine_per_m), rows, np.float32, 0
        ),
    )


def shunned_by(
    terrain: Terrain, side: str, traffic: Traffic, worked: frozenset[int]
) -> frozenset[int]:
    """The obstacles that a side knows to be in some traffic's way, and does not mean to open."""

    def hinders(kind: str, each: Any) -> bool:
        if isinstance(each, Minefield):
            return each.marked and each.laid_by != side
        if isinstance(each, Bridge):
            return not each.standing and traffic != Traffic.SHIPS
        return traffic == (Traffic.INFANTRY if kind == "wire" else Traffic.VEHICLES)

    listed = enumerate(terrain.obstacles.values(), start=1)
    return frozenset(row for row, each in listed if hinders(*each)) - worked
