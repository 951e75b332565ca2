"""Features of the ground in Matplotlib, and samples of them for a legend."""

from collections.abc import Sequence
from typing import Any

import xarray as xr
from matplotlib import patheffects
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from swjax.engine.battle import Battle
from swjax.scenario.source import source_of
from swjax.view import features, ground
from swjax.view.figures import literal
from swjax.view.style import PENS, Pen

_POINTS_A_PIXEL = 0.7
_HALO = [patheffects.withStroke(linewidth=2, foreground="#ffffffb0")]


def write(ax: Axes, text: str, x_m: float, y_m: float, **options: Any) -> Artist:
    look: dict[str, Any]
    look = {"fontsize": 8, "ha": "center", "path_effects": _HALO, "clip_on": True, "zorder": 5}
    return ax.text(x_m, y_m, literal(text), **(look | options))


def name_feature(ax: Axes, label: ground.Label, note: str = "") -> Artist:
    """Under the units, which matter more."""
    look = {"color": "#5b5340", "style": "italic", "va": "center", "zorder": 2.5}
    return write(ax, label.text + note, label.x_m, label.y_m, **look)


def stroke_of(pen: Pen) -> dict[str, Any]:
    """As Matplotlib's keywords, whose dashes are in widths of the line."""
    dashes = (0, tuple(each / pen.width for each in pen.dash)) if pen.dash else "solid"
    return {"linewidth": pen.width * _POINTS_A_PIXEL, "linestyle": dashes}


def sample(look: str) -> Artist:
    pen = PENS[look]
    if pen.fill:
        return Patch(facecolor=pen.fill, edgecolor=pen.line, **stroke_of(pen))
    return Line2D([], [], color=pen.line, solid_capstyle="butt", **stroke_of(pen))


def draw_outlines(ax: Axes, look: str, outlines: Sequence[features.Outline]) -> list[Artist]:
    pen = PENS[look]
    areas = [each.area_m for each in outlines if each.area_m and pen.fill]
    lines = [each.line_m for each in outlines]
    return [
        ax.add_collection(each, autolim=False)
        for each in (
            PolyCollection(areas, facecolors=pen.fill or "none", linewidths=0, zorder=0.5),
            LineCollection(lines, colors=pen.line, zorder=0.5, **stroke_of(pen)),
        )
    ]


def draw_obstacles(
    ax: Axes, battle: Battle, histories: list[list[features.Condition]], frame: int
) -> list[Artist]:
    terrain, drawn = source_of(battle).scenario.terrain, []
    labels = ground.labels(terrain).of_obstacles if histories else []
    for outline, label, history in zip(features.obstacles(terrain), labels, histories, strict=True):
        _, look, note = [each for each in history if each.frame <= frame][-1]
        if look:
            drawn += draw_outlines(ax, look, [outline])
            drawn += [name_feature(ax, label, note)] if label else []
    return drawn


def key_of(battle: Battle, frames: xr.Dataset, view: str | None) -> list[tuple[Artist, str]]:
    return [(sample(look), look) for look in features.looks_in(battle, frames, view)]
