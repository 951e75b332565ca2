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
from swjax.scenario.errors import PlacedError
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
_MOST_OVERLAP = 0.25  # of the smaller of two obstacles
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
    bridged, filled_shares = np.zeros_like(wet), [0.0]
    outlines = _obstacle_outlines(terrain)
    for row, (name, (kind, each)) in enumerate(terrain.obstacles.items(), start=1):
        mask = painted(outlines[name], _HALF_DIAGONAL)
        if isinstance(each, Bridge):  # with a cell's ramp at either end
            mask = painted(_lengthened(each.line_m, 1.5 * cell_m), _HALF_DIAGONAL)
            mask &= wet | (obstacle[Layer.GAPS] > 0)
            bridged |= mask
        obstacle[_LAYERS[kind]][mask] = row
        filled_shares.append(round(outlines[name].area, 2) / (max(int(mask.sum()), 1) * cell_m**2))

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
    table = _table(terrain, filled_shares, scale * (1 << FINE_BITS))
    return Cells(cell_m, passable, wet & ~deep & ~bridged, obstacle, table, going, height_m)


def _obstacle_outlines(terrain: Terrain) -> dict[str, Any]:
    """Their parts on the map. A cell holds one of each kind, so two may meet but not coincide."""
    whole_map, listed, outlines = shapely.box(0, 0, *terrain.size_m), terrain.obstacles, {}
    for name, (kind, each) in listed.items():
        place = ("terrain", kind, name)
        outlines[name] = outline_of(each, 0.01, place) & whole_map
        if outlines[name].is_empty:
            raise PlacedError(place, "lies wholly off the map; move it or enlarge terrain.size_m")
    names, shapes = list(outlines), np.array(list(outlines.values()), object)
    for first, second in shapely.STRtree(shapes).query(shapes, "intersects").T:
        kind, both = listed[names[second]][0], shapes[[first, second]]
        is_alike = first < second and listed[names[first]][0] == kind != "bridges"
        if is_alike and (both[0] & both[1]).area > _MOST_OVERLAP * shapely.area(both).min():
            problem = f"lies over {names[first]}; draw them apart, or as one"
            raise PlacedError(("terrain", kind, names[second]), problem)
    return outlines


def _lengthened(line_m: list[list[float]], by_m: float) -> Any:
    points = np.array(line_m)
    for end, inner in ((0, 1), (-1, -2)):
        run = points[end] - points[inner]
        points[end] += run * by_m / max(np.sqrt(run @ run), 0.01)
    return shapely.LineString(points)


def no_obstacles() -> Obstacles:
    """The table of a map that has none."""
    return _table(Terrain(size_m=[10, 10]), [0.0], 1)


def _table(terrain: Terrain, filled_shares: list[float], fine_per_m: float) -> Obstacles:
    listed = [each for _, each in terrain.obstacles.values()]
    rows, is_bridge = padding.table_rows(len(listed) + 1), [isinstance(e, Bridge) for e in listed]
    mines_per_m2 = np.multiply(
        filled_shares, [getattr(e, "mines_per_m2", 0) for e in (None, *listed)]
    )
    return Obstacles(
        padding.column(
            [1, *(max(round(3600 * e.work_man_h), 1) for e in listed)], rows, np.int32, 1
        ),
        padding.column(
            [False, *(not getattr(e, "standing", False) for e in listed)], rows, bool, False
        ),
        padding.column([False, *is_bridge], rows, bool, False),
        padding.column(filled_shares, rows, np.float32, 0),
        padding.column(
            np.multiply(mines_per_m2, (1 << MINE_BITS) / fine_per_m), rows, np.float32, 0
        ),
    )


def hindering(terrain: Terrain, traffic: Traffic) -> frozenset[int]:
    """The rows of the obstacles that are in some traffic's way while they are closed."""
    kinds = {
        Traffic.INFANTRY: ("minefields", "bridges", "wire"),
        Traffic.VEHICLES: ("minefields", "bridges", "ditches"),
        Traffic.SHIPS: ("minefields",),
    }
    listed = enumerate(terrain.obstacles.values(), start=1)
    return frozenset(row for row, (kind, _) in listed if kind in kinds[traffic])


def shunned_by(
    terrain: Terrain, side: str, traffic: Traffic, worked: frozenset[int]
) -> frozenset[int]:
    """Of those, the ones that a side knows to be closed, and does not mean to open."""

    def is_known_closed(each: Any) -> bool:
        if isinstance(each, Minefield):
            return each.marked and each.laid_by != side
        return not getattr(each, "standing", False)

    listed = enumerate(terrain.obstacles.values(), start=1)
    known = {row for row, (_, each) in listed if is_known_closed(each)}
    return hindering(terrain, traffic) & known - worked
