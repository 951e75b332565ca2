"""Colours and symbols, which the replay page and the plots share.

The colours are from Okabe and Ito's set, which colour-blind readers can tell apart.
"""

import enum
from typing import Any, NamedTuple

import jax
import numpy as np
import xarray as xr
from numpy.typing import NDArray
from scipy import spatial

from swjax.engine.battle import FINE_BITS, Battle
from swjax.engine.state import Fate, Morale

SIDE_COLOURS = ("#0072b2", "#d55e00")
SIDE_TINTS = ("#8ccbf0", "#f5b98a")
SIDE_SHADES = ("#00304d", "#5c2800")
INK, GREY, SUPPRESSION, ALARM = "#222222", "#9a9a9a", "#cc79a7", "#f0e442"
PINNED_LEVEL = 0.25  # of suppression, from which a unit gets a halo
WATER, SMOKE = "#bcdcec", "#77777f"
HULL_BAR = ("#ffffff", "#007a58")  # the whole, and what is left
# Fill and outline of the events that show where they fall, by their names in SHAPES.
FLASHES = {"burst": ("#ffd23c", "#7a2e00"), "interception": ("#ffffff", "#6a2c91")}


class Pen(NamedTuple):
    """Lengths are in the pixels of a page."""

    line: str
    width: float
    dash: tuple[float, ...] = ()
    fill: str | None = None


class Ring(NamedTuple):
    reach: float  # in radii of the symbol
    pen: Pen


PENS = {
    "water": Pen("#8fbdd6", 1, fill=WATER),
    "building": Pen("#6f655e", 0.7, fill="#bdb2aa"),
    "road": Pen("#7d7468", 2),
    "trench": Pen("#6b4a1f", 4, (2, 2)),
    "minefield": Pen("#a3202a", 1.2, fill="#a3202a40"),
    "breached minefield": Pen("#a3202a", 1, (3, 3), "#ffffff30"),
    "wire": Pen("#333333", 2, (1.5, 2.5)),
    "breached wire": Pen("#999999", 2, (1.5, 6)),
    "ditch": Pen("#8a6a3a", 4),
    "breached ditch": Pen("#bba580", 4, (5, 5)),
    "bridge": Pen("#222222", 6),
    "bridge site": Pen("#666666", 6, (1.5, 2)),
    "built bridge": Pen("#007a58", 6),
    "demolished bridge": Pen("#a3202a", 6, (3, 3)),
}

# Round a unit, by the variable of the frames that puts it there.
RINGS = {
    "dug_in": Ring(1.2, Pen("#6b4a1f", 1.2)),
    "down": Ring(0.9, Pen(INK, 1)),
    "broken_down": Ring(1.5, Pen(INK, 1.5, (2, 2))),
    "emitting": Ring(1.8, Pen("#009e73", 1)),
    "jamming": Ring(2.6, Pen("#6a2c91", 1.8, (4, 3))),
}


class Look(enum.IntEnum):
    """How a unit is drawn. The first four are as in `Morale`."""

    STEADY = 0
    SHAKEN = 1
    BROKEN = 2
    ROUTED = 3
    DISABLED = 4
    CAPTURED = 5
    DESTROYED = 6
    GONE = 7


def _mirrored(*right_half: tuple[float, float]) -> list[tuple[float, float]]:
    return [*right_half, *((-x, y) for x, y in reversed(right_half) if x)]


def _star(points: int, outer: float, inner: float) -> list[tuple[float, float]]:
    corners = np.resize([outer, inner], 2 * points) * 1j ** (1 + np.arange(2 * points) * 2 / points)
    return [(round(each.real, 2), round(each.imag, 2)) for each in corners.tolist()]


# Outlines that point north, within a radius of about 1: by `TargetClass`, by role, and others.
SHAPES = {
    "armour": _mirrored((0.13, 1.15), (0.13, 0.5), (0.62, 0.5), (0.62, -0.85)),
    "light_armour": _mirrored((0, 0.95), (0.55, 0.25), (0.55, -0.75)),
    "soft_vehicle": _mirrored((0, 0.85), (0.55, -0.65)),
    "infantry": _mirrored((0, 0.65), (0.8, -0.15), (0.8, -0.7), (0, -0.1)),
    "aircraft": _mirrored(
        (0, 1.3), (0.17, 0.45), (1.05, -0.3), (1.05, -0.5), (0.17, -0.3), (0.15, -0.7),
        (0.5, -1.05), (0, -0.95),
    ),
    "helicopter": _mirrored(
        (0, 0.85), (0.22, 0.6), (0.75, 1.05), (0.9, 0.88), (0.33, 0.3), (0.9, -0.28), (0.75, -0.45),
        (0.2, 0), (0.09, -1), (0.35, -1), (0.35, -1.2),
    ),
    "ship": _mirrored((0, 1.4), (0.45, 0.55), (0.45, -0.8), (0.3, -1.15)),
    "submarine": _mirrored(
        (0.12, 1.35), (0.27, 1.1), (0.27, 0.55), (0.65, 0.5), (0.65, 0.3), (0.27, 0.25),
        (0.27, -0.6), (0.1, -1.05), (0.45, -1.3),
    ),
    "artillery": _mirrored(
        (0.12, 1.35), (0.12, 0.3), (0.5, 0.3), (0.5, -0.2), (0.85, -0.9), (0.5, -0.9), (0, -0.3)
    ),
    "air_defence": _mirrored(
        (0, 0.05), (0.45, 1.05), (0.75, 0.9), (0.4, 0), (0.7, -0.2), (0.7, -0.75)
    ),
    "supply": _mirrored((0.35, 0.9), (0.35, 0.45), (0.7, 0.45), (0.7, -0.8)),
    "soldier": _mirrored((0, 0.6), (0.3, 0.3), (0.55, 0.1), (0.5, -0.25), (0.2, -0.45)),
    "rider": _mirrored((0.15, 1.45), (0.3, 0.8), (0.6, 0.3), (0.6, -0.8), (0.3, -1.2)),
    "burst": _star(7, 0.95, 0.45),
    "interception": _star(4, 1.3, 0.35),
    "destroyed": _mirrored(
        (0, 0.17), (0.5, 0.67), (0.67, 0.5), (0.17, 0), (0.67, -0.5), (0.5, -0.67), (0, -0.17)
    ),
    "captured": [(-0.5, -0.8), (-0.5, 0.8), (0.7, 0.35), (-0.4, -0.1), (-0.4, -0.8)],
    "contact": _mirrored((0, 0.9), (0.75, 0), (0, -0.9)),
}  # fmt: skip

# Fill and outline, by side and `Look`. Lightness carries the meaning as well as hue.
PAINTS = [
    [(full, dark), (tint, full), ("#ffffff", full), (ALARM, full), (GREY, full), ("#ffffff", dark)]
    + [(dark, dark)] * 2
    for full, tint, dark in zip(SIDE_COLOURS, SIDE_TINTS, SIDE_SHADES, strict=True)
]


def spacing_m(battle: Battle) -> float:
    """How far a typical unit is deployed from the next, by which symbols are sized."""
    roster = jax.device_get(battle.forces.roster)
    fine = np.stack([roster.fine_x, roster.fine_y], axis=2)[roster.real]
    nearest = spatial.KDTree(fine).query(fine[:: len(fine) // 256 + 1], k=2)[0][:, 1]
    return float(np.median(nearest)) / (float(battle.world.steps_per_m) * (1 << FINE_BITS))


def looks(fate: Any, morale: Any, on_map: Any) -> NDArray[np.uint8]:
    """Each unit's `Look`."""
    cases: dict[int, Any] = {
        Look.GONE: ~on_map,
        Look.DESTROYED: fate == Fate.DESTROYED,
        Look.CAPTURED: morale == Morale.SURRENDERED,
        Look.DISABLED: fate == Fate.DISABLED,
    }
    found = np.select(list(cases.values()), [np.int8(each) for each in cases], np.asarray(morale))
    return found.astype(np.uint8)


def looks_in(frames: xr.Dataset) -> NDArray[np.uint8]:
    return looks(*(frames[name].values for name in ("fate", "morale", "on_map")))
