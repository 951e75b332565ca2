"""Cutting a map's heights from a GeoTIFF or an SRTM tile."""

import math
import re
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from swjax.scenario import limits
from swjax.scenario.elevation import Floats, packed
from swjax.scenario.errors import PlacedError, quoted
from swjax.scenario.landscape import Heights
from swjax.scenario.projection import MapFrame, gdal_errors, require_rasterio

_MOST_PIXELS = 4096  # along a side of what is read; a larger window is averaged down
_LOWEST_M, _HIGHEST_M = -11_100, 9_000  # beyond any on Earth, so an undeclared mark of a void
_COMMON_VOID = -9999
_UNITS_M = {
    r"|m|met(er|re)s?": 1.0,
    r"ft|(international )?f(oo|ee)t": 0.3048,
    r"us[ -]?(survey )?f(oo|ee)?t|ftus|foot us": 1200 / 3937,
}
# Files beside a raster, and its overviews, can point anywhere, and the cache does not watch them.
_ONE_FILE_ONLY = {"GDAL_DISABLE_READDIR_ON_OPEN": "EMPTY_DIR", "GDAL_PAM_ENABLED": "NO"}


def cut_heights(path: Path, frame: MapFrame, cell_m: float | None) -> Heights:
    """The heights under a map, by default at the raster's own resolution."""
    rasterio = require_rasterio()
    driver = "SRTMHGT" if path.suffix.lower() in (".hgt", ".zip") else "GTiff"
    with rasterio.Env(**_ONE_FILE_ONLY), warnings.catch_warnings():
        warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
        try:
            with rasterio.open(path, driver=driver, OVERVIEW_LEVEL="NONE") as raster:
                return _cut(raster, frame, cell_m)
        except gdal_errors():
            raise _fault(
                "is damaged, or is neither a GeoTIFF nor an SRTM tile under its own name, such as"
                " N44W072.hgt or N44W072.hgt.zip; convert other formats with gdal_translate"
            ) from None


def _fault(problem: str) -> PlacedError:
    return PlacedError(("terrain", "elevation_file"), problem)


def _cut(raster: Any, frame: MapFrame, wanted_cell_m: float | None) -> Heights:
    crs = raster.crs
    if not (crs and (crs.is_geographic or crs.is_projected)) or raster.transform.is_identity:
        raise _fault(
            "holds no coordinate system or no position, so it cannot be placed; write them into"
            " the file, as with gdal_translate -a_srs EPSG:CODE"
        )
    if raster.count != 1:
        raise _fault(f"has {raster.count} bands, as a picture does; give one band of heights")
    outline = _outline_in_pixels(raster, frame)
    finest_m = math.ceil(100 * frame.extent_m / limits.ELEVATION_CELLS) / 100
    cell_m = min(max(wanted_cell_m or _pixel_m(raster, frame), finest_m), frame.extent_m)

    east_m, north_m = (_samples_m(size_m, cell_m) for size_m in (frame.width_m, frame.depth_m))
    pixels = _pixels(raster, frame, np.stack(np.meshgrid(east_m, north_m), axis=-1))
    heights_m = _sample_m(raster, frame, outline, pixels).reshape(len(north_m), len(east_m))
    # The last nodes lie past the map, where the raster may have ended, so the slope runs on.
    for lines_m, at_m in ((heights_m, north_m), (heights_m.T, east_m)):
        lines_m[-1] = lines_m[-2] + (lines_m[-1] - lines_m[-2]) * cell_m / (at_m[-1] - at_m[-2])

    heights = packed(heights_m, cell_m)
    if len(heights.data) > limits.ELEVATION_BYTES:
        raise _fault(
            f"is too rough at cells of {cell_m:g} m to keep with results;"
            f" set terrain.cell_m to {math.ceil(1.5 * cell_m)} or more"
        )
    return heights


def _samples_m(size_m: float, cell_m: float) -> Floats:
    """The nodes within the map, and then its far edge."""
    cells = max(math.ceil(size_m / cell_m - 1e-6), 1)
    return np.append(np.arange(cells) * cell_m, size_m)


def _pixels(raster: Any, frame: MapFrame, points_m: Any) -> Floats:
    """Columns and rows, in which whole numbers are the corners of pixels."""
    x, y = frame.from_map(points_m, raster.crs).T
    if raster.crs.is_geographic:  # a raster's longitudes may run past 180
        x = np.unwrap(x, period=360)
        x += 360 * np.round((_coordinates(raster, 0.5, 0.5)[0] - x[0]) / 360)
    return np.column_stack(_applied(~raster.transform, x, y))


def _applied(affine: Any, x: Any, y: Any) -> tuple[Any, Any]:
    return affine.a * x + affine.b * y + affine.c, affine.d * x + affine.e * y + affine.f


def _coordinates(raster: Any, across: float, down: float) -> tuple[float, float]:
    """The raster's own coordinates at shares of its width and height."""
    return _applied(raster.transform, across * raster.width, down * raster.height)


def _pixel_m(raster: Any, frame: MapFrame) -> float:
    """The shorter side of a pixel at the map's centre, to three figures."""
    centre, *steps = _pixels(raster, frame, np.add(frame.centre_m, [[0, 0], [1, 0], [0, 1]]))
    sides_m = np.linalg.norm(np.linalg.pinv(np.subtract(steps, centre)), axis=1)
    return float(f"{sides_m.min():.3g}")


def _outline_in_pixels(raster: Any, frame: MapFrame) -> Floats:
    """The map's edge, which must lie within the raster."""
    edge = shapely.box(0, 0, frame.width_m, frame.depth_m).segmentize(frame.extent_m / 64)
    edge_m = shapely.get_coordinates(edge)
    try:
        outline = _pixels(raster, frame, edge_m)
    except gdal_errors():  # so far away that the raster's projection does not reach
        outline = np.full_like(edge_m, np.inf)
    beyond = np.maximum(-outline, outline - [[raster.width, raster.height]]).max(axis=1)
    if not (beyond <= 1e-3).all():
        first, last = (frame.describe(_coordinates(raster, at, at), raster.crs) for at in (0, 1))
        raise _fault(
            f"the map reaches outside the raster, at {frame.describe(edge_m[beyond.argmax()])};"
            f" the raster runs from {first} to {last}; change terrain.latitude_deg and"
            " longitude_deg (south and west are negative), shrink terrain.size_m, or join"
            " tiles into one GeoTIFF"
        )
    return outline


def _sample_m(raster: Any, frame: MapFrame, outline: Floats, pixels: Floats) -> Floats:
    """Bilinear between the centres of pixels, reading only those round the map."""
    from scipy import ndimage  # only now, for it is slow to import

    first = np.maximum(np.floor(outline.min(axis=0)) - 2, 0).astype(int)
    last = np.minimum(np.ceil(outline.max(axis=0)) + 2, [raster.width, raster.height]).astype(int)
    window_m = _read_m(raster, first, last)
    stride = ((last - first) / window_m.shape[::-1])[None]
    rows_and_columns = ((pixels - first) / stride - 0.5).T[::-1]

    def interpolated(values: Any, order: int = 1) -> Floats:
        return np.asarray(
            ndimage.map_coordinates(values, rows_and_columns, float, order, mode="nearest")
        )

    is_void = np.isnan(window_m)
    if not is_void.any():
        return interpolated(window_m)
    voids = (np.argwhere(is_void)[:, ::-1] + 0.5) * stride + first
    voids = voids[shapely.contains_xy(shapely.Polygon(outline), voids)]
    if not len(voids):  # one may be centred off the map, and yet reach into it
        voids = pixels[interpolated(is_void, order=0) > 0]
    if len(voids):
        where = frame.describe(_applied(raster.transform, *voids[0]), raster.crs)
        raise _fault(
            f"has voids (no height) within the map, the first at {where}; fill them, as with"
            " gdal_fillnodata, or move or shrink the map"
        )
    return interpolated(np.nan_to_num(window_m)) / interpolated(~is_void)


def _read_m(raster: Any, first: Any, last: Any) -> Floats:
    """Heights between two corners, each a column and a row, with NaN for voids."""
    rasterio = require_rasterio()
    stored = raster.read(
        1,
        window=rasterio.windows.Window(*first, *(last - first)),
        out_shape=tuple(np.minimum(last - first, _MOST_PIXELS)[::-1].tolist()),
        resampling=rasterio.enums.Resampling.average,
        masked=True,
    )
    values = stored.astype(float).filled(np.nan)
    heights_m = (values * raster.scales[0] + raster.offsets[0]) * _unit_m(raster.units[0])
    is_real = (heights_m >= _LOWEST_M) & (heights_m <= _HIGHEST_M) & (values != _COMMON_VOID)
    return np.asarray(np.where(is_real, heights_m, np.nan))


def _unit_m(unit: str | None) -> float:
    """GDAL gives the band's own unit, or else that of a vertical coordinate system."""
    for spellings, length_m in _UNITS_M.items():
        if re.fullmatch(spellings, (unit or "").strip().lower().replace("_", " ")):
            return length_m
    raise _fault(f"gives its heights in {quoted(unit)}; convert them to metres or feet")
