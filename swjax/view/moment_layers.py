"""For stills: smoke, rounds in flight, bursts, and the marks round units and contacts."""

from typing import Any

import numpy as np
import pandas as pd
import xarray as xr
from matplotlib import colors
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.transforms import offset_copy
from numpy.typing import NDArray

from swjax.ensemble.recording import Recording
from swjax.view import layers, pens, style, symbols

Flags = NDArray[np.bool_]

_TRAIL_SHARE = 0.015  # of the map's longer side


def _circles(ax: Axes, places_m: Any, radii_m: Any, **look: Any) -> Artist:
    circles = EllipseCollection(
        2 * radii_m, 2 * radii_m, 0, units="xy", offsets=places_m, offset_transform=ax.transData
    )
    circles.set(**look)
    return ax.add_collection(circles, autolim=False)


def draw_smoke(ax: Axes, frame: xr.Dataset) -> list[Artist]:
    if "screen" not in frame.dims:
        return []
    clouds = layers.smoke(frame)
    fills = [colors.to_rgba(style.SMOKE, float(opacity)) for opacity in clouds[:, 3]]
    return [_circles(ax, clouds[:, :2], clouds[:, 2], facecolor=fills, linewidth=0)]


def draw_rounds(ax: Axes, recording: Recording, index: int, view: str | None) -> list[Artist]:
    """Each is a dot, with a trail no longer than its flight so far."""
    if "lane" not in recording.frames.dims:
        return []
    rounds = pd.DataFrame(layers.rounds(recording, recording.frames.isel(time=[index])))
    if view is not None:
        rounds = rounds[recording.units["side"].unique()[rounds["side"]] == view]
    places_m = rounds[["x_m", "y_m"]].to_numpy()
    ahead_m = rounds[["aim_x_m", "aim_y_m"]].to_numpy() - places_m
    longest_m = _TRAIL_SHARE * max(ax.get_xlim()[1], ax.get_ylim()[1])
    back = np.minimum(
        rounds["age_s"] / rounds["to_go_s"].clip(0.001), longest_m / np.hypot(*ahead_m.T).clip(1)
    ).to_numpy()
    trails = np.stack([places_m - back[:, None] * ahead_m, places_m], axis=1)
    shades = np.array(style.SIDE_SHADES)[rounds["side"]]
    lines = LineCollection(
        list(trails), colors=np.array(style.SIDE_COLOURS)[rounds["side"]], lw=0.8
    )
    return [
        ax.add_collection(lines, autolim=False),
        ax.scatter(places_m[:, 0], places_m[:, 1], 5, list(shades), lw=0, zorder=4.2),
    ]


def draw_flashes(ax: Axes, events: pd.DataFrame, radius: float) -> list[Artist]:
    drawn: list[Artist] = []
    for kind, paint in style.FLASHES.items():
        places_m = events.loc[events["event"] == kind, ["target_x_m", "target_y_m"]].to_numpy()
        if count := len(places_m):
            shapes, paints = np.full(count, kind), np.array([paint] * count)
            drawn.append(
                symbols.draw_symbols(ax, places_m, shapes, np.zeros(count), paints, radius)
            )
    return drawn


def draw_marks(
    ax: Axes, frame: xr.Dataset, units: pd.DataFrame, shown: Flags, radius: float
) -> list[Artist]:
    """Rings for what units are doing, and a bar for what is left of each damaged hull."""
    (x_m, y_m), drawn = (frame[each].values for each in ("x_m", "y_m")), list[Artist]()
    for name in layers.rings_in(frame):
        (reach, pen), at = style.RINGS[name], shown & frame[name].values
        size = (2 * reach * radius) ** 2
        drawn.append(
            ax.scatter(x_m[at], y_m[at], size, "none", edgecolors=pen.line, **pens.stroke_of(pen))
        )
    men, full = frame["men"].values, units["hull_men"].to_numpy()
    for ship in np.flatnonzero(shown & (men > 0) & (men < full)):
        below = offset_copy(ax.transData, ax.get_figure(root=True), y=-1.7 * radius, units="points")
        for share, colour in zip((1, men[ship] / full[ship]), style.HULL_BAR, strict=True):
            bar = [(-1, 0), (2 * share - 1, 0)]
            look = {"marker": bar, "ms": 2.4 * radius, "mec": colour, "mew": 2, "zorder": 4.1}
            drawn += ax.plot(x_m[ship], y_m[ship], transform=below, **look)  # type: ignore[arg-type]
    return drawn


def draw_errors(ax: Axes, frame: xr.Dataset, contacts: Flags, colours: Any) -> list[Artist]:
    if "believed_error_m" not in frame or not contacts.any():
        return []
    places_m = np.c_[frame["believed_x_m"], frame["believed_y_m"]][contacts]
    radii_m = layers.ERROR_DEVIATIONS * frame["believed_error_m"].values[contacts]
    look = {"facecolor": "none", "edgecolor": colours[contacts], "linewidth": 0.6, "alpha": 0.5}
    return [_circles(ax, places_m, radii_m, **look)]


def key_of(recording: Recording, view: str | None) -> list[tuple[Artist, str]]:
    def ring(colour: str) -> Artist:
        return Line2D([], [], ls="", marker="o", ms=9, mfc="none", mec=colour)

    frames, samples = recording.frames, dict[str, Artist]()
    samples |= {name: ring(style.RINGS[name].pen.line) for name in layers.rings_in(frames)}
    samples |= {kind: symbols.sample(kind, *style.FLASHES[kind]) for kind in style.FLASHES}
    samples |= {
        "round": Line2D([], [], c=style.INK, lw=0.8, marker="o", ms=2.5),
        "smoke": Patch(color=style.SMOKE),
        "hull": Line2D([], [], c=style.HULL_BAR[1], lw=2),
        "error": ring(style.GREY),
    }
    return [(samples[name], words) for name, words in layers.key(recording, view).items()]
