"""GeoJSON geometry as the lines and hole-free polygons of a map, in metres."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely

from swjax.scenario import limits
from swjax.scenario.projection import MapFrame

Points = list[list[float]]

_GRID_M = 0.01
_TOLERANCE_SHARE = 1 / 5000  # of the map's longer side
_LEAST_SHARE = 1.01 / 1000  # a square this wide holds a node of the raster of kinds of ground


class Clipper:
    """Brings geometry from a file's coordinates onto a map."""

    def __init__(self, frame: MapFrame, crs: str) -> None:
        self._frame, self._crs = frame, crs
        west, south, east, north = frame.bounds_in(crs)
        spans = [(west, east)] if west <= east else [(west, east + 360), (west - 360, east)]
        self._boxes = [(low, south, high, north) for low, high in spans]
        self._step = max(spans[0][1] - spans[0][0], north - south) / 64

    def on_map(self, part: Any) -> list[Any]:
        """The pieces of a point, line or polygon that lie on the map."""
        pieces = []
        # Cut roughly before projecting, which would turn far-away rings inside out.
        for box in self._boxes:
            for near in _clipped(part, box):
                # An edge is straight in the file's coordinates, and curves in the map's.
                projected = shapely.transform(
                    shapely.segmentize(near, self._step),
                    lambda points: self._frame.to_map(points, self._crs),
                )
                pieces += _clipped(projected, (0, 0, self._frame.width_m, self._frame.depth_m))
        return pieces


def _clipped(shape: Any, box: tuple[float, ...]) -> list[Any]:
    west, south, east, north = shape.bounds
    if west > box[2] or east < box[0] or south > box[3] or north < box[1]:
        return []
    if shape.geom_type == "Polygon":
        repaired = _polygons(shapely.make_valid(shape))
        # A ring that encloses nothing becomes a thin one, rather than vanishing.
        repaired = repaired or [shape.exterior.buffer((box[2] - box[0]) * 1e-4)]
        return [piece for each in repaired for piece in _polygons(each & shapely.box(*box))]
    if west >= box[0] and east <= box[2] and south >= box[1] and north <= box[3]:
        return [shape]
    # Unlike an intersection, this keeps a line's order, and does not split it where it crosses.
    return list(shapely.get_parts(shapely.clip_by_rect(shape, *box)))


def _polygons(shape: Any) -> list[Any]:
    parts = shapely.get_parts(shapely.get_parts(shape))  # a collection may hold a MultiPolygon
    return [each for each in parts if each.geom_type == "Polygon" and not each.is_empty]


def _points_m(line: Any) -> Points:
    points_m: Points = (shapely.get_coordinates(line).round(2) + 0.0).tolist()  # no -0.0
    return points_m


def lines_m(line: Any, frame: MapFrame) -> list[Points]:
    """A line simplified, and in several lengths if it still has too many points."""
    points = _points_m(line.simplify(frame.extent_m * _TOLERANCE_SHARE))
    most = limits.POINTS_PER_SHAPE
    return [points[start : start + most] for start in range(0, len(points) - 1, most - 1)]


def route_m(lines: list[Any], frame: MapFrame) -> Points:
    """Lines joined in order, and simplified until a group can follow them."""
    line = shapely.LineString(shapely.get_coordinates(lines))
    tolerance_m = frame.extent_m * _TOLERANCE_SHARE
    while True:
        points = _points_m(line.simplify(tolerance_m, preserve_topology=False))
        if len(points) < limits.LEGS_PER_GROUP:
            return points
        tolerance_m *= 1.2


def polygons_m(polygon: Any, frame: MapFrame) -> list[Points]:
    """A polygon simplified, and cut into pieces with no holes and few enough corners."""
    tolerance_m = frame.extent_m * _TOLERANCE_SHARE
    rounded = shapely.set_precision(shapely.make_valid(polygon.simplify(tolerance_m)), _GRID_M)
    pieces = [piece for each in _polygons(rounded) for piece in _split(each, tolerance_m)]
    visible = (_large_enough(each, frame) for each in pieces or [polygon])
    return [_points_m(each.normalize().exterior)[:-1] for each in visible]


def _split(polygon: Any, tolerance_m: float) -> Iterator[Any]:
    least_m = max(tolerance_m, 4 * _GRID_M)
    holes = [ring for ring in polygon.interiors if ring.bounds[2] - ring.bounds[0] > least_m]
    # Some points are kept in hand for `_large_enough`.
    if not holes and len(polygon.exterior.coords) <= limits.POINTS_PER_SHAPE - 50:
        yield shapely.Polygon(polygon.exterior)
        return
    west, south, east, north = polygon.bounds
    if holes or east - west > north - south:
        middles_m = sorted((each.bounds[0] + each.bounds[2]) / 2 for each in holes or [polygon])
        cut_m = middles_m[len(middles_m) // 2]
        halves = [(west, south, cut_m, north), (cut_m, south, east, north)]
    else:
        cut_m = (south + north) / 2
        halves = [(west, south, east, cut_m), (west, cut_m, east, north)]
    for half in halves:
        for piece in _polygons(
            shapely.intersection(polygon, shapely.box(*half), grid_size=_GRID_M)
        ):
            yield from _split(piece, tolerance_m)


def _large_enough(polygon: Any, frame: MapFrame) -> Any:
    """A shed, or a sliver at the map's edge, grows until the map can show it."""
    half_m = max(frame.extent_m * _LEAST_SHARE / 2, _GRID_M) + _GRID_M
    if not polygon.buffer(-1.5 * half_m).is_empty:  # it holds a circle round such a square
        return polygon
    inside_m = shapely.get_coordinates(polygon.point_on_surface())[0]
    centre_m = np.clip(inside_m, half_m, np.subtract((frame.width_m, frame.depth_m), half_m))
    square = shapely.box(*(centre_m - half_m), *(centre_m + half_m))
    return max(_polygons(shapely.union(polygon, square, grid_size=_GRID_M)), key=shapely.area)
