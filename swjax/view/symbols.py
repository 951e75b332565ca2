"""Units as Matplotlib symbols, and their legend."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform
from numpy.typing import NDArray

from swjax.engine.battle import Battle
from swjax.view.figures import legend
from swjax.view.style import INK, PAINTS, SHAPES, SIDE_COLOURS, Look, spacing_m

_CORNERS = max(map(len, SHAPES.values()))
_OUTLINES = np.array([[*each, *each[-1:] * (_CORNERS - len(each))] for each in SHAPES.values()])


def radius_pt(battle: Battle, ax: Axes) -> float:
    """Small enough to tell neighbours apart, if that leaves a shape to see."""
    (_, width_m), (_, depth_m), box = ax.get_xlim(), ax.get_ylim(), ax.get_position(original=True)
    width_pt, height_pt = np.multiply(box.size, ax.figure.bbox.size) * 72 / ax.figure.dpi
    apart_pt = spacing_m(battle) * min(width_pt / width_m, height_pt / depth_m)
    least_pt = float(np.clip(60 / np.sqrt(battle.forces.roster.real.size), 0.7, 3))
    least_pt = least_pt if battle.world.grain is None else 0.7  # soldiers stand close
    return float(np.clip(0.7 * apart_pt, least_pt, 6))


def draw_symbols(
    ax: Axes,
    places_m: NDArray[Any],
    shapes: NDArray[Any],
    headings_deg: NDArray[Any],
    paints: NDArray[Any],
    radius: float,
    alpha: Any = None,
) -> PolyCollection:
    """`shapes` are names in SHAPES, and `paints` is [unit, fill or outline]."""
    outlines, turn = _OUTLINES[pd.Index(list(SHAPES)).get_indexer(shapes)], np.radians(headings_deg)
    turned = (outlines @ [1, 1j]) * np.exp(-1j * turn)[:, None]
    symbols = PolyCollection(
        np.stack([turned.real, turned.imag], axis=2),  # type: ignore[arg-type]
        sizes=[radius**2],
        offsets=places_m,
        offset_transform=ax.transData,
        transform=IdentityTransform(),
        facecolors=list(paints[:, 0]),
        edgecolors=list(paints[:, 1]),
        linewidths=radius / 8,
        alpha=alpha if len(shapes) else None,
        zorder=4,
    )
    ax.add_collection(symbols, autolim=False)
    return symbols


def draw_units(
    ax: Axes,
    places_m: NDArray[Any],
    headings_deg: NDArray[Any],
    sides: NDArray[Any],
    classes: NDArray[Any],
    looks: NDArray[Any],
    radius: float,
) -> PolyCollection:
    """With the living on top."""
    at = np.argsort(-looks.astype(int), kind="stable")[np.sum(looks == Look.GONE) :]
    fallen = [looks == Look.DESTROYED, looks == Look.CAPTURED]
    shapes = np.select(fallen, ["destroyed", "captured"], classes.astype(str))
    headings_deg = np.where(np.any(fallen, 0), 0, headings_deg)
    paints = np.array(PAINTS)[sides, looks]
    return draw_symbols(ax, places_m[at], shapes[at], headings_deg[at], paints[at], radius)


def sample(shape: str, fill: str, outline: str = INK) -> Artist:
    marker = Path([*SHAPES[shape], (0, 0)], closed=True)
    return Line2D([], [], ls="", marker=marker, ms=9, mfc=fill, mec=outline, mew=0.7)


def draw_key(
    ax: Axes,
    units: pd.DataFrame,
    looks: bool,
    contacts: bool = False,
    others: Sequence[tuple[Artist, str]] = (),
) -> None:
    """Below the map: the sides, the shapes that are present, and perhaps the states."""
    sides, classes = units["side"].unique(), set(units["shape"])
    entries: list[tuple[Artist, str]] = [
        (Line2D([], [], c=c, lw=6), s) for s, c in zip(sides, SIDE_COLOURS, strict=True)
    ]
    entries += [(sample(c, INK), c.replace("_", " ")) for c in SHAPES if c in classes]
    for look in list(Look)[1:-1] if looks else ():
        name = look.name.lower()
        entries.append((sample(name if name in SHAPES else "armour", *PAINTS[0][look]), name))
    if contacts:
        entries.append((sample("contact", INK), "contact"))
    entries += others
    place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 4}
    columns = len(entries) if len(entries) <= 9 else min(-(-len(entries) // 2), 6 if others else 9)
    legend(
        ax, entries, ncols=columns, handlelength=1.4 if others else 1, columnspacing=1.2, **place
    )
