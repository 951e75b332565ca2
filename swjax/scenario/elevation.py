"""Real heights as a scenario stores them: packing, unpacking and interpolation."""

import base64
import zlib

import numpy as np
from numpy.typing import NDArray

from swjax.scenario import limits
from swjax.scenario.errors import PlacedError
from swjax.scenario.landscape import Heights, Terrain

Floats = NDArray[np.float64]

_STORED = np.dtype("<i4")
_DM_PER_M = 10


def packed(heights_m: Floats, cell_m: float) -> Heights:
    """From nodes [north, east], the first of which is the map's south-west corner."""
    rises_dm = np.diff(np.rint(heights_m * _DM_PER_M), axis=1, prepend=0).astype(_STORED)
    data = base64.b64encode(zlib.compress(rises_dm.tobytes())).decode()
    return Heights(cell_m=cell_m, columns=heights_m.shape[1], data=data)


def real_heights_m(terrain: Terrain, east_m: Floats, north_m: Floats) -> Floats:
    """Heights [north, east]: bilinear, level beyond the stored nodes, and 0 if there are none."""
    if terrain.heights is None:
        return np.zeros((len(north_m), len(east_m)))
    nodes_m, cell_m = _unpacked_m(terrain.heights), terrain.heights.cell_m
    along_rows_m = _between_rows(nodes_m.T, east_m / cell_m).T
    return np.ascontiguousarray(_between_rows(along_rows_m, north_m / cell_m))


def _between_rows(values: Floats, rows: Floats) -> Floats:
    rows = np.clip(rows, 0, len(values) - 1)
    below = np.minimum(rows.astype(np.intp), len(values) - 2)
    share = (rows - below)[:, None]
    return np.asarray(values[below] * (1 - share) + values[below + 1] * share)


def _unpacked_m(heights: Heights) -> Floats:
    row_bytes, most_rows = heights.columns * _STORED.itemsize, limits.ELEVATION_CELLS + 2
    inflater = zlib.decompressobj()
    try:
        stream = base64.b64decode("".join(heights.data.split()), validate=True)
        content = inflater.decompress(stream, row_bytes * most_rows + 1)
    except (ValueError, zlib.error):
        content = b""
    rows, spare_bytes = divmod(len(content), row_bytes)
    if spare_bytes or rows < 2 or not inflater.eof or inflater.unused_data:
        raise PlacedError(
            ("terrain", "heights", "data"),
            f"is damaged, or is not 2 to {most_rows:,} rows of {heights.columns:,} heights;"
            " restore it, or give terrain.elevation_file in place of heights",
        )
    rises_dm = np.frombuffer(content, _STORED).reshape(rows, heights.columns)
    return np.asarray(rises_dm.cumsum(axis=1, dtype=np.int64) / _DM_PER_M)
