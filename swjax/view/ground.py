"""The ground as a picture: shaded relief, contours, cover and going, and the names on it."""

from typing import Any, NamedTuple

import jax
import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageColor

from swjax.engine.battle import Areas, Battle
from swjax.kernels.sight import CELL_BITS
from swjax.scenario.landscape import Terrain
from swjax.scenario.source import source_of
from swjax.view.style import WATER

Floats = NDArray[np.float32]

_PIXELS = 1200  # along the map's longer side
_LOW, _HIGH = np.array([226, 226, 208]), np.array([250, 242, 224])
# These tint the ground by multiplying it.
_COVER, _SLOW, _FAST = np.array([[150, 205, 150], [175, 150, 130], [190, 190, 205]])
_HATCH, _CONTOUR = 0.72, 0.88
_NAMED = (
    "hills",
    "ridges",
    "berms",
    "hull_down",
    "areas",
    "water",
    "trenches",
    "roads",
    "buildings",
)
# The middle of a line is where the fighting tends to be, and works often lie side by side.
_ALONG = {"ditches": 1.0, "wire": 0.0, "trenches": 0.35, "roads": 0.2}
_MOST_LABELS = 30
_LABEL_GAPS = np.array([1 / 8, 1 / 30])  # east and north, as shares of the map's longer side


class Ground(NamedTuple):
    image: Image.Image  # of the whole map, north up
    contour_m: float  # 0 if the ground is flat


class Label(NamedTuple):
    text: str
    x_m: float
    y_m: float


class Labels(NamedTuple):
    fixed: list[Label]
    of_obstacles: list[Label | None]  # in the order of `Terrain.obstacles`


def draw_ground(battle: Battle) -> Ground:
    """From the rasters that the battle is fought on."""
    terrain, scale = jax.device_get((battle.world.terrain, battle.world.steps_per_m))
    size_m = np.array(source_of(battle).scenario.terrain.size_m)
    width, depth = np.maximum(np.rint(size_m / size_m.max() * _PIXELS), 1).astype(int).tolist()

    def resampled(raster: Any, cell_m: float, method: Image.Resampling) -> Image.Image:
        box: Any = (0.5, 0.5, *(size_m / cell_m + 0.5))  # nodes stand at the centres of pixels
        return Image.fromarray(raster).resize((width, depth), method, box)

    cell_m = float((1 << CELL_BITS) / (terrain.ground.raster_per_step * scale))
    columns, rows = (size_m / cell_m).astype(int) + 2
    heights_m = terrain.ground.height_cm[:rows, :columns].astype(np.float32) / 100
    image = resampled(_relief(heights_m, cell_m), cell_m, Image.Resampling.BICUBIC)

    surface_cell_m = float(1 / (terrain.surface_cells_per_step * scale))
    kinds = terrain.surface.astype(np.int32)
    surface = np.asarray(resampled(kinds, surface_cell_m, Image.Resampling.NEAREST))
    palette = _palette(terrain.areas)
    marks = np.zeros(surface.shape, np.int32)
    if contour_m := round_number(float(np.ptp(heights_m)) / 6):
        fine_m = np.asarray(resampled(heights_m, cell_m, Image.Resampling.BILINEAR))
        band = np.floor(fine_m / contour_m + 0.01)  # level ground at a round height gets no lines
        marks[1:, 1:] = (band[1:, 1:] != band[1:, :-1]) | (band[1:, 1:] != band[:-1, 1:])
    row, column = np.nonzero(surface & 1)
    hatched = (row + column) % 6 == 0
    marks[row[hatched], column[hatched]] = 2
    tints = Image.fromarray(np.take(palette, (surface >> 1) * 3 + marks, axis=0))
    image = ImageChops.multiply(image, tints)
    if (sea_m := source_of(battle).scenario.terrain.sea_level_m) is not None:
        is_sea = terrain.ground.height_cm[:rows, :columns] <= round(100 * sea_m)
        wet = np.asarray(resampled(is_sea.astype(np.float32), cell_m, Image.Resampling.BICUBIC))
        image.paste(ImageColor.getrgb(WATER), mask=Image.fromarray(wet > 0.5))
    return Ground(image.transpose(Image.Transpose.FLIP_TOP_BOTTOM), contour_m)


def round_number(most: float) -> float:
    """The greatest of 1, 2 and 5 times a power of ten that is no more than a number, or 0."""
    if most <= 0:
        return 0.0
    power = 10.0 ** np.floor(np.log10(most))
    return float(max(each * power for each in (1, 2, 5) if each == 1 or each * power <= most))


def _relief(heights_m: Floats, cell_m: float) -> NDArray[np.uint8]:
    """Lit from the north-west. Gentle slopes are exaggerated, since they too hide a tank."""
    northward, eastward = np.gradient(heights_m, cell_m)
    facing_light = np.asarray(eastward - northward) / np.sqrt(2)
    light: Floats = 0.93 + 0.16 * np.tanh(
        facing_light / max(float(np.abs(facing_light).max()) / 2, 0.015)
    )
    height = (heights_m - heights_m.min()) / max(float(np.ptp(heights_m)), 1)
    colour = _LOW + (_HIGH - _LOW) * (0.3 + 0.7 * height[..., None])
    return np.asarray((colour * light[..., None] + 12).clip(0, 255), np.uint8)


def _palette(areas: Areas) -> NDArray[np.uint8]:
    """For each kind of ground three tints: plain, on a contour, and hatched."""
    cover, going = np.maximum(areas.cover, areas.concealment), np.asarray(areas.going)
    shares = (1.4 * cover, (1 - going) ** 2 * (going < 1) * (1 - cover), 4 * (going - 1))
    tint = np.ones((len(going), 3))
    for share, colour in zip(shares, (_COVER, _SLOW, _FAST), strict=True):
        tint *= 1 - np.clip(share, 0, 1)[:, None] * (1 - colour / 255)
    return np.asarray(255 * tint[:, None] * [[1], [_CONTOUR], [_HATCH]], np.uint8).reshape(-1, 3)


def labels(terrain: Terrain) -> Labels:
    """The names of the features. Where there are many, only the first that stand well apart."""
    named: list[tuple[Any, ...]]
    named = [(kind, name, each) for name, (kind, each) in terrain.obstacles.items()]
    named += [(kind, *entry) for kind in _NAMED for entry in getattr(terrain, kind).items()]
    gaps_m = _LABEL_GAPS * max(terrain.size_m) * (len(named) > _MOST_LABELS)
    found: list[Label | None] = []
    taken_m = np.empty((0, 2))
    for kind, name, feature in named:
        at_m = _label_place(terrain, kind, feature) if len(taken_m) < _MOST_LABELS else None
        if at_m is None or (abs(taken_m - at_m) < gaps_m).all(1).any():
            found.append(None)
        else:
            found.append(Label(name.replace("_", " "), *at_m))
            taken_m = np.vstack([taken_m, at_m])
    count = len(terrain.obstacles)
    return Labels(list(filter(None, found[count:])), found[:count])


def _label_place(terrain: Terrain, kind: str, feature: Any) -> tuple[float, float] | None:
    """A point of it that is on the map."""
    whole_map, line_gap_m = shapely.box(0, 0, *terrain.size_m), max(terrain.size_m) / 55
    if kind == "bridges":  # which its name would hide
        middle = shapely.LineString(feature.line_m).centroid
        point = shapely.Point(middle.x, middle.y - 1.3 * line_gap_m)
    elif line_m := getattr(feature, "line_m", None):
        point = shapely.LineString(line_m).interpolate(_ALONG.get(kind, 0.9), normalized=True)
    elif polygon_m := getattr(feature, "polygon_m", None):
        west, _, east, north = (shape := shapely.Polygon(polygon_m) & whole_map).bounds
        top = shapely.Point((west + east) / 2, north - terrain.size_m[1] / 25)
        point = top if shape.contains(top) else shape.representative_point()
    else:
        point = shapely.Point(feature.at_m)
    return (point.x, point.y) if whole_map.covers(point) else None
