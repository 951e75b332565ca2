"""Where a map lies on the Earth: an azimuthal equidistant projection about its centre."""

import importlib
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from swjax.scenario.errors import InputError
from swjax.scenario.landscape import Terrain

LONGITUDE_LATITUDE = "EPSG:4326"  # rasterio puts longitude first, whatever the authority's order


def require_rasterio() -> Any:
    """rasterio, which is optional and slow to import."""
    try:
        importlib.import_module("rasterio.warp")
        return importlib.import_module("rasterio")
    except ImportError:
        raise InputError(
            "real terrain and GeoJSON need rasterio; install it with: pip install 'swjax[terrain]'"
        ) from None


def gdal_errors() -> tuple[type[Exception], ...]:
    """What rasterio raises for a bad file or an impossible transformation."""
    rasterio = require_rasterio()
    return rasterio.errors.RasterioError, rasterio.errors.CRSError, rasterio._err.CPLE_BaseError


class MapFrame(NamedTuple):
    """A map's centre and size. Arrays of points are [point, 2], with east before north."""

    latitude_deg: float
    longitude_deg: float
    width_m: float
    depth_m: float

    @classmethod
    def of(cls, terrain: Terrain) -> "MapFrame":
        assert terrain.latitude_deg is not None
        assert terrain.longitude_deg is not None
        return cls(terrain.latitude_deg, terrain.longitude_deg, *terrain.size_m)

    @property
    def extent_m(self) -> float:
        return max(self.width_m, self.depth_m)

    @property
    def centre_m(self) -> tuple[float, float]:
        return self.width_m / 2, self.depth_m / 2

    @property
    def crs(self) -> str:
        return (
            f"+proj=aeqd +datum=WGS84 +units=m +lat_0={self.latitude_deg!r}"
            f" +lon_0={self.longitude_deg!r} +x_0={self.width_m / 2!r} +y_0={self.depth_m / 2!r}"
        )

    def to_map(self, points: ArrayLike, crs: Any = LONGITUDE_LATITUDE) -> NDArray[np.float64]:
        return _transformed(points, crs, self.crs)

    def from_map(self, points_m: ArrayLike, crs: Any = LONGITUDE_LATITUDE) -> NDArray[np.float64]:
        return _transformed(points_m, self.crs, crs)

    def bounds_in(self, crs: Any) -> tuple[float, ...]:
        """West, south, east and north, with a margin. Across 180 degrees, west exceeds east."""
        margin_m = self.extent_m / 50
        corners_m = (-margin_m, -margin_m, self.width_m + margin_m, self.depth_m + margin_m)
        return tuple(require_rasterio().warp.transform_bounds(self.crs, crs, *corners_m))

    def describe(self, point: ArrayLike, crs: Any = None) -> str:
        """A point of the map, or of another system, as latitude and longitude for a message."""
        longitude, latitude = _transformed(point, crs or self.crs, LONGITUDE_LATITUDE)[0]
        return f"latitude {latitude:.4f}, longitude {longitude:.4f}"


def _transformed(points: ArrayLike, source: Any, target: Any) -> NDArray[np.float64]:
    rasterio = require_rasterio()
    with rasterio.Env():  # or GDAL prints its errors as well as raising them
        return np.column_stack(
            rasterio.warp.transform(source, target, *np.reshape(points, (-1, 2)).T)
        )
